"""Rounds and magazines."""

from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.superdead.heroes.gear import unstow
from rules.games.superdead.model.items import CATALOGUE, Item
from rules.games.superdead.model.state import Hero, SuperPlay


class Loaded(Event, kind="superdead.Loaded"):
    name: str
    gun: Item
    spares: int
    fired: int = 0  # 0 for a reload


def guns(hero: Hero) -> list[Item]:
    return [item for item in hero.sheet.gear if item.is_weapon and item.calibre]


def find_gun(hero: Hero, name: str | None) -> Item:
    names = list(dict.fromkeys(gun.name for gun in guns(hero)))
    if name is None and len(names) != 1:
        raise Refusal(f"Say which gun. {hero.name} carries {', '.join(names) or 'none'}.")
    name = choose(name or names[0], names, f"gun of {hero.name}'s")
    return min((gun for gun in guns(hero) if gun.name == name), key=lambda gun: not gun.rounds)


def spares(hero: Hero, gun: Item) -> list[Item]:
    """The fullest first."""
    magazines = (item for item in hero.sheet.gear if item.is_magazine and item.rounds)
    fitting = (item for item in magazines if fold(item.calibre or "") == fold(gun.calibre or ""))
    return sorted(fitting, key=lambda item: -item.rounds)


def rounds_at_hand(play: SuperPlay, hero: Hero, gun: Item) -> float:
    if not gun.calibre or play.state.house_rules.ammo == "off":
        return float("inf")
    return gun.rounds + sum(spare.rounds for spare in spares(hero, gun))


def spend(play: SuperPlay, hero: Hero, gun: Item, rounds: int) -> None:
    """Reloading is free, so an empty gun takes a spare by itself."""
    if not gun.calibre or play.state.house_rules.ammo == "off":
        return
    if (held := rounds_at_hand(play, hero, gun)) < rounds:
        play.bar(f"{hero.name}'s {gun.name} has {held} rounds left. Find a {gun.calibre} magazine.")
    while rounds and (gun.rounds or spares(hero, gun)):
        if not gun.rounds:
            _swap(hero, gun, spares(hero, gun)[0])
        shots = min(rounds, gun.rounds)
        gun.fired += shots
        rounds -= shots


def fire(play: SuperPlay, hero: Hero, name: str | None, rounds: int) -> list[Event]:
    gun = find_gun(hero, name)
    if play.state.house_rules.ammo == "off":
        raise Refusal(
            "This campaign doesn't count ammunition. "
            + play.ask_a_gm("A GM can change /campaign rules.")
        )
    spend(play, hero, gun, rounds)
    return [Loaded(name=hero.name, gun=gun, spares=len(spares(hero, gun)), fired=rounds)]


def reload(hero: Hero, name: str | None) -> list[Event]:
    gun = find_gun(hero, name)
    fuller = [spare for spare in spares(hero, gun) if spare.rounds > gun.rounds]
    if not fuller:
        raise Refusal(
            f"{hero.name} has no {gun.calibre} magazine with more than the {gun.rounds} loaded. "
            "Scavenge or barter for one."
        )
    _swap(hero, gun, fuller[0])
    return [Loaded(name=hero.name, gun=gun, spares=len(spares(hero, gun)))]


def _swap(hero: Hero, gun: Item, spare: Item) -> None:
    """A magazine that still has rounds goes back in the bag."""
    unstow(hero.sheet, [spare])
    if gun.rounds:
        size = (gun.calibre, gun.magazine)
        known = (i for i in CATALOGUE.values() if i.is_magazine and (i.calibre, i.magazine) == size)
        plain = spare.model_copy(update={"magazine": gun.magazine, "name": "Spare magazine"})
        hero.sheet.gear = [
            *hero.sheet.gear,
            next(known, plain).model_copy(update={"fired": gun.fired}),
        ]
    gun.fired = 0
    gun.magazine, gun.fired = spare.magazine, spare.fired
