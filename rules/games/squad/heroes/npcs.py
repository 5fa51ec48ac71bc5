"""The book's zombies, the GMs' own, and what their powers do to their numbers."""

from rules.core.events import Event, Secret
from rules.core.likeness import fold, key_in, key_of
from rules.core.parsing import choose, choose_or_own, read_list, read_name
from rules.core.play import SheetField
from rules.core.refusal import Refusal
from rules.games.squad.heroes.editing import number_field
from rules.games.squad.model.book import BOOK, MAX_HP, MAX_MOVE, POWERS, Power, StatBlock
from rules.games.squad.model.ladder import DIE_NAMES, read_die, step
from rules.games.squad.model.state import MAX_NPCS, Npc, SquadPlay

UNIQUE = "Unique zombie"
_FAST_MOVE = 6
_SWIM_OR_DIG = 3
_FLOUNDER = 1


class NpcShown(Secret, kind="squad.NpcShown"):
    quiet: bool = True
    npc: Npc
    removed: bool = False


class WeaknessSet(Secret, kind="squad.WeaknessSet"):
    quiet: bool = True
    killed_by: str | None


def grip(block: StatBlock) -> int | None:
    return step(block.grip, 1) if block.grip and "fast" in block.powers else block.grip


def move(block: StatBlock, *, in_water: bool = False) -> int:
    if in_water:
        return _SWIM_OR_DIG if "aquatic" in block.powers else min(block.move, _FLOUNDER)
    gifts = {"fast": _FAST_MOVE, "digging": _SWIM_OR_DIG}
    return max([block.move, *(gifts.get(power, 0) for power in block.powers)])


def named(block: StatBlock, name: str) -> Npc:
    return Npc(**block.model_dump(), name=name)


def kinds(play: SquadPlay) -> dict[str, Npc]:
    """All that a GM can put in a fight. Their own take the place of the book's of that name."""
    book = {key_of(name): named(block, name) for name, block in BOOK.zombies.items()}
    return {npc.name: npc for npc in {**book, **play.state.npcs}.values()}


def muster(play: SquadPlay, kind: str, powers: str | None, killed_by: str | None) -> Npc:
    known = kinds(play)
    name = choose_or_own(kind, list(known), "zombie", f"a {UNIQUE} of that name")
    npc = (known.get(name) or named(BOOK.zombies[UNIQUE], name)).model_copy(deep=True)
    npc.powers = list(dict.fromkeys([*npc.powers, *read_powers(powers or "")]))
    npc.killed_by = _read_means(killed_by) if killed_by else npc.killed_by
    return npc


def read_powers(text: str) -> list[Power]:
    return list(dict.fromkeys(choose(each, POWERS, "power") for each in read_list(text)))


def set_weakness(play: SquadPlay, text: str) -> list[Event]:
    play.state.killed_by = _read_means(text)
    return [WeaknessSet(killed_by=play.state.killed_by)]


def names(play: SquadPlay) -> list[str]:
    return [npc.name for _, npc in sorted(play.state.npcs.items())]


def save(play: SquadPlay, name: str, like: str | None) -> None:
    if key_of(name) not in play.state.npcs and len(play.state.npcs) >= MAX_NPCS:
        raise Refusal(f"A campaign holds {MAX_NPCS} zombies of your own. Remove one first.")
    npc = named(BOOK.zombies[like or UNIQUE], name)
    if old := play.state.npcs.get(key_of(name)):  # what the GM gave them stays
        npc.powers = list(dict.fromkeys([*npc.powers, *old.powers]))
        npc.killed_by = old.killed_by or npc.killed_by
    play.state.npcs[key_of(name)] = npc


def fields(play: SquadPlay, name: str) -> dict[str, SheetField]:
    # A name that is still being typed gets a stand-in, so that its fields autocomplete.
    npc = play.state.npcs.get(key_in(play.state.npcs, name)) or named(BOOK.zombies[UNIQUE], UNIQUE)

    def die(attack: str) -> SheetField:
        def write(text: str) -> None:
            setattr(npc, attack, None if fold(text) == "none" else read_die(text, attack))
            if not (npc.bite or npc.charge):
                raise Refusal("A zombie needs a Bite or a Charge. Give it the other one first.")

        size = getattr(npc, attack)
        return SheetField(f"d{size}" if size else "none", write, [*DIE_NAMES, "none"])

    def rank(text: str) -> None:
        npc.rank = choose(text, list(BOOK.classes), "class")

    def empower(text: str) -> None:
        npc.powers = read_powers(text)

    def weaken(text: str) -> None:
        npc.killed_by = _read_means(text)

    return {
        "class": SheetField(npc.rank, rank, list(BOOK.classes)),
        **{attack: die(attack) for attack in ("grip", "charge", "bite")},
        "move": number_field(npc, "move", 0, MAX_MOVE),
        "hp": number_field(npc, "max_hp", 1, MAX_HP),
        "powers": SheetField(", ".join(npc.powers), empower, POWERS),
        "killed by": SheetField(npc.killed_by or "anything", weaken, ["anything"]),
    }


def show(play: SquadPlay, name: str) -> NpcShown:
    return NpcShown(npc=play.state.npcs[_key(play, name)])


def remove(play: SquadPlay, name: str) -> NpcShown:
    return NpcShown(npc=play.state.npcs.pop(_key(play, name)), removed=True)


def _key(play: SquadPlay, name: str) -> str:
    return key_of(choose(name, names(play), "zombie of yours"))


def _read_means(text: str) -> str | None:
    return None if fold(text) in {"anything", "none"} else read_name(text, "way to kill them")
