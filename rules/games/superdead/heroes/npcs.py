"""The book's stat blocks, and the GMs' own NPCs. An NPC has a sheet, as a hero does."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import get_args

from pydantic import Field

from rules.campaigns import characters, members
from rules.core.books import read_book
from rules.core.campaign import NOBODY
from rules.core.events import Event, Receipt, SecretReply
from rules.core.json_input import checking
from rules.core.likeness import fold, key_of, same_name
from rules.core.model import BookData
from rules.core.parsing import NOTE_LENGTH, choose, fingerprint, read_list, read_name, read_number
from rules.core.play import AnyPlay, SheetField
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import bonds, gear
from rules.games.superdead.heroes.editing import sheet_fields
from rules.games.superdead.model import noted, people
from rules.games.superdead.model.book import ATTRIBUTES
from rules.games.superdead.model.items import Item
from rules.games.superdead.model.npc import MAX_NPC_WOUNDS, MAX_TOUGHNESS, SIDES, Lot, Npc, Side
from rules.games.superdead.model.sheet import Sheet
from rules.games.superdead.model.state import SuperPlay
from rules.kit.fields import choice_field, switch_field
from rules.kit.roster import Roster
from rules.record import notes

MAX_NPCS = 50
ANYONE = "Survivor"  # the stat block of someone who was given none
_ARMED = re.compile(
    r"(?:(?P<count>[0-9]{1,2}) ?× ?)?(?P<name>.+?)(?: (?P<damage>[0-9]*d[0-9]+\S*))?", re.IGNORECASE
)
_FOR_HEROES_ONLY = {"xp", "level", "bonds", "stunts", "lingering", "life", "wounds", "needs"}


class StatBlock(BookData):
    wounds: int
    scores: list[int]
    skills: list[str] = Field(default_factory=list)
    leads: bool = False
    named: bool = False  # one person, and not a kind
    gear: list[str]


class NpcShown(SecretReply, kind="superdead.NpcShown"):
    npc: Npc
    removed: bool = False
    mourned: bool = False  # they are lost, and someone bonded to them has yet to grieve


class NpcSeen(Receipt, kind="superdead.NpcSeen"):
    """All that a player knows of someone that they have met."""

    name: str
    portrait: str | None
    side: Side
    condition: str
    bitten: bool


class Handed(Event, kind="superdead.Handed"):
    name: str
    member_id: int | None


STAT_BLOCKS = read_book(__package__, "stat_blocks", dict[str, StatBlock])
KINDS_OF_PEOPLE = [name for name, block in STAT_BLOCKS.items() if not block.named]


def from_stat_block(play: SuperPlay, block_name: str, name: str | None = None) -> Npc:
    block = STAT_BLOCKS[block_name]
    sheet = Sheet(
        scores=dict(zip(ATTRIBUTES, block.scores, strict=True)),
        powers=[],
        skills=block.skills,
        gear=[item for text in block.gear for item in _items(play, text)],
    )
    return Npc(name=name or block_name, toughness=block.wounds, sheet=sheet)


def free_allies(play: SuperPlay) -> dict[str, Npc]:
    """Those whom a player could take over, by id."""
    return {
        fingerprint(key): npc
        for key, npc in play.state.npcs.items()
        if npc.met
        and npc.side != "foe"
        and npc.fate == "alive"
        and npc.player_id not in play.campaign.players
    }


def take_over(play: SuperPlay, key: str) -> list[Event]:
    """A player with no living hero needs nobody's leave."""
    if (playing := people.current(play)) and not playing.sheet.end:
        raise Refusal(
            f"You are playing {playing.name}. A GM hands out allies with /character lend."
        )
    if (ally := free_allies(play).get(key)) is None:
        raise Refusal("They are no longer free. Pick another, or make a new hero.")
    members.join(play)
    return _hand(ally, play.member_id)


def _hand(npc: Npc, member_id: int | None) -> list[Event]:
    npc.player_id = member_id or NOBODY
    if member_id:
        npc.side, npc.met = "ally", True
    return [Handed(name=npc.name, member_id=member_id)]


def _make(play: SuperPlay, name: str, like: str | None, old: Npc | None) -> Npc:
    made = from_stat_block(play, like or ANYONE, name)
    npc = old or made
    # One who was there already keeps their notes, their powers and all else that no block has.
    npc.toughness, npc.sheet.scores = made.toughness, made.sheet.scores
    npc.sheet.skills, npc.sheet.gear = made.sheet.skills, made.sheet.gear
    return npc


def _editors(play: SuperPlay, known: Npc | None) -> dict[str, SheetField]:
    npc = known or from_stat_block(play, ANYONE)

    def toughness(text: str) -> None:
        npc.toughness = read_number(text, "wounds", 1, MAX_TOUGHNESS)

    def wounds(text: str) -> None:
        npc.set_wounds(read_number(text, "wounds taken", 0, MAX_NPC_WOUNDS))

    def equip(text: str) -> None:
        held, items = npc.sheet.gear, []
        for each in read_list(text):
            items += _items(play, read_name(each, "item", NOTE_LENGTH), held)
        npc.sheet.gear = []
        gear.stow(npc.sheet, items)

    def annotate(text: str) -> None:
        if fold(text) == "none":
            notes.clear(play, noted.npc(npc))
        else:
            notes.write_about(play, noted.npc(npc), text)

    def fate(text: str) -> None:
        lot = choose(text, get_args(Lot), "fate")
        npc.sheet.end = lot if lot in ("dead", "turned") else None
        if lot == "down" or (lot == "alive" and npc.fate == "down"):
            npc.set_wounds(npc.toughness if lot == "down" else 0)

    shared = sheet_fields(play.state, npc.sheet)
    carried = Counter(item.name for item in npc.sheet.gear)
    listed = (name if count == 1 else f"{count} × {name}" for name, count in carried.items())
    return {
        "side": choice_field(npc, "side", SIDES),
        "wounds": SheetField(str(npc.toughness), toughness),
        "wounds taken": SheetField(str(npc.wounds), wounds),
        "fate": SheetField(npc.fate, fate, get_args(Lot)),
        "gear": SheetField(", ".join(listed) or "none", equip),
        "notes": SheetField(npc.notes, annotate, ["none"]),
        "met": switch_field(npc, "met"),
        "portrait": characters.portrait_field(npc),
        **{key: each for key, each in shared.items() if key not in _FOR_HEROES_ONLY},
    }


def _items(play: SuperPlay, text: str, held: Sequence[Item] = ()) -> list[Item]:
    """What they had already keeps its damage and its rounds."""
    typed = _ARMED.fullmatch(text)
    assert typed is not None
    name = gear.as_meant(play, typed["name"], [item.name for item in held])
    had = [item.model_copy() for item in same_name(name, held, lambda item: item.name)]
    count = int(typed["count"] or 1)
    items = [*had, *(gear.named(play, name) for _ in range(count - len(had)))][:count]
    for item in items if typed["damage"] else []:
        with checking(subject=f"“{text}”"):
            item.damage = typed["damage"]
    return items


class _People(Roster[Npc]):
    """Super Dead's NPCs can be met, looked at and played."""

    def show(self, play: AnyPlay, name: str) -> Event:
        npc = self.held(play)[self._key(play, name)]
        return NpcShown(npc=npc, mourned=bool(npc.sheet.end and bonds.mourners(play, npc.name)))

    def known(self, play: AnyPlay) -> list[str]:
        seen = (each for each in people.known(play) if each.id not in play.campaign.characters)
        return [each.name for each in seen if key_of(each.name) in play.state.npcs]

    def played(self, play: AnyPlay) -> list[str]:
        theirs = {each.name for each in people.playable(play)}
        return [name for name in self.known(play) if name in theirs]

    def look_at(self, play: AnyPlay, name: str) -> Event:
        if play.by_gm:
            return self.show(play, name)
        person, npc = people.find(play, name), self.held(play)[key_of(name)]
        if characters.is_theirs(play, person):
            note = "**Down**" if npc.fate == "down" else f"Goes down at {npc.toughness} wounds"
            able = npc.fate == "alive"
            return characters.show(play, person).model_copy(update={"note": note, "playable": able})
        return NpcSeen(
            player_id=play.member_id,
            name=npc.name,
            portrait=npc.portrait,
            side=npc.side,
            condition=npc.condition,
            bitten=npc.sheet.bitten_at is not None,
        )

    def portraits(self, play: AnyPlay, *, secrets: bool) -> dict[str, str]:
        shown = (npc for npc in self.held(play).values() if secrets or npc.met)
        return {npc.name: npc.portrait for npc in shown if npc.portrait}

    def set_portrait(self, play: AnyPlay, name: str, portrait: str) -> None:
        self.held(play)[key_of(name)].portrait = portrait

    def hand(self, play: AnyPlay, name: str, member_id: int | None) -> list[Event]:
        people.acting(play, name)
        if member_id and not play.by_gm:
            raise Refusal("Only a GM hands out allies. Leave out the to option to give one back.")
        if member_id in play.campaign.gms:
            raise Refusal("A GM plays every NPC already. Leave out the to option to take one back.")
        npc = self.held(play)[key_of(name)]
        if member_id and npc.side == "foe":
            raise Refusal(f"{npc.name} is a foe. Change their side with /gm npc first.")
        if member_id and member_id not in play.campaign.players:
            play.campaign.players.append(member_id)
        return _hand(npc, member_id)


ROSTER = _People(
    full=f"A campaign holds {MAX_NPCS} NPCs. Remove one with /gm npc first.",
    limit=MAX_NPCS,
    stat_blocks=list(STAT_BLOCKS),
    make=_make,
    editors=_editors,
    card=lambda npc, removed: NpcShown(npc=npc, removed=removed),
)
