"""Reading a RollTable that Foundry VTT exported as JSON."""

import re
from dataclasses import replace
from html.parser import HTMLParser

from pydantic import ConfigDict

from rules.core.json_input import checking, read_json
from rules.core.likeness import fold
from rules.core.model import Model
from rules.core.parsing import one_line
from rules.core.refusal import Refusal
from rules.core.table import D66, spell_span
from rules.tables.source import keys
from rules.tables.source.records import Layout, Line

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[{"]|\]\Z|\[\s*(?:"|[0-9]+\s*,)|[0-9]+\s*,.*\]\Z))')
_LINK = re.compile(r"@\w+\[(?P<target>[^\[\]]*)\](?:\{(?P<label>[^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[/\w+ (?P<dice>[^\[\]#]*)(?:#[^\[\]]*)?\]\](?:\{[^{}]*\})?")
_TENS_AND_UNITS = re.compile(r"\(?1?d6\*10\)?\+1?d6|\(?10\*1?d6\)?\+1?d6")
_INLINE_TAGS = {"a", "b", "em", "i", "span", "strong", "sub", "sup", "u"}


class _Exported(Model):
    model_config = ConfigDict(extra="ignore")


class _Result(_Exported):
    range: tuple[int, int] | None = None
    weight: int | None = None
    # Foundry 13 split `text` in two. Each version has its own field for what a result links to.
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    documentCollection: str | None = None  # noqa: N815
    documentUuid: str | None = None  # noqa: N815

    @property
    def words(self) -> str:
        title, body = _plain(self.name or self.text or ""), _plain(self.description or "")
        link = self.documentUuid or self.documentCollection or self.collection or ""
        if title and "RollTable" in link.split("."):
            return f"[[{title}]]"
        return ": ".join(dict.fromkeys(filter(None, [title, body])))


class _RollTable(_Exported):
    results: list[_Result]
    formula: str | None = None
    replacement: bool = True


class _Words(HTMLParser):
    """Collects the words that a browser would show."""

    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []

    def handle_data(self, data: str) -> None:
        self.words.append(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.words.append("" if tag in _INLINE_TAGS else " ")


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def layout(text: str) -> Layout:
    table = _parsed(text)
    notes = [] if table.replacement else ["Foundry draws each row once. Here a row can come again."]
    formula = fold(table.formula or "").replace(" ", "")
    if not formula:  # Foundry then shares the odds out by weight
        weights = ["1" if each.weight is None else str(each.weight) for each in table.results]
        return Layout("weights", _lines(table, weights), notes=notes)
    ranges = [spell_span(*each.range) if each.range else "" for each in table.results]
    lines = _drawn_together(_lines(table, ranges))
    return Layout("ranges", lines, [Line(0, _dice(formula), "", "")], notes=notes)


def _parsed(text: str) -> _RollTable:
    document = read_json(text.encode(errors="replace")) if text.lstrip()[0] == "{" else {}
    results = document.get("results")
    if not isinstance(results, list) or not any(
        isinstance(each, dict) and "range" in each for each in results
    ):
        raise Refusal(
            "That is JSON, but not a Foundry RollTable with results. Export one table with "
            "Foundry's Export Data, or give one row on each line, such as “1-2 Stray dogs”."
        )
    with checking(subject="That RollTable"):
        return _RollTable.model_validate(document)


def _dice(formula: str) -> str:
    if _TENS_AND_UNITS.fullmatch(formula):
        return D66
    die = keys.DIE.fullmatch(formula)
    if die is None or die["more"]:
        raise Refusal(
            f"That table is rolled on “{formula[:30]}”. Use dice of one kind with nothing added, "
            "as 2d6, and export it again."
        )
    return f"{die['count'] or 1}d{die['sides']}"  # to Foundry, a d66 has 66 sides


def _lines(table: _RollTable, found: list[str]) -> list[Line]:
    texts = [each.words for each in table.results]
    pairs = zip(found, texts, strict=True)
    return [Line(number, key, text, text) for number, (key, text) in enumerate(pairs, 1)]


def _drawn_together(lines: list[Line]) -> list[Line]:
    """Foundry gives every result that has the range rolled."""
    by_range: dict[str, Line] = {}
    for line in lines:
        first = by_range.get(line.key)
        by_range[line.key] = replace(first, text=f"{first.text}; {line.text}") if first else line
    return list(by_range.values())


def _plain(markup: str) -> str:
    parser = _Words()
    parser.feed(markup.replace("<![", "&lt;!["))  # older Pythons raise on these
    parser.close()
    text = _LINK.sub(lambda link: link["label"] or link["target"], "".join(parser.words))
    return one_line(_INLINE_ROLL.sub(lambda roll: f"[[{roll['dice'].strip()}]]", text))
