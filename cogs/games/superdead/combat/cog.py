"""The options that the fighting cogs share."""

from typing import Annotated

from discord.app_commands import Range

from cogs.kit.options import Name, Usual
from rules.games.superdead.combat import muster
from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.ranges import MAX_FEET, USUAL_FEET
from rules.games.superdead.model.state import SuperPlay


def _fighters(play: SuperPlay) -> dict[str, str]:
    fight = positions.fight_here(play)
    seen = [*fight.foes.values(), *fight.allies.values(), *fight.heroes.values()]
    hidden = {foe.id: f"{foe.name} (hidden)" for foe in fight.hidden.values() if play.by_gm}
    return {**{each.id: positions.name_of(play, each) for each in seen}, **hidden}


def _foes(play: SuperPlay, typed: str) -> list[str]:
    """Completes the last name of a list such as "2 criminal, 5 sham"."""
    start, comma, last = typed.rpartition(",")
    name = last.lstrip("0123456789x× ") if last.strip()[:1].isdigit() else last.lstrip()
    before = start + comma + last.removesuffix(name)
    return [before + each for each in muster.foe_names(play)] if play.by_gm else []


FighterName = Annotated[str, Name, Usual("A foe or a hero", _fighters)]
FighterNames = Annotated[str, Range[str, 1, 300], Usual("Foes or heroes", _fighters)]
Foes = Annotated[
    str, Range[str, 1, 500], Usual("Such as 2 criminals, 5 shamblers, or your own NPCs", _foes)
]


def pressed_fight(play: SuperPlay, fight_id: str) -> tuple[SuperPlay, Fight]:
    """The fight that a button names, and the play in that fight's channel."""
    fight = positions.by_id(play, fight_id)
    return play.at(fight.channel_id), fight


Feet = Annotated[
    int, Range[int, -MAX_FEET, MAX_FEET], Usual("In place of a range. Below 0 is behind the party")
]


def distance(band: Band, feet: int | None) -> int:
    return USUAL_FEET[band] if feet is None else feet
