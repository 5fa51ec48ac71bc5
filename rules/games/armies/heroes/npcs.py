"""The stock foes, and the GMs' own."""

from rules.core.events import Secret
from rules.core.likeness import key_in, key_of
from rules.core.parsing import choose, choose_or_own, read_yes_no
from rules.core.play import SheetField
from rules.core.refusal import Refusal
from rules.games.armies.heroes.editing import choice_field, number_field
from rules.games.armies.model.book import ARMS, BOOK, MAX_RATING, StatBlock
from rules.games.armies.model.state import MAX_NPCS, ArmiesPlay, Npc

SHAMBLER = "Shambler"
_MAX_BODY = 999


class NpcShown(Secret, kind="armies.NpcShown"):
    quiet: bool = True
    npc: Npc
    removed: bool = False


def named(block: StatBlock, name: str) -> Npc:
    return Npc(**block.model_dump(), name=name)


def kinds(play: ArmiesPlay) -> list[Npc]:
    """All that a GM can put in a fight. Their own take the place of stock ones of that name."""
    stock = {key_of(name): named(block, name) for name, block in BOOK.foes.items()}
    return list({**stock, **play.state.npcs}.values())


def muster(play: ArmiesPlay, name: str) -> Npc:
    known = {npc.name: npc for npc in kinds(play)}
    name = choose_or_own(name, list(known), "foe", f"a {SHAMBLER} of that name")
    return known.get(name) or named(BOOK.foes[SHAMBLER], name)


def names(play: ArmiesPlay) -> list[str]:
    return [npc.name for _, npc in sorted(play.state.npcs.items())]


def save(play: ArmiesPlay, name: str, like: str | None) -> None:
    if key_of(name) not in play.state.npcs and len(play.state.npcs) >= MAX_NPCS:
        raise Refusal(f"A campaign holds {MAX_NPCS} NPCs. Remove one first.")
    play.state.npcs[key_of(name)] = named(BOOK.foes[like or SHAMBLER], name)


def fields(play: ArmiesPlay, name: str) -> dict[str, SheetField]:
    # A name that is still being typed gets a stand-in, so that its fields autocomplete.
    npc = play.state.npcs.get(key_in(play.state.npcs, name)) or named(BOOK.foes[SHAMBLER], SHAMBLER)

    def infect(text: str) -> None:
        npc.zombie = read_yes_no(text, "zombie")

    return {
        "body": number_field(npc, "body", 1, _MAX_BODY),
        "speed": number_field(npc, "speed", 1, MAX_RATING),
        "attack": number_field(npc, "attack", 1, MAX_RATING),
        "weapon": choice_field(npc, "weapon", ARMS),
        "zombie": SheetField("yes" if npc.zombie else "no", infect, ["yes", "no"]),
    }


def show(play: ArmiesPlay, name: str) -> NpcShown:
    return NpcShown(npc=play.state.npcs[_key(play, name)])


def remove(play: ArmiesPlay, name: str) -> NpcShown:
    return NpcShown(npc=play.state.npcs.pop(_key(play, name)), removed=True)


def _key(play: ArmiesPlay, name: str) -> str:
    return key_of(choose(name, names(play), "NPC of yours"))
