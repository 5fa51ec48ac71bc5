from datetime import timedelta

import pytest

from rules.campaigns.gm import edit_npc
from rules.games.superdead.combat import decisions, hordes, muster, showdowns
from rules.games.superdead.combat.battlefield.events import Attacked, Contested, Dodged
from rules.games.superdead.combat.battlefield.noise import make_noise
from rules.games.superdead.combat.battlefield.weapons import Arm
from rules.games.superdead.model.ranges import USUAL_FEET, band_at
from tests.support.games.fights import Brawl
from tests.support.play import GM, Game, kit

MISS = [1, 1, 1]


@pytest.mark.parametrize(
    ("weapon", "aim", "die", "killed"),
    [
        ("Knife", "head", [2], True),
        ("Knife", "head", [1], False),
        ("Knife", "body", [10, 9], False),
        ("Sledge", "body", [9], True),
        ("Sledge", "body", [8], False),
        ("Handgun", "body", [9, 9], False),
    ],
)
def test_what_it_takes_to_kill(weapon, aim, die, killed):
    brawl = Brawl("zombie", "immediate", gear=kit(weapon)).set("Volt", "aim", aim)
    brawl.set("Volt", "with", weapon).resolve().fight.heroes["volt"].order.stepwise = True
    assert brawl.resolve(1, *die).foe.standing is not killed


def test_a_chainsaw_to_the_body_counts_as_elemental():
    assert Arm(item=kit("Chainsaw")[0]).kills_by("body") == "elemental"


@pytest.mark.parametrize(("tally", "left"), [("single_hit", 2), ("phase", 1)])
def test_damage_adds_up_only_under_the_house_rule_and_never_spills(tally, left):
    brawl = Brawl("2 zombies", "immediate", {"zombie_tally": tally}).resolve()
    hits = [9, 9, 9]
    brawl.resolve(*hits, 6, 1, *hits, 5, 3, *hits, 5, 6)
    assert brawl.foe.count == left


@pytest.mark.parametrize(("spread", "killed"), [("one", 1), ("kills", 2), ("all", 0)])
def test_a_power_can_be_split_among_zombies(spread, killed):
    brawl = Brawl("5 zombies", "far").set("Volt", "spread", spread).resolve()
    assert brawl.resolve(9, 9, 9, 10, 10, 9, 1).foe.count == 5 - killed


def test_crickets_bite_after_every_exchange_and_are_easy_to_hit_after_a_rush():
    brawl = Brawl("cricket", gear=kit("Axe"), skills=["fighting"]).resolve().resolve(10)
    assert brawl.happened(Attacked)[0].saved.save.modifier == 0
    for dice in ([1, 10], [1, 10], [1]):
        brawl.do(decisions.dodge, brawl.fight, dice=dice)
    assert (len(brawl.happened(Dodged)), brawl.fight.round) == (3, 2)


def test_a_popper_bursts_past_armour():
    brawl = Brawl("popper", "immediate", gear=kit("Knife", "Riot Gear")).resolve().resolve(1, 1, 1)
    assert not brawl.foe.standing
    brawl.do(decisions.dodge, brawl.fight, dice=[5, 9])
    assert len(brawl.state.infections) == 1


@pytest.mark.parametrize(
    ("house_rules", "dice", "bitten"),
    [
        ({"armor_stops_bites": "no"}, [5], False),
        ({"armor_stops_bites": "no"}, [6, 9], True),
        ({"armor_stops_bites": "yes"}, [6, 2], False),
        ({"bite_roll": "zombie", "armor_stops_bites": "no"}, [5], False),
        ({"bite_roll": "zombie", "armor_stops_bites": "no"}, [4, 9], True),
    ],
)
def test_who_rolls_a_bite_and_whether_armour_stops_it(house_rules, dice, bitten):
    brawl = Brawl("zombie", "immediate", house_rules, gear=kit("Makeshift Armor")).resolve()
    if "bite_roll" in house_rules:
        brawl.resolve(*MISS * 3, *dice)
    else:
        brawl.resolve(*MISS * 3).do(decisions.dodge, brawl.fight, dice=dice)
    assert (bool(brawl.state.infections), brawl.sheet.wounds) == (bitten, 0)


@pytest.mark.parametrize(
    ("kind", "move", "band"),
    [
        ("shambler", "Withdraw", "immediate"),
        ("shambler", "sprint", "close"),
        ("cricket", "sprint", "immediate"),
    ],
)
def test_only_a_sprint_leaves_slow_zombies_behind(kind, move, band):
    assert Brawl(kind, "immediate").set("Volt", "move", move).resolve().band() == band


def test_a_mutant_uses_its_power_by_itself():
    game = Brawl("scientist")
    game.do(hordes.spawn, 1, "shambler", 200, "Fire +3", hide=False, by=GM)
    [mutant] = game.resolve().resolve(*MISS, *MISS).happened(Attacked, secretly=True)
    assert (mutant.name, mutant.arm) == ("Mutant shambler A", "Fire")


def horde(size, band, **hero):
    game = Brawl("scientist", "far", **hero)
    game.fight.foes = {}
    game.do(hordes.spawn, size, "shambler", USUAL_FEET[band], None, hide=False, dice=[1], by=GM)
    return game


@pytest.mark.parametrize(
    ("dice", "band", "stress"), [([5], "far", 1), ([6, 5], "near", 1), ([6, 6, 1], "close", 2)]
)
def test_the_chase(dice, band, stress):
    game = horde(20, "near").resolve(*dice)
    assert (game.band(), game.sheet.stress) == (band, stress)


def test_gaining_ground_at_far_range_is_an_escape():
    assert horde(20, "far").resolve(1).fight.phase == "over"


def test_a_blocked_horde_gains_nothing_until_the_block_fails():
    game = horde(20, "near")
    game.do(hordes.deter, "block", None, 1, by=GM)
    assert game.resolve(6, 6).band() == "near"
    assert game.resolve(6, 6, 1).band() == "close"


def test_a_horde_thinned_in_its_melee_still_devours():
    game = horde(20, "immediate", gear=kit("Axe")).resolve().resolve(*[1, 5] * 3)
    assert (game.foe.count, game.fight.engulfed, game.sheet.end) == (17, ["volt"], None)


@pytest.mark.parametrize(("size", "left"), [(49, 46), (50, 50)])
def test_area_fire_thins_only_a_small_horde(size, left):
    game = horde(size, "near", gear=kit("Machine Gun")).resolve(1).resolve(1, 3, 3, 3, 2)
    assert (game.foe.count, game.sheet.gear[0].rounds) == (left, 90)


def test_crushing_is_capped_at_the_group():
    game = horde(90, "near")
    crushed = next(
        e
        for e in game.do(hordes.crush, "subway car", None, dice=[7], by=GM)
        if hasattr(e, "killed")
    )
    assert (crushed.rolled.total, crushed.killed, game.foe.count) == (112, 90, 0)


def test_groups_become_a_horde_only_when_the_gm_merges_them():
    brawl = Brawl("12 zombies, 8 zombies")
    assert brawl.sheet.stress == 0
    brawl.do(hordes.merge, brawl.fight, dice=[1], by=GM)
    assert ([foe.count for foe in brawl.fight.foes.values()], brawl.sheet.stress) == ([20], 1)


@pytest.mark.parametrize(
    ("noise", "seconds", "obvious", "flee_dice", "band"),
    [
        ([4, 5], 120, False, "2d10", None),
        ([4, 5], 120, True, "2d10", "close"),
        ([5, 5], 119, True, "2d10", "immediate"),
        ([5, 5], 119, True, "2d6", "immediate"),
    ],
)
def test_fleeing(noise, seconds, obvious, flee_dice, band):
    game = Game({"flee_dice": flee_dice})
    game.do(make_noise, "gunfire", dice=[*noise, 5])
    next(iter(game.campaign.timers.values())).left = timedelta(seconds=seconds)
    _, secret, *_ = game.do(hordes.flee, obvious=obvious, dice=[3, 4], by=GM)
    bands = [band_at(foe.at) for fight in game.state.fights.values() for foe in fight.foes.values()]
    assert (bands, game.campaign.timers) == ([band] if band else [], {})
    assert secret.rolled.reading.notation == flee_dice


def showdown(rank, house_rules=None, stakes=0, **hero):
    game = Game(house_rules, powers={"Spark": rank}, **hero)
    game.do(edit_npc, "Vibora", None, "powers", "Venom +2", by=GM)
    game.do(lambda play: showdowns.start(play, muster.read(play, "Vibora", 90), "Volt"), by=GM)
    game.fight = game.state.fights[1]
    game.fight.showdown.stakes = stakes
    return game


@pytest.mark.parametrize(
    ("rank", "dice", "count", "sides"),
    [
        (1, "ladder", 2, 4),
        (2, "ladder", 2, 6),
        (3, "ladder", 2, 8),
        (4, "ladder", 3, 8),
        (9, "ladder", 3, 10),
        (1, "3d10", 3, 10),
    ],
)
def test_a_showdowns_dice(rank, dice, count, sides):
    game = showdown(rank, {"showdown_dice": dice})
    game.do(showdowns.act, game.fight, None, dice=[4] * count)
    assert (Brawl.happened(game, Contested)[0].sides, game.fight.showdown.stakes) == (sides, 1)


def test_failing_rolls_the_stakes_and_leaves_them():
    game = showdown(2, stakes=4)
    game.do(showdowns.act, game.fight, None, dice=[3, 2, 1, 3, 4, 6])
    assert ([hit.wounds for hit in game.state.hits.values()], game.fight.showdown.stakes) == (
        [2],
        4,
    )


def test_a_failed_flight_is_one_wound():
    game = showdown(2, stakes=4)
    game.do(showdowns.act, game.fight, None, fleeing=True, dice=[2, 2])
    assert [hit.wounds for hit in game.state.hits.values()] == [1]


@pytest.mark.parametrize(
    ("rank", "fleeing", "dice", "succeeded"),
    [
        (1, False, [4, 1], True),
        (1, False, [3, 3], False),
        (1, True, [3, 3], False),
        (1, True, [4, 2], True),
        (2, False, [4, 4], False),
        (2, False, [5, 1], True),
    ],
)
def test_being_cracked_raises_a_showdowns_number_but_not_past_the_die(
    rank, fleeing, dice, succeeded
):
    game = showdown(rank, cracked=True, stress=5)
    game.do(showdowns.act, game.fight, None, fleeing=fleeing, dice=dice)
    assert Brawl.happened(game, Contested)[0].succeeded is succeeded


def test_a_surge_adds_dice_to_a_showdown():
    game = showdown(2, cracked=True, stress=3)
    game.do(showdowns.act, game.fight, None, surge=1, dice=[2, 3, 6])
    assert (game.fight.showdown.stakes, game.sheet.stress) == (1, 4)


@pytest.mark.parametrize(("stakes", "waves"), [(4, 0), (5, 1), (6, 0), (7, 1), (9, 1)])
def test_waves_come_at_six_dice_and_every_second_one(stakes, waves):
    game = showdown(2, stakes=stakes)
    game.do(showdowns.act, game.fight, None, dice=[4, 4, *[8, 8, 3] * waves])
    assert [timer.left for timer in game.campaign.timers.values()] == [timedelta(minutes=3)] * waves
