"""Giving in to a flaw, and holding out against one."""

from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.superdead.heroes.stress import relieve, take_stress
from rules.games.superdead.model.clock import DAY
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.saves import Saved, hero_save

GIVING_IN_STRESS = 2


class Indulged(Event, kind="superdead.Indulged"):
    name: str
    flaw: str


class Resisted(Event, kind="superdead.Resisted"):
    flaw: str
    saved: Saved


def indulge(play: SuperPlay, hero: Hero, flaw: str) -> list[Event]:
    sheet, flaw = hero.sheet, _flaw(hero, flaw)
    if not sheet.stress:
        raise Refusal(f"{hero.name} has no stress to shed. Today's indulgence is still unspent.")
    if sheet.indulged_at is not None and sheet.indulged_at // DAY == play.state.time // DAY:
        play.bar(f"{hero.name} has indulged a flaw today. The next comes after game midnight.")
    sheet.indulged_at = play.state.time
    return [Indulged(name=hero.name, flaw=flaw), relieve(play, hero, 1)]


def resist(play: SuperPlay, hero: Hero, flaw: str, difficulty: str | None) -> list[Event]:
    flaw = _flaw(hero, flaw)
    resisted = Resisted(flaw=flaw, saved=hero_save(play, hero, "courage", named=difficulty))
    if resisted.saved.save.passed:
        return [resisted]
    return [resisted, take_stress(play, hero, GIVING_IN_STRESS)]


def _flaw(hero: Hero, name: str) -> str:
    return choose(name, hero.sheet.flaws, f"flaw of {hero.name}'s")
