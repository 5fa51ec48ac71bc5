"""What a GM would say over a fight's board: the odds, and what getting out costs."""

from collections.abc import Iterator

from rules.core.events import Event
from rules.games.superdead.combat import showdowns
from rules.games.superdead.combat.battlefield import positions, waiting
from rules.games.superdead.combat.battlefield.board import Board, Report
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import duels
from rules.games.superdead.director.acts import battles
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.acts.telling import Narrated, Taught
from rules.games.superdead.director.scenes import interruptions
from rules.games.superdead.harm.death import Ended
from rules.games.superdead.heroes import odds
from rules.games.superdead.model.fight import Fighter
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.story import Battle


def with_the_board_last(play: SuperPlay, events: list[Event]) -> list[Event]:
    """Under all that has just been told, unless a result card has the next press."""
    fight, battle = battles.under_way(play), story(play).battle
    if not (fight and battle):
        return events
    deciding = waiting.deciding(play, fight)
    battle.advice = [] if deciding or battle.stalled else [*_advice(Ground(play, fight), battle)]
    reports = [each.subject or "" for each in events if isinstance(each, Report)]
    news = any(isinstance(each, Narrated | Taught | Ended) for each in events)
    news = news or any(subject != battle.reported for subject in reports[-1:])
    battle.reported = reports[-1] if reports else battle.reported
    boards = [each for each in events if isinstance(each, Board)]
    for board in boards:
        board.advice = battle.advice
        board.quiet &= bool(not news or deciding or battle.stalled)
    if deciding or battle.stalled:
        return events
    return [*(each for each in events if not isinstance(each, Board)), *boards]


def _advice(ground: Ground, battle: Battle) -> Iterator[str]:
    if showdown := ground.fight.showdown:
        acting = [each for each in ground.played if each.id == showdown.turn]
        for fighter in acting:
            yield from _on_a_turn(ground, fighter)
        if not acting:
            yield "👇 Pick who goes next. A friend may fail, and so may the foe."
    elif ground.fight.phase == "movement" and ground.hordes:
        yield from (_on_the_run(ground, each, battle) for each in ground.heroes)
    elif ground.fight.phase == "movement":
        price = "the story ends" if battle.lost else interruptions.price_of_flight(ground.play)
        yield f"🏃 If you all run for it: {price}."


def _on_a_turn(ground: Ground, fighter: Fighter) -> Iterator[str]:
    play = ground.play
    hero, power = positions.body(play, fighter), duels.power_for(play, fighter)

    def chance(target: int) -> str:
        count, sides, needs = showdowns.terms(play, hero, power, target)
        return f"{1 - ((needs - 1) / sides) ** count:.0%}, for a {needs} or more on {count}d{sides}"

    yield (
        f"🎲 Act: {chance(showdowns.TO_ACT)}. Fail, and you roll the stakes: "
        f"each die under {showdowns.TO_ACT} is a wound."
    )
    cost = "The others face it without you" if ground.heroes[1:] else "The story ends, and you lose"
    yield f"🏃 Flee: {chance(showdowns.TO_FLEE)}, or else a wound. {cost}."


def _on_the_run(ground: Ground, fighter: Fighter, battle: Battle) -> str:
    hero = positions.body(ground.play, fighter)
    passes = odds.chance_to_pass(ground.play, hero, "athletics", None, [])
    line = f"🏃 {hero.name}: {passes:.0%} to pull ahead, {(1 - passes) ** 2:.0%} to lose ground."
    if all(positions.distance(each, fighter) in ("near", "far") for each in ground.hordes):
        return line
    fate = "be devoured" if hero.id in battle.warned else "be caught. You can tear free only once"
    return f"{line} To lose any now is to {fate}."
