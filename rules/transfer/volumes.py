"""Fitting a record of any length into files that Discord takes, and unpacking one."""

import zipfile
import zlib
from collections.abc import Callable, Iterable
from io import BytesIO
from itertools import accumulate, chain, pairwise

from rules.core.refusal import Refusal
from rules.core.shares import evenly
from rules.record.passages import Passages

MAX_BYTES = 9 * 1024 * 1024  # Discord takes 10 MiB
MAX_UNPACKED = 32 * 1024 * 1024
MAX_PASSAGES = 150_000
_A_VOLUME = 8 * 1024 * 1024  # of passages. Reading a file takes six times its size in memory

# Writes one file, from its passages and how many newer ones the files before it hold.
Write = Callable[[Passages, int], Iterable[bytes]]

_ZIP = b"PK\x03\x04"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def write_files(stem: str, ending: str, passages: Passages, write: Write) -> dict[str, bytes]:
    """One file, zipped if it must be, or else several, with the newest passages first."""
    count = min(sum(map(len, passages.packed)) // _A_VOLUME + 1, max(len(passages), 1))
    while (files := _split(stem, ending, passages, write, count)) is None:
        if count >= len(passages) or _packed("", "", write(Passages(), 0)) is None:
            raise Refusal("This campaign is too big for a file. Remove some of its tables first.")
        count = min(2 * count, len(passages))
    return files


def write_file(stem: str, ending: str, parts: Iterable[bytes], at_least: int) -> dict[str, bytes]:
    """For what is known to fit, zipped if it must be. `at_least` bytes spare a try at plain."""
    file = (_zipped if at_least > MAX_BYTES else _packed)(stem, ending, parts)
    assert file is not None
    return file


def unpacked(data: bytes) -> bytes:
    """The one file in a zip archive. Anything else comes back as it is."""
    if not data.startswith(_ZIP):
        return data
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            # A Mac adds a folder of its own to an archive.
            names = [each for each in archive.namelist() if not each.startswith("__MACOSX/")]
            if len(names) != 1 or archive.getinfo(names[0]).compress_type > zipfile.ZIP_DEFLATED:
                raise Refusal("That archive isn't one of my exports. Use the file that I gave you.")
            with archive.open(names[0]) as file:
                content = file.read(MAX_UNPACKED + 1)
    except _DAMAGE:
        raise Refusal("That archive is damaged. Download it again, or export it again.") from None
    if len(content) > MAX_UNPACKED:
        raise Refusal(f"That archive unpacks to over {MAX_UNPACKED >> 20} MiB. Export it again.")
    return content


def _split(
    stem: str, ending: str, passages: Passages, write: Write, count: int
) -> dict[str, bytes] | None:
    files: dict[str, bytes] = {}
    total = len(passages)
    for number, (newer, upto) in enumerate(pairwise([0, *accumulate(evenly(total, count))]), 1):
        if upto - newer > MAX_PASSAGES:
            return None
        name = f"{stem}-{number}-of-{count}" if count > 1 else stem
        if not (
            file := _packed(name, ending, write(passages[total - upto : total - newer], newer))
        ):
            return None
        files |= file
    return files


def _packed(stem: str, ending: str, parts: Iterable[bytes]) -> dict[str, bytes] | None:
    plain, rest = BytesIO(), iter(parts)
    for part in rest:
        if plain.tell() + len(part) > MAX_BYTES:
            return _zipped(stem, ending, chain([plain.getvalue(), part], rest))
        plain.write(part)
    return {stem + ending: plain.getvalue()}


def _zipped(stem: str, ending: str, parts: Iterable[bytes]) -> dict[str, bytes] | None:
    packed, size = BytesIO(), 0
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open(stem + ending, "w") as file,
    ):
        for part in parts:
            if (size := size + file.write(part)) > MAX_UNPACKED:
                return None
    return {f"{stem}.zip": packed.getvalue()} if packed.tell() <= MAX_BYTES else None
