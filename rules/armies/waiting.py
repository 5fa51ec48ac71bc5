"""Whom a fight by post reminds."""

from rules import characters
from rules.armies import scenes
from rules.armies.state import ArmiesPlay, Fight, Survivor
from rules.events import Event


class Reminded(Event):
    alert: bool = True
    names: list[str]  # none when it waits for a GM
    members: list[int]


def remind(play: ArmiesPlay) -> list[Event]:
    fight = play.state.fights.get(play.channel_id)
    if fight is None:
        return []
    late = _awaited(play, fight)
    members = characters.players_of(late) or play.campaign.gms
    return [Reminded(names=[each.name for each in late], members=members)]


def _awaited(play: ArmiesPlay, fight: Fight) -> list[Survivor]:
    """Those who have yet to act, to answer a blow or to keep a roll."""
    rolls = [each for each in play.state.rolls.values() if each.waiting]
    here = [e for e in rolls if e.channel_id == fight.channel_id]
    struck = [e for e in play.state.blows.values() if e.channel_id == fight.channel_id]
    owing = {each.survivor_id for each in here} | {each.survivor_id for each in struck}
    return [e for e in scenes.awake(play) if e.id in owing or e.id not in fight.acted]
