"""Whom a person may speak as."""

import re
from typing import NamedTuple

from rules.campaigns import characters
from rules.core.likeness import fold, in_latin, slips
from rules.core.parsing import choose, known_or_own, read_name
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

NARRATOR = "Narrator"

_NARRATING = re.compile("(the)?(narrat[o0]r|gm|gamemaster)[0-9]*")


class Speaker(NamedTuple):
    name: str
    character_id: str | None = None  # None for an NPC and the narrator


def offered(play: AnyPlay) -> list[str]:
    """A GM can also use any other name."""
    own = [each.name for each in characters.playable(play) if not each.retired]
    if play.by_gm:
        return list(dict.fromkeys([NARRATOR, *play.game.npcs.names(play), *own]))
    return [*own, *play.game.npcs.played(play)]


def find(play: AnyPlay, typed: str | None) -> Speaker:
    name = _usual(play) if typed is None else _named(play, typed)
    is_narrator = _NARRATING.fullmatch(re.sub(r"[\W_]", "", fold(in_latin(name))))
    if is_narrator and not play.by_gm:
        raise Refusal(
            "Only a GM speaks as the narrator or the GM. Rename them with /character set."
        )
    character = None if is_narrator else characters.called(play, name)
    return Speaker(name, character.id if character else None)


def _usual(play: AnyPlay) -> str:
    """A GM holds characters for others, so they narrate unless they have switched to one."""
    character = characters.current(play)
    if play.by_gm:
        chosen = play.campaign.current_characters.get(play.member_id)
        return character.name if character and character.id == chosen else NARRATOR
    allies = play.game.npcs.played(play)
    if allies and not (character and play.game.can_play(character.sheet)):
        return allies[0]
    return characters.find(play, None).name


def _named(play: AnyPlay, typed: str) -> str:
    names = offered(play)
    if play.by_gm:
        return read_name(known_or_own(typed, names, "character", "someone with no sheet", slips))
    if not names:
        characters.find(play, None)  # which says how to make one
    return choose(typed, names, "character of yours")
