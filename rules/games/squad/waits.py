"""All that waits for someone in a campaign of Zombie Squad."""

from rules.core.play import Wait
from rules.games.squad.combat import board
from rules.games.squad.model.state import SquadPlay
from rules.games.squad.rolls.tasks import ROLLS


def waits(play: SquadPlay) -> list[Wait]:
    fights = [
        Wait("the fight", board.subject(scene), scene, board.awaited_here(play.at(scene)) or [])
        for scene in play.state.battles
    ]
    return [*fights, *ROLLS.pending(play, lambda group: f"the {group.ability.title()} roll")]
