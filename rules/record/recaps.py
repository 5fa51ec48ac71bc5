"""Telling a session in a few sentences, from the facts of what the table saw."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.campaigns.characters import Introduced
from rules.campaigns.gm import Awarded, SceneSet
from rules.core.events import Audience, Event
from rules.core.facts import Fact, Part, fact
from rules.core.play import AnyPlay
from rules.record.notes import NoteShared, opening

_MOST_ITEMS = 12
_ITEM = 160
_LOSSES: tuple[Part, ...] = ("died", "turned", "destroyed")
# The first that fits.
_PLURALS = {
    "(?:(?<=ss|us|ch|sh)|(?<=x))$": "es",
    "(?:(?<=s)|(?<=dead)|(?<![a-z]))$": "",
    "(?<![Hh]u)man$": "men",
    "(?<=[^aeiou])y$": "ies",
    "$": "s",
}
# Each part's sentence, for one and for several. Those in one tuple share a line.
_LINES: tuple[dict[Part, tuple[str, str]], ...] = (
    {"joined": ("{} joined the story.",) * 2},
    {"went": ("They were at {}.", "They went to {}.")},
    {"met": ("They met {}.",) * 2, "fought": ("They fought {}.",) * 2},
    {
        "hurt": ("{} was hurt.", "{} were hurt."),
        "bitten": ("{} was bitten.", "{} were bitten."),
        "died": ("{} died.",) * 2,
        "turned": ("{} turned.",) * 2,
        "destroyed": ("{} was destroyed.", "{} were destroyed."),
    },
    {"found": ("They found {}.",) * 2, "shown": ("They were shown {}.",) * 2},
    {"heard": ("They heard of {}.",) * 2},
    {"learned": ("They learned {}.",) * 2},
    {"earned": ("They earned {}.",) * 2},
)
_IN_ORDER = ("plot", "joined", "bitten", "died", "turned")  # in a story with a plot


def facts_of(play: AnyPlay, event: Event) -> list[Fact]:
    """A headline that has none is retold by its title."""
    if event.audience is not Audience.TABLE:
        return []
    match event:
        case Introduced():
            return fact("joined", event.character.name)
        case SceneSet():
            return fact("went", event.scene.name)
        case NoteShared():
            return fact("shown", f"“{event.title}”")
        case Awarded():
            deeds = event.shares or [event]
            return [Fact(part="earned", text=e.reason or "", amount=e.amount) for e in deeds]
    return play.game.facts(event)


def tell(facts: Sequence[Fact], room: int) -> list[str]:
    """Plain lines, within this many characters. Long lists shrink, so that no part is lost."""
    if plot := [at for at, each in enumerate(facts) if each.part == "plot"]:
        since = [each for each in facts[plot[-1] + 1 :] if each.part not in (*_IN_ORDER, "met")]
        latest = tell(since, room // 4)
        return [*_in_order(facts, room - _size(latest)), *latest]
    items = _items(facts)
    for most in range(_MOST_ITEMS, 0, -1):
        lines = list(_lines(items, most))
        if _size(lines) <= room:
            break
    return lines


def _items(facts: Sequence[Fact]) -> dict[Part, list[str]]:
    found: dict[Part, list[str]] = {}
    earned: Counter[str] = Counter()
    for each in facts:
        found.setdefault(each.part, []).append(_shortened(each.text))
        earned[each.text] += each.amount * (each.part == "earned")
    items = {part: list(dict.fromkeys(texts)) for part, texts in found.items()}
    foes = items.get("fought", [])
    several = {each.text for each in facts if each.part == "fought" and each.amount}
    lost = {name for part in _LOSSES for name in items.get(part, ())}
    return items | {
        "fought": list(dict.fromkeys(_plural(foe) if foe in several else foe for foe in foes)),
        "hurt": [name for name in items.get("hurt", ()) if name not in lost],
        "went": [place for place, _ in groupby(found.get("went", ()))],  # they may come back
        "met": [name for name in items.get("met", ()) if name not in foes],
        "earned": [f"{xp:,} XP{why and f' for {why}'}" for why, xp in (+earned).items()],
    }


def _shortened(text: str) -> str:
    """A quotation keeps its closing mark."""
    short = opening(text, _ITEM)
    return f"{short}”" if text.endswith("”") and not short.endswith("”") else short


def _plural(name: str) -> str:
    ending = next(each for each in _PLURALS if re.search(each, name))
    return re.sub(ending, _PLURALS[ending], name, count=1)


def _lines(items: dict[Part, list[str]], most: int) -> Iterator[str]:
    for parts in _LINES:
        told = [
            wordings[len(some) > 1].format(
                _route(some, most) if part == "went" else _listed(some, most)
            )
            for part, wordings in parts.items()
            if (some := items.get(part))
        ]
        if told:
            yield " ".join(told)
    for news in items.get("news", [])[-most:]:
        yield news if news.rstrip("”").endswith((*".!?…",)) else f"{news}."
    yield from (f"It left off with {said}" for said in items.get("said", []))


def _listed(items: Sequence[str], most: int) -> str:
    *first, last = [*items[:most], *[f"{len(items) - most} more"] * (len(items) > most)]
    return f"{', '.join(first)} and {last}" if first else last


def _route(places: Sequence[str], most: int) -> str:
    """Where they ended up matters most."""
    skipped = len(places) - most
    earlier = [f"{skipped} {'place' if skipped == 1 else 'places'}"] * (skipped > 0)
    return ", then ".join([*earlier, *places[-most:]])


def _in_order(facts: Sequence[Fact], room: int) -> list[str]:
    """A story that tells its own plot. If it is too long, its start and its deaths stay."""
    wordings = {part: one for parts in _LINES for part, (one, _) in parts.items()}
    told = {
        wordings.get(each.part, "{}").format(each.text): each.part
        for each in facts
        if each.part in _IN_ORDER
    }
    lines = list(told)
    for line in sorted(lines[1:-1], key=lambda each: told[each] in ("died", "turned")):
        if _size(lines) > room:
            lines.remove(line)
    return lines


def _size(lines: Sequence[str]) -> int:
    return sum(len(line) + len("• \n") for line in lines)
