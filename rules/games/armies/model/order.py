"""A fight's order of turns. Everyone in its scene is in it."""

from rules.campaigns import whereabouts
from rules.games.armies.model.state import ArmiesPlay, Fight, Foe, Survivor


def initiative(fight: Fight, fighter: Survivor | Foe) -> tuple[bool, int]:
    """Whether it counts as a success, and its number."""
    if isinstance(fighter, Foe):
        return True, fighter.speed // 2
    if gambled := fight.gambles.get(fighter.id):
        return gambled.passed, gambled.face
    skill = fighter.sheet.skill("Initiative")
    return True, skill.rating if skill else 0


def fighters(play: ArmiesPlay, fight: Fight) -> list[Survivor | Foe]:
    # The sort is stable, so survivors win ties.
    here = whereabouts.here(play.at(fight.channel_id))
    everyone: list[Survivor | Foe] = [*here, *fight.foes.values()]
    return sorted(everyone, key=lambda each: initiative(fight, each), reverse=True)


def survivor_up(play: ArmiesPlay, fight: Fight) -> Survivor | None:
    first = next(iter(_still_to_act(play, fight)), None)
    return None if isinstance(first, Foe) else first


def foes_up(play: ArmiesPlay, fight: Fight) -> list[Foe]:
    """Every foe before the next survivor."""
    foes = []
    for each in _still_to_act(play, fight):
        if not isinstance(each, Foe):
            break
        foes.append(each)
    return foes


def up(play: ArmiesPlay, fight: Fight) -> list[str]:
    """The ids of those whose turn it is. There are none at a round's end."""
    survivor = survivor_up(play, fight)
    return [survivor.id] if survivor else [each.id for each in foes_up(play, fight)]


def _still_to_act(play: ArmiesPlay, fight: Fight) -> list[Survivor | Foe]:
    waiting = (each for each in fighters(play, fight) if each.id not in fight.acted)
    return [each for each in waiting if isinstance(each, Foe) or each.sheet.awake]
