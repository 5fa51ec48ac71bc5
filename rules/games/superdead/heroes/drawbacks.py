"""What each of the book's drawbacks does. Appearance is among the conditions on a save."""

import re

from rules.core.events import Event
from rules.core.likeness import fold
from rules.games.superdead.model import clock
from rules.games.superdead.model.items import Harm
from rules.games.superdead.model.sheet import Power, Sheet
from rules.games.superdead.model.state import Hero, SuperPlay

ACTIVATION, CHARGE_UP, DEPENDENCY = "Activation", "Charge Up", "Dependency"
LINKED, SUPER_SUIT, VULNERABILITY = "Linked", "Super Suit", "Vulnerability"
BUILD_UP_OFFSETS = (-2, -1, 0, 1, 2)
LIGHTS = ("day", "night")


class Readied(Event, kind="superdead.Readied"):
    name: str
    power: str
    charged: bool


def obstacle(play: SuperPlay, hero: Hero, power: Power) -> str | None:
    """Why this power can't be used just now."""
    name, detail = f"{hero.name}'s {power.name}", power.drawback.detail if power.drawback else ""
    if power.soaked_dry:
        return f"{hero.name} soaked {power.name} down to +0. It returns after a day and a sleep."
    if power.blocked:
        return f"{name} lacks what it needs. A GM lifts that with /character set."
    if power.has(DEPENDENCY) and fold(detail) == LIGHTS[not clock.is_dark(play)]:
        return f"{name} works only by {fold(detail)}. Use another power."
    carried = (fold(item.name) for item in hero.sheet.gear)
    if power.has(SUPER_SUIT) and detail and fold(detail) not in carried:
        return f"{name} needs their {detail}. Get it back, or use another power."
    others = [each for each in hero.sheet.powers if each is not power]
    leads = [each for each in others if fold(each.name) == fold(detail)] or others
    if power.has(LINKED) and leads and not any(each.used for each in leads):
        return f"{name} follows {' or '.join(each.name for each in leads)}. Use that first."
    return None


def needs_readying(play: SuperPlay, hero: Hero, power: Power) -> bool:
    """Only a fight's rounds are too short to switch on or charge up in passing."""
    fight = play.state.fight_with(hero.id)
    hurried = fight is not None and fight.phase in ("movement", "melee", "shooting")
    return hurried and not power.ready and (power.has(ACTIVATION) or power.has(CHARGE_UP))


def ready(hero: Hero, power: Power) -> Readied:
    power.ready = True
    return Readied(name=hero.name, power=power.name, charged=power.has(CHARGE_UP))


def note_use(play: SuperPlay, hero: Hero, power: Power) -> None:
    if hero.sheet.drawback(LINKED):
        power.used = True
    power.ready = power.has(ACTIVATION)
    if power.builds_up:
        fight = play.state.fight_with(hero.id)
        power.build_steps = _build_step(play, hero, power)
        power.built_at = fight.round if fight else 0


def build_up(play: SuperPlay, hero: Hero, power: Power) -> int:
    return BUILD_UP_OFFSETS[_build_step(play, hero, power) - 1] if power.builds_up else 0


def end_round(sheet: Sheet, round_: int) -> None:
    for power in sheet.powers:
        if power.build_steps and power.built_at != round_:
            power.build_steps = 0


def wind_down(sheet: Sheet) -> None:
    for power in sheet.powers:
        power.build_steps, power.used, power.ready = 0, False, False


def extra_wounds(sheet: Sheet, harm: Harm | None, source: str) -> int:
    """A vulnerability names a kind of harm, or a word for what dealt it."""
    weakness = sheet.drawback(VULNERABILITY)
    if not (weakness and weakness.detail):
        return 0
    word = fold(weakness.detail)
    named = word == harm or re.search(rf"\b{re.escape(word)}\b", fold(source))
    return weakness.bonus if named else 0


def _build_step(play: SuperPlay, hero: Hero, power: Power) -> int:
    """Which round of use this would be. Outside a fight, each use is one."""
    fight = play.state.fight_with(hero.id)
    if fight and power.build_steps and power.built_at == fight.round:
        return power.build_steps
    return min(power.build_steps + 1, len(BUILD_UP_OFFSETS))
