"""Whom a fight by post reminds."""

from rules.games.armies.model import order, scenes
from rules.games.armies.model.state import ArmiesPlay, Survivor


def awaited_here(play: ArmiesPlay) -> list[Survivor] | None:
    """Whoever is next, and those who have yet to answer a blow or to keep a roll."""
    fight = play.state.fights.get(play.channel_id)
    if fight is None:
        return None
    rolls = [each for each in play.state.rolls.values() if each.waiting]
    here = [e for e in rolls if e.channel_id == fight.channel_id]
    struck = [e for e in play.state.blows.values() if e.channel_id == fight.channel_id]
    owing = {each.survivor_id for each in here} | {each.survivor_id for each in struck}
    owing |= set(order.up(play, fight))
    return [each for each in scenes.awake(play) if each.id in owing]
