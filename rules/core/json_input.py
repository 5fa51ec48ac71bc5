"""Reading the JSON files that people bring, with errors that name the field."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from pydantic import ValidationError

from rules.core.parsing import NAME_LENGTH, one_line
from rules.core.refusal import Refusal

KEY = re.compile(r"[0-9a-z]{1,10}")

_SHOWN_FAULTS = 3
_SHOWN_PATH = 100


def read_json(data: bytes, keep: Callable[[dict[str, Any]], Any] = dict) -> dict[str, Any]:
    """Each object is kept as `keep` gives it, as soon as it is read."""
    try:
        document = json.loads(data, object_pairs_hook=lambda pairs: keep(_unique_keys(pairs)))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file isn't valid JSON: {error.msg} at line {error.lineno}, column "
            f"{error.colno}. Mend it there, or export it again."
        ) from None
    except UnicodeError:
        raise Refusal("That file isn't UTF-8 text. Save it as UTF-8, or export it again.") from None
    except (RecursionError, ValueError):
        raise Refusal("That file nests too deeply or has a huge number. Export it again.") from None
    if not isinstance(document, dict):
        raise Refusal("That file isn't one of my exports. Use the file that export gave you.")
    return document


def write_json(document: dict[str, Any]) -> bytes:
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


@contextmanager
def checking(*section: str, subject: str = "That file") -> Iterator[None]:
    """Turn a failed validation of this part of a file into a refusal."""
    try:
        yield
    except ValidationError as error:
        faults = [
            f"{'.'.join(map(str, [*section, *fault['loc']]))[:_SHOWN_PATH]}: "
            f"{fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()[:_SHOWN_FAULTS]
        ]
        raise Refusal(
            f"{subject} has a fault at {'; '.join(faults)}. Mend it and try again."
        ) from None


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(f"That file gives “{key[:_SHOWN_PATH]}” twice. Keep one of them.")
        found[key] = value
    return found


def refuse(where: str, fault: str) -> NoReturn:
    shown = one_line(where)[:_SHOWN_PATH]
    raise Refusal(f"That file has a fault at {shown}: {fault}. Mend it and try again.")


def check_known(where: str, named: Iterable[Any], known: Collection[Any], what: str) -> None:
    for name in named:
        if name not in known:
            refuse(where, f"there is no {what} “{str(name)[:NAME_LENGTH]}”")
