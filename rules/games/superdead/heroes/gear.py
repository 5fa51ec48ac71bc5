"""Carrying, giving, finding and trading things."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from rules.core.events import Event, SecretReply
from rules.core.json_input import checking
from rules.core.likeness import guesses, key_in, key_of, same_name
from rules.core.model import Model
from rules.core.parsing import choose, known_or_own, read_count, read_name
from rules.core.refusal import Refusal
from rules.games.superdead.model import people
from rules.games.superdead.model.items import CATALOGUE, RARITIES, Item, Rarity
from rules.games.superdead.model.sheet import MAX_ITEMS, Sheet
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.difficulty import LADDER, Source
from rules.games.superdead.rolls.saves import Saved, hero_save

MAX_OWN_GEAR = 100
_BOOK_NAMES = set(map(key_of, CATALOGUE))
SCAVENGING = {"common": 0, "uncommon": 1, "rare": 2, "very rare": 4}


class Load(Model):
    name: str
    load: int | None = None  # None for an NPC behind the screen
    capacity: int = 0

    @classmethod
    def of(cls, hero: Hero) -> "Load":
        return cls(name=hero.name, load=hero.sheet.load, capacity=hero.sheet.capacity)


class GearMoved(Event, kind="superdead.GearMoved"):
    how: Literal["takes", "drops", "gives"]
    item: Item
    count: int
    loads: list[Load]  # the hero's, then the receiver's


class Sought(Event, kind="superdead.Sought"):
    """A scavenging or a barter."""

    saved: Saved
    wanted: str
    found: Item | None
    paid: str | None = None
    load: Load


class Invented(SecretReply, kind="superdead.Invented"):
    item: Item
    secret: bool = False
    forgotten: bool = False


def catalogue(play: SuperPlay) -> list[Item]:
    """A GM's invention replaces the book's item of the same name."""
    return list(
        {**{key_of(n): item for n, item in CATALOGUE.items()}, **play.state.own_gear}.values()
    )


def known(play: SuperPlay) -> list[Item]:
    """To the caller. An invention with a name of its own is a secret until a hero has held it."""
    if play.by_gm:
        return catalogue(play)
    secret = play.state.own_gear.keys() - _BOOK_NAMES - _found(play)
    return [item for item in catalogue(play) if key_of(item.name) not in secret]


def note_finds(play: SuperPlay) -> None:
    """So that what was found stays known once it is dropped or used up."""
    if len(play.state.found_gear) != len(play.state.own_gear):
        # A sheet that nothing has read has gained nothing.
        touched = (each for each in play.campaign.characters.values() if not each.unread_sheet)
        play.state.found_gear = sorted(_found(play, touched))


def listed(play: SuperPlay, name: str) -> Item:
    """Whoever gives a secret invention's whole name has been told of it."""
    told_of = play.state.own_gear.get(key_in(play.state.own_gear, name))
    found = told_of or choose(name, known(play), "item", lambda item: item.name)
    return found.model_copy(deep=True)


def named(play: SuperPlay, name: str) -> Item:
    """The catalogue's item of exactly this name, or else a plain thing that takes one slot."""
    exact = same_name(name, catalogue(play), lambda item: item.name)
    return (exact[0] if exact else Item(name=read_name(name))).model_copy(deep=True)


def as_meant(play: SuperPlay, typed: str, held: Sequence[str] = ()) -> str:
    """A name for `named`, once any near miss is settled. What is `held` was settled before."""
    if same_name(typed, [*held, *play.state.own_gear]):
        return typed
    names = [item.name for item in known(play)]
    return known_or_own(typed, names, "item", "a plain thing with no numbers")


def all_meant(play: SuperPlay, typed: str, held: Sequence[str] = ()) -> list[str]:
    """As `as_meant`, with “3 rations” three times over. “50 ft rope” is one thing."""
    count, name = read_count(typed)
    likely = guesses(name, [*held, *(item.name for item in known(play))])
    counts = likely and len(name.split()) <= len(likely[0].split()) and str(count) not in likely[0]
    if name == typed or not counts or same_name(typed, [*held, *play.state.own_gear]):
        return [as_meant(play, typed, held)]
    if not 1 <= count <= MAX_ITEMS:
        raise Refusal(f"A sheet holds {MAX_ITEMS} items. Give a number from 1 to that.")
    return [as_meant(play, name, held)] * count


def carried(hero: Hero, name: str) -> list[Item]:
    names = list({key_of(item.name): item.name for item in hero.sheet.gear}.values())
    name = choose(name, names, f"item of {hero.name}'s")
    return [item for item in hero.sheet.gear if key_of(item.name) == key_of(name)]


def stow(sheet: Sheet, items: list[Item]) -> None:
    if len(sheet.gear) + len(items) > MAX_ITEMS:
        raise Refusal(f"A sheet holds {MAX_ITEMS} items. Drop something first.")
    sheet.gear = [*sheet.gear, *items]


def unstow(sheet: Sheet, items: list[Item]) -> None:
    sheet.gear = [item for item in sheet.gear if not any(item is gone for gone in items)]


def take(play: SuperPlay, hero: Hero, name: str, count: int) -> list[Event]:
    names = all_meant(play, name, [item.name for item in hero.sheet.gear])
    items = [named(play, each) for each in names * count]
    stow(hero.sheet, items)
    return [GearMoved(how="takes", item=items[0], count=len(items), loads=[Load.of(hero)])]


def drop(hero: Hero, name: str, count: int) -> list[Event]:
    items = part_with(hero, name, count)
    return [GearMoved(how="drops", item=items[0], count=count, loads=[Load.of(hero)])]


def give(play: SuperPlay, hero: Hero, receiver: Hero, name: str, count: int) -> list[Event]:
    if receiver.id == hero.id:
        raise Refusal(f"{hero.name} has it already. Name someone else.")
    items = part_with(hero, name, count)
    stow(receiver.sheet, items)
    screened = [people.is_screened(play, each) for each in (hero, receiver)]
    loads = [
        Load(name=each.name) if hidden else Load.of(each)
        for each, hidden in zip((hero, receiver), screened, strict=True)
    ]
    moved = GearMoved(how="gives", item=items[0], count=count, loads=loads)
    if all(screened):
        return people.act(play, hero, lambda _: [moved])
    people.meet(play, hero, receiver)
    return [moved]


def scavenge(
    play: SuperPlay, hero: Hero, rarity: Rarity | None, name: str | None, difficulty: str | None
) -> list[Event]:
    """An Intelligence save, harder for rarer things. It finds the item sought, or a random one."""
    if rarity and name:
        raise Refusal("An item has its own rarity. Give a rarity or an item, and not both.")
    found = listed(play, name) if name else None
    rarity = found.rarity if found else rarity or "common"
    if found and rarity not in SCAVENGING:
        play.bar(f"No {found.name} is lying around. It has to be won in the story.")
    sources = _source(rarity, SCAVENGING.get(rarity, LADDER[-1]))
    saved = hero_save(play, hero, "intelligence", sources=sources, named=difficulty)
    wanted = found.name if found else f"something {rarity}"
    if not saved.save.passed:
        return [Sought(saved=saved, wanted=wanted, found=None, load=Load.of(hero))]
    if found is None:
        shelf = [item for item in catalogue(play) if item.rarity == rarity]
        # In secret, since the die's size would count the inventions.
        found = play.secret_dice.pick(shelf).model_copy(deep=True)
    stow(hero.sheet, [found])
    return [Sought(saved=saved, wanted=wanted, found=found, load=Load.of(hero))]


def barter(
    play: SuperPlay, hero: Hero, offer: str, want: str, difficulty: str | None
) -> list[Event]:
    """A Personality save, a rung harder for each step of rarity that the offer falls short."""
    offered, wanted = carried(hero, offer)[0], listed(play, want)
    if wanted.rarity == "unique":
        play.bar(f"Nobody trades away a {wanted.name}. It has to be won in the story.")
    gap = RARITIES.index(wanted.rarity) - RARITIES.index(offered.rarity)
    modifier = LADDER[max(0, min(LADDER.index(0) + gap, len(LADDER) - 1))]
    sources = _source(f"{offered.rarity} for {wanted.rarity}", modifier)
    saved = hero_save(play, hero, "personality", sources=sources, named=difficulty)
    if saved.save.passed:
        unstow(hero.sheet, [offered])
        stow(hero.sheet, [wanted])
    found = wanted if saved.save.passed else None
    return [
        Sought(saved=saved, wanted=wanted.name, found=found, paid=offered.name, load=Load.of(hero))
    ]


def invent(play: SuperPlay, options: dict[str, Any]) -> list[Event]:
    with checking(subject="That item"):
        item = Item.model_validate(options)
    if bool(item.calibre) != bool(item.magazine):
        raise Refusal("A gun or a magazine needs both a calibre and a magazine size.")
    if bool(item.armour) != bool(item.stops):
        raise Refusal("Armour needs both its points and what it stops.")
    if old := play.state.own_gear.get(key_in(play.state.own_gear, item.name)):
        item.name = item.name if key_of(item.name) == key_of(old.name) else old.name
    if len({*play.state.own_gear, key_of(item.name)}) > MAX_OWN_GEAR:
        raise Refusal(f"A campaign holds {MAX_OWN_GEAR} items of its own. Use /gear forget first.")
    play.state.own_gear[key_of(item.name)] = item
    return [Invented(item=item, secret=key_of(item.name) not in _BOOK_NAMES | _found(play))]


def forget(play: SuperPlay, name: str) -> list[Event]:
    item = choose(name, list(play.state.own_gear.values()), "invented item", lambda each: each.name)
    del play.state.own_gear[key_of(item.name)]
    play.state.found_gear = sorted(_found(play))
    return [Invented(item=item, forgotten=True)]


def _found(play: SuperPlay, holders: Iterable[Hero] | None = None) -> set[str]:
    if not play.state.own_gear:
        return set()
    holders = play.campaign.characters.values() if holders is None else holders
    held = {item.name for hero in holders for item in hero.sheet.gear}
    held |= {item.name for item in play.state.world.safe_house.stash}
    return {*play.state.found_gear, *map(key_of, held)} & play.state.own_gear.keys()


def part_with(hero: Hero, name: str, count: int) -> list[Item]:
    items = carried(hero, name)
    if count > len(items):
        raise Refusal(f"{hero.name} has only {len(items)} of those. Give a smaller count.")
    unstow(hero.sheet, items[-count:])
    return items[-count:]


def _source(name: str, modifier: int) -> list[Source]:
    return [Source(name=name, modifier=modifier)] if modifier else []
