"""The book's stat blocks, and the GMs' own NPCs. An NPC has a sheet, as a hero does."""

import re
from collections.abc import Sequence

from rules.core.books import read_book
from rules.core.events import SecretReply
from rules.core.json_input import checking
from rules.core.model import BookData
from rules.core.parsing import NOTE_LENGTH, read_name, read_number
from rules.core.play import SheetField
from rules.games.superdead.heroes import gear
from rules.games.superdead.heroes.editing import read_names, sheet_fields
from rules.games.superdead.model.book import ATTRIBUTES
from rules.games.superdead.model.fight import MAX_TOUGHNESS, Npc
from rules.games.superdead.model.items import Item
from rules.games.superdead.model.sheet import Sheet
from rules.games.superdead.model.state import SuperPlay
from rules.kit.fields import field
from rules.kit.roster import Roster

MAX_NPCS = 50
ANYONE = "Survivor"  # the stat block of someone who was given none
_ARMED = re.compile(r"(?P<name>.+?)(?: (?P<damage>[0-9]*d[0-9]+\S*))?", re.IGNORECASE)
_FOR_HEROES_ONLY = {"xp", "level", "bonds", "stunts", "lingering", "bitten", "life", "wounds"}


class StatBlock(BookData):
    wounds: int
    scores: list[int]
    trained: bool = False
    gear: list[str]


class NpcShown(SecretReply, kind="superdead.NpcShown"):
    npc: Npc
    removed: bool = False


STAT_BLOCKS = read_book(__package__, "stat_blocks", dict[str, StatBlock])


def from_stat_block(play: SuperPlay, block_name: str, name: str | None = None) -> Npc:
    block = STAT_BLOCKS[block_name]
    sheet = Sheet(
        scores=dict(zip(ATTRIBUTES, block.scores, strict=True)),
        powers=[],
        skills=["fighting", "shooting"] if block.trained else [],
        gear=[_item(play, text) for text in block.gear],
    )
    return Npc(name=name or block_name, toughness=block.wounds, sheet=sheet)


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

    def equip(text: str) -> None:
        held = [item.name for item in npc.sheet.gear]
        npc.sheet.gear = [_item(play, each, held) for each in read_names("item", text)]

    shared = sheet_fields(play.state, npc.sheet)
    return {
        **{key: each for key, each in shared.items() if key not in _FOR_HEROES_ONLY},
        "wounds": SheetField(str(npc.toughness), toughness),
        "gear": SheetField(", ".join(item.name for item in npc.sheet.gear), equip),
        "notes": field(npc, "notes", lambda text: read_name(text, "note", NOTE_LENGTH)),
    }


def _item(play: SuperPlay, text: str, held: Sequence[str] = ()) -> Item:
    typed = _ARMED.fullmatch(text)
    item = gear.named(play, gear.as_meant(play, typed["name"] if typed else text, held))
    if typed and typed["damage"]:
        with checking(subject=f"“{text}”"):
            item.damage = typed["damage"]
    return item


ROSTER = Roster[Npc](
    full=f"A campaign holds {MAX_NPCS} NPCs. Remove one with /gm npc first.",
    limit=MAX_NPCS,
    stat_blocks=list(STAT_BLOCKS),
    make=_make,
    editors=_editors,
    card=lambda npc, removed: NpcShown(npc=npc, removed=removed),
)
