"""All that waits for someone in a campaign of Super Dead."""

from functools import partial

from rules.campaigns import characters
from rules.core.play import Wait
from rules.games.superdead.combat.battlefield import positions, waiting
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import phases
from rules.games.superdead.director import pacing
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.group_saves import ROLLS
from rules.games.superdead.world import rest


def waits(play: SuperPlay) -> list[Wait]:
    fights = [_for_a_fight(play.at(scene), each) for scene, each in play.state.fights.items()]
    hits = [
        Wait("a hit", f"state/hits/{key}", hit.channel_id, [characters.by_id(play, hit.hero_id)])
        for key, hit in play.state.hits.items()
        if not hit.in_fight
    ]
    rests = [
        Wait("the rest", f"state/rests/{key}", each.channel_id, rest.undecided(play, each))
        for key, each in play.state.rests.items()
    ]
    rolls = ROLLS.pending(play, lambda group: f"the {group.skill or group.attribute} roll")
    return [*hits, *fights, *rolls, *rests, *pacing.waits(play)]


def _for_a_fight(play: SuperPlay, fight: Fight) -> Wait:
    late = [positions.body(play, each) for each in waiting.awaited(Ground(play, fight))]
    declaring = not (fight.resolving or fight.showdown or fight.phase == "over")
    return Wait(
        "the fight",
        f"state/fights/{fight.channel_id}",
        fight.channel_id,
        late,
        go_on=partial(phases.resolve, fight=fight) if declaring else None,
    )
