"""Bonds, and the grief when one is lost."""

from collections.abc import Collection

from rules.campaigns import characters
from rules.core.events import Event, Secret
from rules.core.likeness import fold, key_of
from rules.core.parsing import choose, fingerprint, read_note
from rules.core.refusal import Refusal
from rules.games.superdead.heroes.stress import take_stress
from rules.games.superdead.model import people
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.sheet import MAX_LISTED, Bond, Sheet
from rules.games.superdead.model.state import Hero, SuperPlay

GRIEF_STRESS = 5


class Bonded(Event, kind="superdead.Bonded"):
    name: str
    bond: Bond


class BondPrompted(Event, kind="superdead.BondPrompted"):
    hero_id: str
    name: str
    die: int


class GriefPending(Secret, kind="superdead.GriefPending"):
    """A loss whose stress waits for the GM, who knows whether the news has reached them."""

    lost: str
    key: str
    mourners: list[str]


class Grieved(Event, kind="superdead.Grieved"):
    lost: str


class Mourning(Event, kind="superdead.Mourning"):
    name: str


def add_bond(sheet: Sheet, bond: Bond) -> None:
    """A second bond to the same person replaces the first."""
    others = [each for each in sheet.bonds if fold(each.name) != fold(bond.name)]
    if len(others) >= MAX_LISTED:
        raise Refusal(f"A sheet holds {MAX_LISTED} bonds. Drop one with /character set name:bonds.")
    sheet.bonds = [*others, bond]


def form_bond(play: SuperPlay, hero: Hero, other: str, story: str | None) -> list[Event]:
    name = people.or_stranger(play, other)
    if key_of(name) == key_of(hero.name):
        raise Refusal("A bond is with someone else. Name another hero, or anyone in the story.")
    bond = Bond(
        name=name,
        story=read_note(story) if story else play.dice.pick(BOOK.bonds),
    )
    add_bond(hero.sheet, bond)
    return [Bonded(name=hero.name, bond=bond)]


def follow_renaming(play: SuperPlay, old: str, new: str) -> None:
    held = [bond for hero in play.campaign.characters.values() for bond in hero.sheet.bonds]
    drafted = [bond for draft in play.state.drafts.values() for bond in draft.bonds]
    for bond in [*held, *drafted]:
        if fold(bond.name) == fold(old):
            bond.name = new


def at_hand(play: SuperPlay, hero: Hero, company: Collection[str]) -> bool:
    """Whether one of their bonds is among these heroes, or is an NPC or a stranger who may be."""

    def is_here(bond: Bond) -> bool:
        if other := characters.called(play, bond.name):
            return other.id in company
        npc = play.state.npcs.get(key_of(bond.name))
        return not (npc and npc.met and (npc.side == "foe" or npc.sheet.end))

    return any(is_here(bond) for bond in hero.sheet.bonds if not bond.lost)


def prompt_bonds(play: SuperPlay) -> list[Event]:
    heroes = characters.on_stage(play)
    if not heroes:
        raise Refusal("There are no heroes on stage yet. Have the players use /character create.")
    return [
        BondPrompted(
            subject=f"bonds/{play.new_id()}",
            hero_id=hero.id,
            name=hero.name,
            die=play.dice.roll(len(BOOK.bonds)),
        )
        for hero in heroes
    ]


def bonded_names(play: SuperPlay) -> list[str]:
    bonds = (bond for hero in characters.on_stage(play) for bond in hero.sheet.bonds)
    return list({fold(bond.name): bond.name for bond in bonds if not bond.lost}.values())


def mourners(play: SuperPlay, lost: str) -> list[Hero]:
    return [hero for hero in characters.on_stage(play) if _bond_to(hero, lost)]


def grief_pending(play: SuperPlay, lost: str) -> list[Event]:
    names = [hero.name for hero in mourners(play, lost)]
    return [GriefPending(lost=lost, key=fingerprint(key_of(lost)), mourners=names)] if names else []


def by_key(play: SuperPlay, key: str) -> str:
    """A name may be too long for a button, which carries this key instead."""
    for name in bonded_names(play):
        if fingerprint(key_of(name)) == key:
            return name
    raise Refusal("Everyone bonded to them has grieved already.")


def grieve(play: SuperPlay, lost: str, only: Hero | None = None) -> list[Event]:
    lost = choose(lost, bonded_names(play), "living bond")
    heroes = [hero for hero in mourners(play, lost) if only in (None, hero)]
    if not heroes:
        raise Refusal(f"That hero has no living bond with {lost}. Leave the character option out.")
    events: list[Event] = [Grieved(lost=lost)]
    for hero in heroes:
        for bond in _bond_to(hero, lost):
            bond.lost = True
        events += [Mourning(name=hero.name), take_stress(play, hero, GRIEF_STRESS)]
    return events


def _bond_to(hero: Hero, name: str) -> list[Bond]:
    return [bond for bond in hero.sheet.bonds if fold(bond.name) == fold(name) and not bond.lost]
