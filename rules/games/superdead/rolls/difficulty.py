"""How hard a roll is: its sources, and the one modifier that they come to."""

from collections.abc import Mapping, Sequence

from pydantic import Field

from rules.core.model import Model
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.model.sheet import Sheet, health
from rules.games.superdead.model.state import SuperPlay

DIFFICULTIES = {
    "very easy": -2,
    "easy": -1,
    "normal": 0,
    "hard": 1,
    "very hard": 2,
    "extremely hard": 4,
}
LADDER = list(DIFFICULTIES.values())


class GmsWord(str):
    """A difficulty that a GM named earlier, for a roll that anyone's press may bring about."""


class Source(Model):
    name: str
    modifier: int


class Difficulty(Model):
    modifier: int = 0
    sources: list[Source] = Field(default_factory=list)
    named_by_gm: str | None = None  # replaces the sources, which are still shown


def stack(sources: Sequence[Source], house_rules: HouseRules) -> int:
    modifiers = [source.modifier for source in sources]
    if house_rules.stacking == "sum":
        return max(LADDER[0], min(sum(modifiers), LADDER[-1]))
    worst_penalty, best_advantage = max([0, *modifiers]), min([0, *modifiers])
    return LADDER[LADDER.index(worst_penalty) + best_advantage]


def weigh(play: SuperPlay, sources: Sequence[Source], named: str | None) -> Difficulty:
    """A difficulty that a GM names for one roll is final. A player's is one more source."""
    if named is not None and (play.by_gm or isinstance(named, GmsWord)):
        return Difficulty(modifier=DIFFICULTIES[named], sources=list(sources), named_by_gm=named)
    sources = [*from_name(named), *sources]
    return Difficulty(modifier=stack(sources, play.state.house_rules), sources=list(sources))


def from_name(named: str | None) -> list[Source]:
    return (
        [Source(name=named, modifier=DIFFICULTIES[named])] if named and DIFFICULTIES[named] else []
    )


def sources_of(modifiers: Mapping[str, int]) -> list[Source]:
    return [Source(name=name, modifier=step) for name, step in modifiers.items() if step]


def from_wounds(sheet: Sheet) -> list[Source]:
    if not sheet.wounds:
        return []
    return [Source(name=health(sheet.wounds), modifier=1 if sheet.wounds <= 2 else 2)]


def from_cracking(sheet: Sheet) -> list[Source]:
    if not sheet.cracked:
        return []
    modifier = 1 if sheet.stress <= 4 else 2 if sheet.stress <= 8 else 4
    return [Source(name="cracked", modifier=modifier)]
