"""Allies, bystanders, morale, and who is against whom."""

from dataclasses import replace

import pytest

from rules.campaigns.gm import edit_npc
from rules.core.refusal import Barred
from rules.games.superdead.combat import decisions, lone_attacks, orders, roster
from rules.games.superdead.combat.battlefield import board, tactics
from rules.games.superdead.combat.battlefield.events import Attacked, Became, Dodged, Lunged, Tried
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.lone_attacks import Wish
from rules.games.superdead.combat.rounds import phases
from rules.games.superdead.heroes import npcs
from tests.support.dice import ScriptedDice
from tests.support.games.fights import Brawl
from tests.support.play import GM, OTHER, Game, kit

MISS = [1, 1, 1]


def attacks(game):
    return [(each.name, each.arm, each.targets) for each in game.happened(Attacked)]


def intent(game, fighter, *, melee):
    found = tactics.intent(Ground(game.play(None, GM), game.fight), fighter, melee=melee)
    return found and found.arm.name


def test_an_ally_fires_only_once_a_hero_has_or_on_orders():
    game = Brawl("3 shamblers", friends={"allies": "criminal"}, gear=kit("Handgun"))
    [ally] = game.fight.allies.values()
    assert intent(game, ally, melee=False) is None
    game.resolve().resolve(10)
    assert attacks(game) == [("Volt", "Handgun", ["Shamblers"])]
    assert intent(game, ally, melee=False) == "Handgun"

    game = Brawl("3 shamblers", friends={"allies": "criminal"}).set("Criminal A", "with", "Handgun")
    assert intent(game, *game.fight.allies.values(), melee=False) == "Handgun"


def test_a_bystander_backs_away_and_attacks_nobody():
    game = Brawl("3 shamblers", friends={"bystanders": "criminal"}).resolve().resolve(*MISS)
    assert (game.feet("Volt"), game.feet("Criminal A")) == (60, 90)
    assert [name for name, *_ in attacks(game)] == ["Volt"]


def test_zombies_go_for_the_nearest_person_of_any_side():
    game = Brawl("scientist, shambler", 200).set("Shamblers", "feet", "250").resolve()
    assert game.feet("Scientist A", "Shamblers") == 30
    assert game.feet("Volt", "Shamblers") == 230


def test_a_group_splits_between_two_who_are_as_near():
    game = Brawl("5 shamblers, scientist").set("Scientist A", "feet", "180").resolve()
    groups = [(each.at, each.count) for each in game.fight.foes.values() if each.kind]
    assert sorted(groups) == [(60, 3), (120, 2)]


def test_an_ally_is_lunged_at_and_bitten_as_a_hero_is():
    game = Brawl("2 shamblers", "immediate", friends={"allies": "scientist"})
    game.set("Scientist A", "attacks", "True").resolve()
    game.fight.heroes["volt"].order.passes = True
    game.resolve(10, 9)
    assert [each.counts for each in game.happened(Lunged)] == [{"Volt": 1, "Scientist A": 1}]
    assert [each.name for each in game.state.infections.values()] == ["Scientist A"]


def test_a_named_npc_keeps_wounds_and_fate_between_fights_and_copies_keep_nothing():
    game = Game()
    game.do(edit_npc, "Mayor", "Criminal", "wounds", "3", by=GM)

    def fight_and_wound(foes, wounds):
        game.do(roster.start, game.do(roster.cast_of, foes, by=GM), by=GM)
        fight = game.state.fights[1]
        foe = next(iter(fight.foes.values()))
        before = foe.npc.wounds
        game.do(orders.adjust, fight, foe, "wounds", [wounds], by=GM)
        game.do(roster.end, fight, by=GM)
        return before

    assert [fight_and_wound(*each) for each in [("Mayor", "1"), ("3 Mayor", "2")]] == [0, 0]
    assert fight_and_wound("Mayor", "3") == 1
    with pytest.raises(Barred, match="down"):
        game.do(roster.cast_of, "Mayor", by=GM)


@pytest.mark.parametrize(
    ("band", "breaks", "states"),
    [("close", True, ["fled"]), ("immediate", True, ["surrendered"]), ("close", False, [])],
)
def test_morale_is_tested_once_at_half_and_waits_for_the_gm(band, breaks, states):
    game = Brawl("4 criminals", band)
    first, second, third, _ = game.fight.foes.values()
    game.do(orders.adjust, game.fight, first, "wounds", ["9"], by=GM)
    game.do(orders.adjust, game.fight, second, "wounds", ["9"], dice=[10, 1], by=GM)
    assert (game.fight.wavering, game.happened(Became)) == ([third.id], [])
    game.do(decisions.rule_on_morale, game.fight, breaks=breaks, by=GM)
    assert [each.state for each in game.happened(Became)] == states
    game.do(orders.adjust, game.fight, third, "wounds", ["9"], by=GM)
    assert game.fight.wavering == []


def test_a_fallen_leader_shakes_the_rest():
    game = Brawl("Vibora, 3 criminals", villain="Venom +1")
    game.do(orders.adjust, game.fight, game.foe, "wounds", ["9"], dice=[10] * 3, by=GM)
    assert len(game.fight.wavering) == 3


def test_hero_against_hero_takes_a_gms_leave():
    game = Brawl("scientist")
    game.do(roster.join, game.fight, game.add_hero("Brick", OTHER), by=GM)
    with pytest.raises(Barred, match="same side"):
        game.do(lone_attacks.attack, Wish("Brick"), "Volt")
    lone_attacks.attack(replace(game.play(None, GM), overruling=True), Wish("Brick"), "Volt")
    ground = Ground(game.play(None, GM), game.fight)
    assert [each.id for each in ground.engaged(game.fight.heroes["brick"])] == ["volt"]


def test_a_foe_does_what_the_gms_view_said():
    game = Brawl("2 criminals")
    game.do(roster.join, game.fight, game.add_hero("Brick", OTHER), by=GM)
    game.resolve()
    plans = list(game.do(board.screened, game.fight, by=GM).plans.values())
    game.resolve(10, 10, undeclared=True)
    assert plans == [f"{arm} at {target}" for _, arm, [target] in attacks(game)]
    assert len(set(plans)) == 2


def test_a_foe_runs_out_of_rounds_and_closes_in():
    game = Brawl("criminal")
    gun = next(item for item in game.foe.npc.sheet.gear if item.is_weapon and item.calibre)
    gun.fired = gun.magazine - 1
    game.resolve().resolve(10, undeclared=True)
    assert gun.rounds == 0
    assert intent(game, game.foe, melee=False) is None


@pytest.mark.parametrize(
    ("powers", "last", "band", "arm"),
    [
        (None, None, "close", None),
        (None, "Lightning", "close", "Lightning"),
        (None, None, "immediate", "Knife"),
        ({"Healing": 3}, None, "close", None),
    ],
)
def test_the_bot_repeats_an_attack_or_defends_but_never_opens_fire(powers, last, band, arm):
    game = Brawl("scientist", band, powers=powers, gear=kit("Handgun", "Knife"))
    hero = game.fight.heroes["volt"]
    hero.last_ranged = last
    assert intent(game, hero, melee=band == "immediate") == arm


def test_attack_never_picks_a_harmless_power_unless_it_is_a_stunt():
    game = Brawl("scientist", powers={"Healing": 3}).resolve()
    game.do(lone_attacks.attack, Wish(stunt="Wither", now=True), "Volt", dice=[*MISS, 1], by=GM)
    assert attacks(game) == [("Volt", "Healing", ["Scientist A"])]
    assert (game.sheet.stress, game.fight.heroes["volt"].last_ranged) == (1, None)
    assert not game.fight.heroes["volt"].order.stunt


@pytest.mark.parametrize("block", npcs.STAT_BLOCKS)
def test_every_stat_block_carries_real_gear_and_magazines_that_fit(block):
    gear = Game().do(npcs.from_stat_block, block).sheet.gear
    calibres = {item.calibre for item in gear if item.is_weapon}
    assert all(item.calibre in calibres for item in gear if item.is_magazine)
    assert not [item.name for item in gear if "magazine" in item.name and not item.is_magazine]


def test_an_incapacitated_hero_cannot_dodge_and_is_no_help():
    game = Brawl("2 shamblers", "immediate")
    game.do(roster.join, game.fight, game.add_hero("Brick", OTHER), by=GM)
    volt = game.fight.heroes["volt"]
    assert Ground(game.play(None, GM), game.fight).outnumbering(volt) == 0
    game.campaign.characters["brick"].sheet.incapacitated = True
    assert Ground(game.play(None, GM), game.fight).outnumbering(volt) == 1
    game.resolve()
    volt.order.passes = True
    game.resolve(9)
    assert [(each.name, each.helpless) for each in game.happened(Dodged)] == [("Brick", True)]


def test_a_net_allows_three_tries_a_round():
    game = Brawl("scientist")
    game.fight.heroes["volt"].netted = True
    game.resolve(10, 10, 10)
    assert (game.fight.round, len(game.happened(Tried))) == (2, 3)


def test_an_obstacle_puts_off_a_crickets_first_bite():
    game = Brawl("cricket", "immediate").set("Crickets", "obstacle", "True").resolve()
    game.resolve(*MISS, *MISS)
    assert (game.fight.exchange, game.fight.lunges) == (2, {"volt": ["bite", "bite"]})


def test_a_wild_surge_in_the_super_phase_finds_a_victim():
    game = Brawl("Vibora", 2000, villain="Venom +1", cracked=True, stress=4)
    game.fight.phase, game.fight.super_phase = "super", True
    rng = ScriptedDice(*MISS, 8, 9, 9, 9, 9)
    rng.free = True
    game.fight.heroes["volt"].order.attacks = True
    phases.resolve(game.play(rng, GM), game.fight)
    assert [each.target_id for each in game.fight.wild_surges] == [game.foe.id]


def test_a_popper_pops_outside_a_fight_too():
    game = Game(gear=kit("Knife"))
    lone, dodged = game.do(lone_attacks.attack, Wish("popper", "Knife"), None, dice=[1, 3, 1, 1])
    assert (lone.popped, dodged.popper, dodged.caught) == (True, True, False)


def test_a_hero_among_the_foes_stands_with_them():
    game = Game()
    game.add_hero("Brick", OTHER)
    game.do(roster.start, game.do(roster.cast_of, "Brick, criminal", by=GM), by=GM)
    fight = game.state.fights[1]
    ground, [criminal] = Ground(game.play(None, GM), fight), fight.foes.values()
    assert (fight.heroes["brick"].at, criminal.at) == (90, 90)
    assert [each.id for each in ground.enemies(criminal)] == ["volt"]
    assert len(ground.enemies(fight.heroes["volt"])) == 2
