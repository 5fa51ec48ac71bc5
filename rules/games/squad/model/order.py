"""Whose turn it is."""

from rules.campaigns import characters
from rules.games.squad.model.state import Battle, Fighter, SquadPlay, Survivor, Zombie


def present(play: SquadPlay, battle: Battle) -> list[Survivor]:
    """The living, awake or not."""
    return [each for each in characters.on_stage(play) if each.id in battle.fighters]


def everyone(battle: Battle) -> list[Fighter | Zombie]:
    # The sort is stable, so survivors win ties.
    found: list[Fighter | Zombie] = [*battle.fighters.values(), *battle.zombies.values()]
    return sorted(
        found,
        key=lambda each: -(each.class_number if isinstance(each, Zombie) else each.initiative),
    )


def up(play: SquadPlay, battle: Battle) -> list[Fighter | Zombie]:
    """The survivor whose turn it is, or every zombie before the next. Empty at a round's end."""
    awake = {each.id for each in present(play, battle) if each.sheet.condition == "up"}
    zombies: list[Fighter | Zombie] = []
    for each in (each for each in everyone(battle) if not each.acted):
        if isinstance(each, Zombie):
            zombies.append(each)
        elif each.id in awake and not each.stunned:
            return zombies or [each]
    return zombies


def survivor_up(play: SquadPlay, battle: Battle) -> Survivor | None:
    fighters = (each for each in up(play, battle) if isinstance(each, Fighter))
    return next((characters.by_id(play, each.id) for each in fighters), None)
