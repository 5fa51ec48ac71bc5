"""The stock foes, and the GMs' own."""

from rules.core.events import SecretReply
from rules.core.play import SheetField
from rules.games.armies.model.book import ARMS, BOOK, MAX_RATING, StatBlock
from rules.games.armies.model.state import MAX_NPCS, ArmiesPlay, Npc
from rules.kit.fields import choice_field, number_field, switch_field
from rules.kit.roster import Roster

SHAMBLER = "Shambler"
_MAX_BODY = 999


class NpcShown(SecretReply, kind="armies.NpcShown"):
    npc: Npc
    removed: bool = False


def named(block: StatBlock, name: str) -> Npc:
    return Npc(**block.model_dump(), name=name)


def muster(play: ArmiesPlay, name: str) -> Npc:
    return ROSTER.muster(play, name, "foe", f"a {SHAMBLER} of that name")


def _make(_play: ArmiesPlay, name: str, like: str | None, _old: Npc | None) -> Npc:
    return named(BOOK.foes[like or SHAMBLER], name)


def _editors(play: ArmiesPlay, known: Npc | None) -> dict[str, SheetField]:
    npc = known or _make(play, SHAMBLER, None, None)
    return {
        "body": number_field(npc, "body", 1, _MAX_BODY),
        "speed": number_field(npc, "speed", 1, MAX_RATING),
        "attack": number_field(npc, "attack", 1, MAX_RATING),
        "weapon": choice_field(npc, "weapon", ARMS),
        "zombie": switch_field(npc, "zombie"),
    }


ROSTER = Roster[Npc](
    full=f"A campaign holds {MAX_NPCS} NPCs. Remove one first.",
    limit=MAX_NPCS,
    stat_blocks=list(BOOK.foes),
    make=_make,
    editors=_editors,
    card=lambda npc, removed: NpcShown(npc=npc, removed=removed),
)
