"""What gets settled when a round, a fight or a scene ends, and after any action."""

from rules.campaigns import characters
from rules.core.events import Event, TakenBack
from rules.games.armies.combat import blows, fights
from rules.games.armies.heroes import relationships
from rules.games.armies.model.state import ArmiesPlay, Fight
from rules.games.armies.rolls import groups, rolls
from rules.games.armies.world import sieges


def end_round(play: ArmiesPlay, fight: Fight) -> list[Event]:
    settled = _settle(play)  # which may fell the last foe
    going = fight.channel_id in play.state.fights
    return [*settled, *(fights.next_round(play, fight) if going else [])]


def end_fight(play: ArmiesPlay, fight: Fight) -> list[Event]:
    scene = play.at(fight.channel_id)
    return [*_settle(scene), *fights.end_scene(scene)]


def end_scene(play: ArmiesPlay) -> list[Event]:
    left_over = (
        [] if play.channel_id in play.state.hordes else blows.land_waiting(play, by_horde=True)
    )
    return [*left_over, *_settle(play), *fights.end_scene(play)]


def react(play: ArmiesPlay) -> list[Event]:
    relationships.follow_renamings(play)
    # Undo can take back a survivor whom a horde's clock has struck since.
    lost = [k for k, e in play.state.blows.items() if e.survivor_id not in play.campaign.characters]
    for key in lost:
        del play.state.blows[key]
    moot = [
        blows.close(play, blow, "landed")
        for blow in list(play.state.blows.values())
        if not characters.by_id(play, blow.survivor_id).sheet.alive
    ]
    gone = [TakenBack(subject=f"state/blows/{key}") for key in lost]
    return [*gone, *moot, *groups.tidy(play), *sieges.react(play)]


def _settle(play: ArmiesPlay) -> list[Event]:
    return [*rolls.keep_waiting(play), *blows.land_waiting(play, by_horde=False)]
