"""Whom a fight by post reminds."""

from rules.events import Event
from rules.squad import board
from rules.squad.state import SquadPlay


class Reminded(Event):
    alert: bool = True
    name: str | None  # None on the zombies' turn
    members: list[int]


def remind(play: SquadPlay) -> list[Event]:
    battle = play.state.battles.get(play.channel_id)
    if battle is None:
        return []
    survivor = board.survivor_up(play, battle)
    name = survivor.name if survivor else None
    return [Reminded(name=name, members=board.players_of(play, survivor))]
