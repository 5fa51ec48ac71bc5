"""The book's zombies, the GMs' own, and what their powers do to their numbers."""

from rules.core.events import Event, SecretReply
from rules.core.likeness import fold
from rules.core.parsing import choose, read_list, read_name
from rules.core.play import SheetField
from rules.core.refusal import Refusal
from rules.games.squad.model.book import BOOK, MAX_HP, MAX_MOVE, POWERS, Power, StatBlock
from rules.games.squad.model.ladder import DIE_NAMES, read_die, step
from rules.games.squad.model.state import MAX_NPCS, Battle, Npc, SquadPlay
from rules.kit.fields import choice_field, field, number_field
from rules.kit.roster import Roster

UNIQUE = "Unique zombie"
_FAST_MOVE = 6
_SWIM_OR_DIG = 3
_FLOUNDER = 1


class NpcShown(SecretReply, kind="squad.NpcShown"):
    npc: Npc
    removed: bool = False


class WeaknessSet(SecretReply, kind="squad.WeaknessSet"):
    killed_by: str | None


def grip(block: StatBlock) -> int | None:
    return step(block.grip, 1) if block.grip and "fast" in block.powers else block.grip


def move(block: StatBlock, *, in_water: bool = False) -> int:
    if in_water:
        return _SWIM_OR_DIG if "aquatic" in block.powers else min(block.move, _FLOUNDER)
    gifts = {"fast": _FAST_MOVE, "digging": _SWIM_OR_DIG}
    return max([block.move, *(gifts.get(power, 0) for power in block.powers)])


def pace(battle: Battle, block: StatBlock) -> int:
    """Its Move in this fight."""
    return move(block, in_water=battle.in_water)


def named(block: StatBlock, name: str) -> Npc:
    return Npc(**block.model_dump(), name=name)


def muster(play: SquadPlay, kind: str, powers: str | None, killed_by: str | None) -> Npc:
    npc = ROSTER.muster(play, kind, "zombie", f"a {UNIQUE} of that name").model_copy(deep=True)
    npc.powers = list(dict.fromkeys([*npc.powers, *read_powers(powers or "")]))
    npc.killed_by = _read_means(killed_by) if killed_by else npc.killed_by
    return npc


def read_powers(text: str) -> list[Power]:
    return list(dict.fromkeys(choose(each, POWERS, "power") for each in read_list(text)))


def set_weakness(play: SquadPlay, text: str) -> list[Event]:
    play.state.killed_by = _read_means(text)
    return [WeaknessSet(killed_by=play.state.killed_by)]


def _make(_play: SquadPlay, name: str, like: str | None, old: Npc | None) -> Npc:
    npc = named(BOOK.zombies[like or UNIQUE], name)
    if old:  # what the GM gave them stays
        npc.powers = list(dict.fromkeys([*npc.powers, *old.powers]))
        npc.killed_by = old.killed_by or npc.killed_by
    return npc


def _editors(play: SquadPlay, known: Npc | None) -> dict[str, SheetField]:
    npc = known or _make(play, UNIQUE, None, None)

    def die(attack: str) -> SheetField:
        def write(text: str) -> None:
            setattr(npc, attack, None if fold(text) == "none" else read_die(text, attack))
            if not (npc.bite or npc.charge):
                raise Refusal("A zombie needs a Bite or a Charge. Give it the other one first.")

        size = getattr(npc, attack)
        return SheetField(f"d{size}" if size else "none", write, [*DIE_NAMES, "none"])

    def weaken(text: str) -> None:
        npc.killed_by = _read_means(text)

    return {
        "class": choice_field(npc, "rank", list(BOOK.classes), "class"),
        **{attack: die(attack) for attack in ("grip", "charge", "bite")},
        "move": number_field(npc, "move", 0, MAX_MOVE),
        "hp": number_field(npc, "max_hp", 1, MAX_HP),
        "powers": field(npc, "powers", read_powers, POWERS),
        "killed by": SheetField(npc.killed_by or "anything", weaken, ["anything"]),
    }


def _read_means(text: str) -> str | None:
    return None if fold(text) in {"anything", "none"} else read_name(text, "way to kill them")


ROSTER = Roster[Npc](
    noun="zombie of yours",
    full=f"A campaign holds {MAX_NPCS} zombies of your own. Remove one first.",
    limit=MAX_NPCS,
    stat_blocks=list(BOOK.zombies),
    make=_make,
    editors=_editors,
    card=lambda npc, removed: NpcShown(npc=npc, removed=removed),
)
