"""Every state that a survivor can be in, against every way to act."""

from random import Random

import pytest

from rules.core.refusal import Barred, Refusal
from rules.games.squad.combat import attacks, battles, board, turns
from rules.games.squad.game import ZOMBIE_SQUAD
from rules.games.squad.heroes import advancement, moves, survivors
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model.book import BOOK, POWERS
from rules.games.squad.model.ladder import LADDER
from rules.games.squad.model.state import MAX_OPENINGS
from rules.games.squad.rolls import tasks
from rules.games.squad.world import vehicles
from tests.support.games.squad import Squad, stuff


def on_the_board(rule):
    return lambda play, ada: rule(play, board.here(play), ada)


WAYS = {
    Move.TASK: lambda play, ada: tasks.task(play, ada, "health", "easy", 0),
    Move.ATTACK: on_the_board(attacks.attack),
    Move.OPENING: on_the_board(turns.make_an_opening),
    Move.FALL_BACK: on_the_board(turns.fall_back),
    Move.RUN: on_the_board(turns.run),
    Move.PASS: on_the_board(turns.pass_turn),
    Move.TREAT: lambda play, ada: turns.treat(play, ada, ada, None),
    Move.JOIN: battles.join,
    Move.RIDE: lambda play, ada: vehicles.ride(play, ada, "Jeep"),
    Move.DRIVE: lambda play, ada: vehicles.drive(play, ada, "easy", 0),
    Move.TAKE: lambda play, ada: survivors.take(play, ada, "Rope", "other", 4, None),
    Move.DROP: lambda play, ada: survivors.drop(play, ada, "Medicine"),
    Move.RAISE: lambda play, ada: advancement.raise_die(play, ada, "persona"),
}


def move_the_fight(game):
    game.state.battles = {2: game.battle.model_copy(update={"channel_id": 2})}


STEPS = {
    "fight": lambda game: game.fight("Typical", 4, 4),
    "tough": lambda game: game.fight("Tough", 4, 4) and game.go_on(1),
    "late": lambda game: game.fight("Typical", 1, 4),
    "small": lambda game: setattr(game.sheet, "survival", 4),
    "hunted": lambda game: setattr(*game.battle.zombies.values(), "prey_id", "ada"),
    "opened": lambda game: setattr(game.battle, "openings", MAX_OPENINGS),
    "acted": lambda game: game.do(turns.pass_turn, game.battle, game.ada),
    "surprised": lambda game: setattr(game.battle.fighters["ada"], "surprised", True),
    "retching": lambda game: setattr(game.battle.fighters["ada"], "retching", True),
    "fled": lambda game: game.do(turns.run, game.battle, game.ada),
    "elsewhere": move_the_fight,
    "aboard": lambda game: game.do(vehicles.ride, game.ada, "Sedan"),
    "wrecked": lambda game: game.do(vehicles.save, "Sedan", None, {"protection": 4}, 8),
    "cold": lambda game: game.sheet.set_hp(0),
    "dead": lambda game: game.sheet.set_hp(-8),
    "turned": lambda game: setattr(game.sheet, "turned", True),
    "away": lambda game: setattr(game.ada, "away", True),
}
PACKING = {Move.TAKE, Move.DROP, Move.RAISE}
AWAKE = {*PACKING, Move.TASK, Move.RIDE}
TURN = {Move.ATTACK, Move.OPENING, Move.RUN, Move.PASS, Move.TREAT}
# What is allowed, and what a GM may allow. The rest is refused.
STATES = {
    "": ({*AWAKE, Move.TREAT}, set()),
    "aboard": ({*AWAKE, Move.TREAT, Move.DRIVE}, set()),
    "aboard wrecked": ({*AWAKE, Move.TREAT}, {Move.DRIVE}),
    "fight": (AWAKE | TURN, set()),
    "fight hunted": ({*AWAKE, *TURN, Move.FALL_BACK}, set()),
    "fight opened": (AWAKE | TURN - {Move.OPENING}, set()),
    "small tough": ({*AWAKE, *TURN} - {Move.ATTACK}, {Move.ATTACK}),
    "small tough opened": (AWAKE | TURN - {Move.OPENING}, set()),
    "late": (AWAKE, TURN),
    "fight acted": (AWAKE, TURN),
    "fight surprised": (AWAKE, TURN),
    "fight retching": (AWAKE, TURN),
    "fight fled": ({*AWAKE, Move.TREAT, Move.JOIN}, set()),
    "fight elsewhere": ({*PACKING, Move.TASK}, set()),
    "cold": (PACKING, {Move.TASK, Move.RIDE, Move.TREAT}),
    "fight cold": (PACKING, {*TURN, Move.TASK, Move.RIDE}),
    "away": (PACKING, {Move.TASK, Move.RIDE, Move.TREAT}),
    "fight dead": ({Move.DROP}, set()),
    "turned": ({Move.DROP}, set()),
}


def squad_in(state):
    """Ada is hurt and has medicine, Bo is with her, and two vehicles stand by."""
    game = Squad(damage=1, xp=300, stuff=[stuff("medicine", 6)])
    game.add("Bo")
    for name in ("Sedan", "Jeep"):
        game.do(vehicles.save, name, None, {}, 0)
    for step in state.split():
        STEPS[step](game)
    ZOMBIE_SQUAD.react(game.play())
    return game


def verdict(state, move):
    game = squad_in(state)
    try:
        WAYS[move](game.play(Random(1)), game.ada)
    except Barred:
        return "barred"
    except Refusal:
        return "refused"
    return "allowed"


@pytest.mark.parametrize("state", STATES)
def test_every_state_against_every_way_to_act(state):
    allowed, barred = STATES[state]
    assert {move: verdict(state, move) for move in Move} == {
        move: "allowed" if move in allowed else "barred" if move in barred else "refused"
        for move in Move
    }
    game = squad_in(state)
    assert set(moves.open_to(game.play(), game.ada)) == allowed


@pytest.mark.parametrize("kind", BOOK.zombies)
@pytest.mark.parametrize("die", LADDER)
def test_any_die_can_come_to_hit_any_zombie_and_can_get_away_from_it(kind, die):
    game = Squad(survival=die, health=die)
    game.fight(kind, 1, powers=", ".join(POWERS), surprise=False)
    [zombie] = game.battle.zombies.values()
    zombie.powers.remove("disgusting odour")
    game.go_on(1)
    while Move.ATTACK not in moves.open_to(game.play(), game.ada):
        game.do(turns.make_an_opening, game.battle, game.ada)
        game.go_on(1)
    assert game.attack(zombie.class_number, 1).check.passed
    game.go_on(1)
    assert isinstance(game.do(turns.run, game.battle, game.ada, dice=[die])[0], turns.Escaped)
