from random import Random

import pytest
from pydantic import ValidationError

from rules.core.refusal import Barred, Refusal
from rules.games.squad.combat import attacks, battles, turning, turns, zombie_turns
from rules.games.squad.game import ZOMBIE_SQUAD
from rules.games.squad.heroes import moves, npcs
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model import order
from rules.games.squad.model.book import BOOK, POWERS
from tests.support.games.squad import Squad, stuff

HEADSHOTS = {"headshots": "on"}


@pytest.mark.parametrize(
    ("kind", "number", "hp", "move", "dice"),
    [
        ("Severely", 2, 6, 2, [4, 6]),
        ("Small", 2, 4, 3, [4, 4]),
        ("Typical", 4, 10, 3, [6, 6]),
        ("Medium", 4, 7, 5, [6, 6]),
        ("Tough", 6, 15, 4, [8, 8]),
        ("Large", 6, 18, 6, [8, 8]),
        ("Unique", 8, 20, 5, [8, 10]),
    ],
)
def test_the_seven_stat_blocks(kind, number, hp, move, dice):
    game = Squad()
    game.fight(kind, 8)
    [zombie] = game.battle.zombies.values()
    assert (zombie.hp, npcs.move(zombie)) == (hp, move)
    assert not game.attack(number - 1).check.passed
    game.go_on(4, 1, *([] if kind == "Large" else [1]))
    assert game.sides[:2] == dice
    game.attack(number, 3)
    assert zombie.hp == hp - 3
    game.go_on(3)
    assert game.sheet.hp == 13


def test_a_charge_opens_and_does_not_infect():
    game = Squad()
    game.fight("Large", 1)
    game.go_on(4, 8)
    assert (game.sheet.hp, game.state.victims) == (6, {})
    game.attack(1)
    game.go_on(4, 2, 1, 3)
    assert (game.sides, game.countdown) == ([8, 6, 8, 8], 4)


def test_the_books_head_shot_is_a_d6_for_a_d8():
    game = Squad(HEADSHOTS)
    game.fight("Typical", 8)
    assert game.attack(4, headshot=True).destroyed
    assert (game.sides, game.sheet.xp, game.state.battles) == ([6], 10, {})


@pytest.mark.parametrize(
    ("rules", "kind", "words"), [({}, "Typical", "are off"), (HEADSHOTS, "Unique", "can't reach 8")]
)
def test_head_shots_that_are_barred(rules, kind, words):
    game = Squad(rules)
    game.fight(kind, 8)
    with pytest.raises(Barred, match=words):
        game.attack(headshot=True)


@pytest.mark.parametrize(("weapon", "die"), [(None, 10), ("knife", 6), ("a brick", 4)])
def test_a_weapons_die(weapon, die):
    game = Squad(stuff=[stuff("weapon", 6, "Knife"), stuff("weapon", 10), stuff("armour", 12)])
    game.fight("Typical", 8)
    game.attack(4, 1, weapon_name=weapon)
    assert game.sides == [8, die]


def test_survivors_win_ties_and_one_press_rolls_the_zombies_between_them():
    game = Squad()
    game.add("Bo")
    game.fight("Typical", 4, 3, count=3)
    game.fight("Small")
    game.attack(1)
    lunges = game.go_on(1, 1, 1)[0].lunges
    assert [each.prey for each in lunges] == ["Ada", "Bo", "Ada"]
    with pytest.raises(Barred, match="Bo is next"):
        game.attack()


def test_removing_a_fighter_skips_nobody():
    game = Squad()
    game.add("Bo"), game.add("Cy")
    game.fight("Typical", 8, 7, 6)
    game.attack(1)
    game.do(battles.remove, "Ada")
    assert order.survivor_up(game.play(), game.battle).name == "Bo"


@pytest.mark.parametrize(("options", "die"), [({"surprise": True}, 8), ({"powers": "digging"}, 6)])
def test_surprise_costs_the_first_round(options, die):
    game = Squad()
    game.fight("Typical", 3, 8, **options)
    assert game.sides == [die, 8]
    game.go_on(1)
    assert (game.battle.round, order.survivor_up(game.play(), game.battle)) == (2, game.ada)


def test_a_fast_zombie_grips_a_die_higher():
    game = Squad()
    game.fight("Typical", 1, powers="fast")
    game.go_on(1)
    assert game.sides == [8]


def test_severed_parts_fight_on():
    game = Squad(HEADSHOTS)
    game.fight("Typical", 8, powers="independent")
    game.attack(4, 4)
    assert game.zombies == {"Typical zombie": 6, "Severed limb": 4}
    game.go_on(1, 4, 2)
    assert (game.sheet.hp, game.sheet.bitten) == (12, False)
    game.attack(4, headshot=True)
    assert game.zombies == {"Severed limb": 4, "Severed head": 4}


@pytest.mark.parametrize(
    ("weapon", "destroyed"),
    [
        ("Fire axe", False),
        ("Torch", True),
        ("a cup of fire", True),
        ("Fire", True),
        ("fire extinguisher", False),
    ],
)
@pytest.mark.parametrize("for_all", [True, False])
def test_only_fire_kills(weapon, destroyed, for_all):
    game = Squad(
        stuff=[
            stuff("weapon", 4, "Fire axe"),
            stuff("weapon", 4, "Torch", "Fire"),
            stuff("weapon", 4, "Fire"),
        ]
    )
    game.do(npcs.set_weakness, "fire" if for_all else "salt")
    game.fight("Small", 8, killed_by=None if for_all else "fire")
    blow = game.attack(2, 4, weapon_name=weapon)
    assert (blow.destroyed, blow.undying) == (destroyed, not destroyed)


def test_split_xp_loses_nothing():
    game = Squad({"xp": "split", **HEADSHOTS})
    party = [game.ada, game.add("Bo"), game.add("Cy")]
    game.fight("Typical", 8, 1, 1)
    game.attack(6, headshot=True)
    assert [each.sheet.xp for each in party] == [4, 3, 3]


def test_a_fight_has_a_limit():
    game = Squad()
    game.fight("Typical", 8, count=25)
    with pytest.raises(Refusal, match="25 zombies"):
        game.fight("Typical")


@pytest.mark.parametrize("seed", range(30))
def test_any_fight_ends_and_always_loads_again(seed):
    rng, game = Random(seed), Squad(stuff=[stuff("weapon", 10), stuff("armour", 6)])
    game.add("Bo", survival=4), game.add("Cy", survival=12)
    play = game.play(rng)
    powers = ", ".join(rng.sample(POWERS, 2))
    npc = npcs.muster(play, rng.choice(list(BOOK.zombies)), powers, None)
    place = {"in_water": rng.random() < 0.2, "distance": rng.choice([0, 0, 9])}
    battles.fight(play, npc, rng.randint(1, 5), surprise=None, **place)
    ways = {
        Move.ATTACK: attacks.attack,
        Move.OPENING: turns.make_an_opening,
        Move.FALL_BACK: turns.fall_back,
        Move.RUN: turns.run,
    }
    for _ in range(1000):
        if not game.state.battles:
            break
        assert order.up(play, game.battle)
        if due := [key for key, each in game.state.victims.items() if each.rounds == 0]:
            turning.turn(play, game.campaign.characters[due[0]])
        elif survivor := order.survivor_up(play, game.battle):
            offered = [move for move in moves.open_to(play, survivor) if move in ways]
            assert {Move.ATTACK, Move.OPENING} & set(offered)
            ways[offered[0] if rng.random() < 0.7 else rng.choice(offered)](
                play, game.battle, survivor
            )
        else:
            zombie_turns.go_on(play, game.battle)
        document = game.campaign.model_dump(mode="json")
        assert ZOMBIE_SQUAD.read_campaign(document).model_dump(mode="json") == document
    assert not game.state.battles


@pytest.mark.parametrize("bend", [{"channel_id": 2}, {"id": "a:b"}, {"round": -1}])
def test_a_bent_fight_does_not_load(bend):
    game = Squad()
    game.fight("Typical", 8)
    document = game.campaign.model_dump(mode="json")
    document["state"]["battles"]["1"].update(bend)
    with pytest.raises(ValidationError):
        ZOMBIE_SQUAD.read_campaign(document)
