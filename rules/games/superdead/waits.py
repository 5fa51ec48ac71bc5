"""All that waits for someone in a campaign of Super Dead."""

from rules.campaigns import characters
from rules.core.play import Wait
from rules.games.superdead.combat.battlefield.waiting import awaited_here
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.group_saves import ROLLS
from rules.games.superdead.world import rest


def waits(play: SuperPlay) -> list[Wait]:
    fights = [
        Wait("the fight", f"state/fights/{scene}", scene, awaited_here(play.at(scene)) or [])
        for scene in play.state.fights
    ]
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
    return [*hits, *fights, *rolls, *rests]
