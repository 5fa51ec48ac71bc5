"""The NPCs, places and clues that have notes. Each keeps its note's opening, for its card."""

from collections.abc import Iterator

from rules.core.likeness import key_of
from rules.core.parsing import NOTE_LENGTH
from rules.core.play import Noted
from rules.games.superdead.model.npc import Npc
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import TEXT_LENGTH, Entry, Place


def npc(who: Npc) -> Noted:
    return Noted(f"npc/{key_of(who.name)}", who.name, who, "notes", NOTE_LENGTH)


def place(where: Place) -> Noted:
    return Noted(f"place/{key_of(where.name)}", where.name, where, "note", TEXT_LENGTH, blank=None)


def clue(key: str, entry: Entry) -> Noted:
    return Noted(f"clue/{key}", "Clue", entry, "text", TEXT_LENGTH, is_only_text=True)


def everything(play: SuperPlay) -> Iterator[Noted]:
    world = play.state.world
    yield from map(npc, play.state.npcs.values())
    yield from map(place, world.map.places.values())
    yield from (clue(key, entry) for key, entry in world.plot.items() if entry.kind == "clue")
