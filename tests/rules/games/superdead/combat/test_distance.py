"""Feet on one line: closing in, backing away, and what each range allows."""

import pytest

from rules.games.superdead.combat import hordes, lone_attacks, orders
from rules.games.superdead.combat.battlefield import arrivals
from rules.games.superdead.combat.battlefield.events import Attacked, Became, Tried, Walked
from rules.games.superdead.combat.lone_attacks import Wish
from rules.games.superdead.heroes.powers import PowerUsed
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.ranges import band_at
from tests.support.games.fights import Brawl
from tests.support.play import GM, kit

MISS = [1, 1, 1]


@pytest.mark.parametrize(
    ("feet", "band"),
    [(30, "immediate"), (31, "close"), (300, "close"), (301, "near"), (999, "near"), (1000, "far")],
)
def test_the_bands(feet, band):
    assert band_at(feet) == band


def test_a_hero_who_holds_gets_one_shooting_phase_at_shamblers():
    game = Brawl("3 shamblers").resolve()
    assert (game.feet(), game.fight.phase) == (60, "shooting")
    game.resolve(*MISS).resolve()
    assert (game.fight.round, game.feet(), game.fight.phase) == (2, 30, "melee")


def test_backing_away_keeps_the_distance_and_the_shot():
    game = Brawl("3 shamblers")
    for _ in range(3):
        game.set("Volt", "move", "withdraw").resolve()
        assert (game.feet(), game.fight.phase) == (90, "shooting")
        game.resolve(*MISS)


def test_a_sprint_gains_70_feet_a_round_and_escapes_past_300():
    game = Brawl("3 shamblers")
    for feet in (160, 230, 300):
        assert game.set("Volt", "move", "sprint").resolve().feet() == feet
        game.resolve(*MISS)
    game.set("Volt", "move", "sprint").resolve()
    assert [each.state for each in game.happened(Became)] == ["escaped"]
    assert (game.fight.heroes, game.fight.phase) == ({}, "over")


def test_a_cricket_is_on_them_at_once():
    game = Brawl("cricket").resolve()
    assert (game.fight.round, game.feet(), game.fight.phase) == (1, 30, "melee")


@pytest.mark.parametrize(("gear", "feet"), [([], 300), (["Sniper Rifle"], 870)])
def test_rounds_of_nothing_but_walking_pass_in_one_press_and_take_their_time(gear, feet):
    game = Brawl("3 shamblers", 900, gear=kit(*gear))
    began = game.state.time
    game.resolve()
    rounds = (900 - feet) // 30
    assert (game.feet(), game.fight.round, game.fight.phase) == (feet, rounds, "shooting")
    assert game.state.time - began == rounds - 1
    assert [each.rounds for each in game.happened(Walked)] == [rounds] * (rounds > 1)


def test_split_damage_is_rolled_at_the_hardest_range_and_cover():
    game = Brawl("2 scientists").set("Scientist B", "cover", "2").set("Scientist B", "feet", "500")
    game.do(
        lone_attacks.attack, Wish("Scientist A, Scientist B", now=True), "Volt", dice=MISS, by=GM
    )
    [attack] = game.happened(Attacked)
    sources = {each.name: each.modifier for each in attack.used.difficulty.sources}
    assert sources == {"out of range": 2, "cover": 2}


@pytest.mark.parametrize(("dice", "left"), [([6, 6, 1, 4, 5], 5), ([6, 1, 1, 4, 5], 6)])
def test_a_precise_power_finds_one_head_for_each_hit(dice, left):
    game = Brawl("7 shamblers")
    game.sheet.powers[0].attack = "precise ranged"
    game.set("Volt", "spread", "kills").resolve()
    game.resolve(*(die + 2 if die == 6 else die for die in dice))
    assert game.foe.count == left


def test_lightning_shared_among_seven_kills_one():
    game = Brawl("7 shamblers").set("Volt", "spread", "kills").resolve()
    assert game.resolve(6, 1, 1, 7, 8).foe.count == 6


@pytest.mark.parametrize("move", ["run", "sprint", "withdraw"])
def test_any_way_of_leaving_a_horde_gets_its_save(move):
    game = Brawl("30 shamblers", powers={"Strength": 1}, dice=[1])
    game.set("Volt", "move", move).resolve(1)
    assert [each.purpose for each in game.happened(Tried)] == ["run"]
    assert game.band() == "near"


def test_staying_against_a_horde_rolls_the_power():
    game = Brawl("30 shamblers", "near", dice=[1])
    game.do(orders.declare, game.fight, game.fight.serial, "hold")
    game.resolve(6, 6, 6, 1)
    assert [each.roll.total for each in game.happened(PowerUsed)] == [6]


def test_outrunning_a_horde_does_not_shake_off_crickets():
    game = Brawl("30 shamblers, 2 crickets", "far", dice=[1]).set("Crickets", "range", "immediate")
    game.resolve(1)
    assert (list(game.fight.heroes), game.fight.phase) == (["volt"], "melee")


def test_a_horde_that_has_just_arrived_can_be_crushed():
    game = Brawl("scientist")
    game.do(arrivals.arrive, [90], dice=[1])
    crushed = game.do(hordes.crush, "car", None, dice=[5], by=GM)[-3]
    assert [each.count for each in game.state.arrivals.values()] == [90 - crushed.killed]
    assert crushed.killed


def test_a_group_raised_past_twenty_costs_stress_once():
    game = Brawl("19 shamblers")
    for count, dice in [("20", [1]), ("40", [])]:
        game.do(orders.adjust, game.fight, game.foe, "count", [count], dice=dice, by=GM)
        assert game.sheet.stress == 1


def test_a_fight_stored_in_bands_keeps_everyone_at_their_range():
    zombies = {"id": "z", "name": "Shamblers", "kind": "shambler", "count": 3, "wounds": 0}
    stored = {
        "id": "f",
        "channel_id": 1,
        "heroes": {key: {"id": key} for key in "abc"},
        "foes": {"z": {**zombies, "band": "close", "ranges": {"a": "immediate", "c": "far"}}},
    }
    fight = Fight.model_validate(stored)
    assert [fight.foes["z"].at - hero.at for hero in fight.heroes.values()] == [15, 90, 1200]
