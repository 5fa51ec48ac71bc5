"""All that waits for someone in a campaign of Zombie Squad."""

from rules.core.events import Event
from rules.core.play import Wait
from rules.games.squad.combat import board, zombie_turns
from rules.games.squad.model import order
from rules.games.squad.model.state import Battle, SquadPlay
from rules.games.squad.rolls.tasks import ROLLS


def waits(play: SquadPlay) -> list[Wait]:
    rolls = ROLLS.pending(play, lambda group: f"the {group.ability.title()} roll")
    return [*(_fight(play, each) for each in play.state.battles.values()), *rolls]


def _fight(play: SquadPlay, battle: Battle) -> Wait:
    up, scene = order.survivor_up(play, battle), battle.channel_id
    go_on = _go_on if _is_a_contest(play, battle) else None
    return Wait("the fight", board.subject(scene), scene, [up] if up else [], go_on)


def _is_a_contest(play: SquadPlay, battle: Battle) -> bool:
    """What becomes of a party that is all out cold is for a GM to say."""
    return any(each.sheet.condition == "up" for each in order.present(play, battle))


def _go_on(play: SquadPlay) -> list[Event]:
    """The zombies may end one round and begin the next."""
    events: list[Event] = []
    while (battle := play.state.battles.get(play.channel_id)) and _is_a_contest(play, battle):
        if order.survivor_up(play, battle):
            break
        events += zombie_turns.go_on(play, battle)
    return events
