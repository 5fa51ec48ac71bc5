"""Reading who a GM says is in a fight: “two criminals, the Mayor and 2d6 shamblers”."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

from rules.campaigns import characters
from rules.core.campaign import NOBODY
from rules.core.likeness import fold, key_of, same_name
from rules.core.parsing import (
    NUMBER_WORDS,
    choose_or_own,
    fingerprint,
    one_line,
    read_count,
    read_list,
)
from rules.core.refusal import Refusal
from rules.dice.rolling import roll
from rules.games.superdead.combat.battlefield import arrivals
from rules.games.superdead.heroes import npcs
from rules.games.superdead.model.fight import KINDS, Extra, Kind
from rules.games.superdead.model.npc import Npc
from rules.games.superdead.model.state import Hero, SuperPlay

MAX_FOES = 80  # with any allies. A group of zombies is one
MAX_ZOMBIES = 10_000
_BETWEEN_FOES = re.compile(r" (?:and|&|\+|plus|with) |(?<=[a-z]) (?=[0-9]+ [a-z])", re.IGNORECASE)
_ROLLED = re.compile(r"(?P<dice>[0-9]*d[0-9]+(?:[-+x*][0-9]+)?) (?P<name>.+)", re.IGNORECASE)


def foe_names(play: SuperPlay) -> list[str]:
    """A GM's own NPC stands in for any stat block of the same name."""
    names = [*npcs.ROSTER.names(play), *npcs.STAT_BLOCKS, *KINDS, "zombie"]
    return list({key_of(name): name for name in reversed(names)}.values())[::-1]


def read(play: SuperPlay, text: str | None, feet: int = 0) -> list[Extra]:
    extras: list[Extra] = []
    for count, name in _counted_foes(play, text or ""):
        zombies = key_of(name) not in play.state.npcs and name in (*KINDS, "zombie")
        if not 1 <= count <= (MAX_ZOMBIES if zombies else MAX_FOES):
            raise Refusal(
                f"A fight holds {MAX_FOES} foes, or groups of up to {MAX_ZOMBIES:,} zombies."
            )
        if zombies:
            kind = cast("Kind", "shambler" if name == "zombie" else name)
            extras.append(arrivals.new_zombies(play, kind, count, feet))
        elif count == 1 and _is_free(play, key_of(name), extras):
            extras.append(_in_person(play, key_of(name), feet))
        else:
            extras += [_one_like(play, name, feet) for _ in range(count)]
    return extras


def without_heroes(play: SuperPlay, text: str | None) -> tuple[str, list[Hero]]:
    """A list of foes with any heroes taken out, and those heroes."""
    others, heroes = [], []
    for item in read_list(text or ""):
        hero = None if same_name(item, foe_names(play)) else characters.called(play, item)
        others += [] if hero else [item]
        heroes += [hero] if hero else []
    return ", ".join(others) if heroes else text or "", heroes


def mentioned_in(play: SuperPlay, text: str) -> str | None:
    """The foes that a line of a random table counts, such as “7 (1d7) zombies”."""
    names = "|".join(
        re.escape(fold(name)) for name in sorted(foe_names(play), key=len, reverse=True)
    )
    counts = "|".join(["[0-9]{1,4}", *NUMBER_WORDS])
    counted = re.findall(rf"\b({counts}) (?:\([^)]*\) )?({names})s?\b", fold(text))
    return (
        ", ".join(f"{NUMBER_WORDS.get(n) or n} {name}" for n, name in counted if n != "0") or None
    )


def _is_free(play: SuperPlay, key: str, listed: Sequence[Extra]) -> bool:
    fights = play.state.fights.values()
    placed = [*listed, *(e for fight in fights for e in [*fight.extras, *fight.hidden.values()])]
    return key in play.state.npcs and all(each.roster_key != key for each in placed)


def _in_person(play: SuperPlay, key: str, feet: int) -> Extra:
    npc = play.state.npcs[key]
    if npc.fate != "alive":
        play.bar(
            f"{npc.name} is {npc.fate}. Change their fate with /gm npc, or bring them back now."
        )
        _make_whole(npc)
    return Extra(id=fingerprint(key), name=npc.name, npc=npc, roster_key=key, at=feet)


def _one_like(play: SuperPlay, name: str, feet: int) -> Extra:
    if own := play.state.npcs.get(key_of(name)):
        npc, leads = _make_whole(own.model_copy(deep=True)), False
        npc.player_id = NOBODY
    else:
        block = name if name in npcs.STAT_BLOCKS else npcs.ANYONE
        npc, leads = npcs.from_stat_block(play, block, name), npcs.STAT_BLOCKS[block].leads
    return Extra(id=play.new_id(), name=npc.name, npc=npc, leader=leads, at=feet)


def _make_whole(npc: Npc) -> Npc:
    npc.set_wounds(0)
    npc.sheet.end = None
    return npc


def _counted_foes(play: SuperPlay, text: str) -> Iterator[tuple[int, str]]:
    names = foe_names(play)
    for item in map(one_line, [text] if same_name(text, names) else read_list(text)):
        # An NPC may be called Bonnie and Clyde, or Two Face.
        whole = same_name(item, names) or same_name(read_count(item)[1], names) or '"' in item[:1]
        for part in [item] if whole else _BETWEEN_FOES.split(item.removeprefix("and ")):
            if same_name(part, names):
                count, name = 1, part
            elif rolled := _ROLLED.fullmatch(part):
                count, name = roll(play.dice, rolled["dice"], floor=1).total, rolled["name"]
            else:
                count, name = read_count(part)
            yield count, _known_name(play, name)


def _known_name(play: SuperPlay, typed: str) -> str:
    names = foe_names(play)
    if exact := same_name(typed, names):
        return exact[0]
    plain = fold(typed).replace(".", "")
    for name in names:
        if plain in (fold(name), f"{fold(name)}s"):
            return name
    return choose_or_own(typed, names, "foe", f"a {npcs.ANYONE} of that name")
