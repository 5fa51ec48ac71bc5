"""The fifth wound, and a hero's end. Only a person ever chooses death."""

from typing import Literal, Self

from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import npcs
from rules.games.superdead.heroes.bonds import grief_pending
from rules.games.superdead.model import people
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.sheet import MAX_DISFIGUREMENTS, MAX_LISTED
from rules.games.superdead.model.state import Hero, SuperPlay


class Dying(Event, kind="superdead.Dying"):
    hero_id: str
    name: str
    waits_for: int
    disfigurements: int

    @classmethod
    def of(cls, hero: Hero, channel_id: int) -> Self:
        return cls(
            channel_id=channel_id,
            hero_id=hero.id,
            name=hero.name,
            waits_for=hero.owner_id,
            disfigurements=len(hero.sheet.disfigurements),
        )


class Disfigured(Event, kind="superdead.Disfigured"):
    name: str
    die: int
    disfigurement: str
    count: int


class Ended(Event, kind="superdead.Ended", record="headline"):
    name: str
    end: Literal["dead", "turned"]
    was_hero: bool = True
    ally_free: bool = False  # their player could take one over


def deciding(play: SuperPlay, hero: Hero) -> Hero:
    if not hero.sheet.dying:
        raise Refusal(f"{hero.name} no longer faces that choice.")
    if not play.by_gm and play.actor_id != hero.owner_id:
        raise Refusal(f"Only {hero.name}'s own player, or a GM, can choose that.")
    return hero


def disfigure(play: SuperPlay, hero: Hero) -> list[Event]:
    sheet = deciding(play, hero).sheet
    if len(sheet.disfigurements) >= MAX_DISFIGUREMENTS:
        play.bar(f"{hero.name} has survived this {MAX_DISFIGUREMENTS} times. Only death is left.")
    die = play.dice.roll(len(BOOK.disfigurements))
    mark = BOOK.disfigurements[die - 1]
    sheet.disfigurements, sheet.dying = [*sheet.disfigurements, mark][-MAX_LISTED:], False
    return [
        Disfigured(name=hero.name, die=die, disfigurement=mark, count=len(sheet.disfigurements))
    ]


def accept_death(play: SuperPlay, hero: Hero) -> list[Event]:
    return perish(play, deciding(play, hero), "dead")


def perish(play: SuperPlay, hero: Hero, end: Literal["dead", "turned"]) -> list[Event]:
    hero.sheet.end, hero.sheet.dying = end, False
    play.state.hits = {key: hit for key, hit in play.state.hits.items() if hit.hero_id != hero.id}
    played = not people.is_screened(play, hero)
    ended = Ended(name=hero.name, end=end, was_hero=played, ally_free=bool(npcs.free_allies(play)))
    return [ended, *grief_pending(play, hero.name)]
