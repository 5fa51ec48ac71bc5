"""All that waits for someone in a campaign of Unknown Armies."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.play import Wait
from rules.games.armies import reactions
from rules.games.armies.combat import strikes
from rules.games.armies.model import order, scenes
from rules.games.armies.model.state import ArmiesPlay, Fight, Group, Horde
from rules.games.armies.rolls import groups


def waits(play: ArmiesPlay) -> list[Wait]:
    """What holds up the most comes first: a blow may wait on a roll, and a fight on a blow."""
    state = play.state
    rolls = [
        _one(play, "a roll to keep", f"state/rolls/{key}", each.channel_id, each.survivor_id)
        for key, each in state.rolls.items()
        if each.waiting
    ]
    blows = [
        _one(play, "a blow", f"state/blows/{key}", each.channel_id, each.survivor_id)
        for key, each in state.blows.items()
    ]
    shared = [_group(play, each) for each in state.groups.values() if groups.awaited(each)]
    held_up = {each.channel_id for each in [*rolls, *blows]}
    turns = (_fight(play, each) for each in state.fights.values())
    fights = [each for each in turns if each.characters or each.channel_id not in held_up]
    return [*rolls, *blows, *shared, *fights, *(_horde(play, e) for e in state.hordes.values())]


def _one(play: ArmiesPlay, what: str, subject: str, scene: int, survivor_id: str) -> Wait:
    """A GM answers for one who is off stage."""
    return Wait(what, subject, scene, [e for e in characters.on_stage(play) if e.id == survivor_id])


def _group(play: ArmiesPlay, group: Group) -> Wait:
    test = f"{group.meter} stress" if group.meter else f"{group.tests[0]} roll"
    late = [characters.by_id(play, key) for key in groups.awaited(group)]
    what = "the flight" if group.flight else f"the {test}"
    return Wait(what, f"state/groups/{group.id}", group.channel_id, late)


def _fight(play: ArmiesPlay, fight: Fight) -> Wait:
    up, scene = order.survivor_up(play, fight), fight.channel_id
    go_on = _go_on if scenes.awake(play.at(scene)) else None
    return Wait("the fight", f"state/fights/{scene}", scene, [up] if up else [], go_on)


def _go_on(play: ArmiesPlay) -> list[Event]:
    """The foes' turns and the round's end, until a survivor has something to answer."""
    events: list[Event] = []
    while (fight := play.state.fights.get(play.channel_id)) and scenes.awake(play):
        struck = any(each.channel_id == play.channel_id for each in play.state.blows.values())
        if struck or order.survivor_up(play, fight):
            break
        if order.foes_up(play, fight):
            events += strikes.foes_turn(play, fight, None)
        else:
            events += reactions.end_round(play, fight)
    return events


def _horde(play: ArmiesPlay, horde: Horde) -> Wait:
    scene, done = horde.channel_id, {*horde.acted, *horde.clear}
    late = [each for each in scenes.awake(play.at(scene)) if each.id not in done]
    return Wait("the horde", f"state/hordes/{scene}", scene, late)
