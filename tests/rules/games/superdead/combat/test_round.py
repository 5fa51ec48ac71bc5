from itertools import islice
from random import Random

import pytest

from rules.core.refusal import Refusal
from rules.games.superdead.combat import decisions, forecast, muster, orders, roster
from rules.games.superdead.combat.battlefield.events import Attacked, Duelled, Tried
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.battlefield.weapons import Arm
from rules.games.superdead.combat.rounds import attacks
from rules.games.superdead.combat.rounds.attacks import Attack
from rules.games.superdead.model.sheet import Drawback, StandingOrders
from tests.support.games.fights import Brawl
from tests.support.play import GM, Game, kit

MISS = [1, 1, 1]


def modifiers(attacked):
    difficulty = (attacked.saved or attacked.used).difficulty
    return {source.name: source.modifier for source in difficulty.sources}


@pytest.mark.parametrize(
    ("weapon", "band", "at_head", "expected"),
    [
        ("Axe", "immediate", False, []),
        ("Axe", "immediate", True, [1]),
        ("Chainsaw", "immediate", False, [1]),
        ("Handgun", "immediate", False, [1]),
        ("Shotgun", "immediate", True, [1, 2]),
        ("Hunting Rifle", "immediate", False, [2]),
        ("Handgun", "close", True, [2]),
        ("Handgun", "near", False, [2]),
        ("Handgun", "far", False, [4]),
        ("Sniper Rifle", "far", False, []),
    ],
)
def test_what_a_weapon_and_its_range_add(weapon, band, at_head, expected):
    attack = Attack(Arm(item=kit(weapon)[0]), band, [], at_head)
    assert [source.modifier for source in attacks.from_arm(attack)] == expected


@pytest.mark.parametrize(
    ("band", "dice", "damage"), [("close", [2, 3, 4], 0), ("immediate", [2, 3, 4, 5, 6, 7], 17)]
)
def test_a_shotgun_doubles_its_dice_up_close(band, dice, damage):
    game = Game({"auto_noise": "manual"}, gear=kit("Shotgun"))
    attack = Attack(Arm(item=game.sheet.gear[0]), band, [])
    attacked, _ = game.do(attacks.roll_attack, game.hero, attack, dice=[1, *dice])
    assert (attacked.damage.total, attacked.rounds_left) == (damage, 3)


@pytest.mark.parametrize(("count", "modifier"), [(1, 0), (2, 1), (3, 2), (4, 2), (5, 4)])
def test_outnumbering(count, modifier):
    brawl = Brawl(f"{count} zombies", "immediate")
    assert brawl.do(Ground, brawl.fight).outnumbering(brawl.fight.heroes["volt"]) == modifier


def test_phases_with_nobody_in_them_are_skipped():
    assert Brawl("criminal").resolve().fight.phase == "shooting"
    assert Brawl("zombie", 60).resolve().fight.phase == "melee"
    stand_off = Brawl("scientist", powers={"Strength": 1})
    stand_off.sheet.powers[0].attack = "blunt melee"
    assert (stand_off.resolve().fight.round, stand_off.state.time % 60) == (2, 1)


def test_someone_who_falls_still_lands_that_steps_shot():
    brawl = Brawl("criminal").resolve().resolve(8, 9, 4, 6, 8, 4, 7, 10, 6)
    assert not brawl.foe.standing
    assert [hit.wounds for hit in brawl.state.hits.values()] == [4]


def test_whoever_fought_hand_to_hand_does_not_shoot():
    brawl = Brawl("scientist", "immediate").resolve()
    brawl.do(roster.bring, brawl.do(roster.cast_of, "scientist"), by=GM)
    assert brawl.resolve(9, 9, 9, 9, 9, 1).fight.round == 2


def test_reckless_and_cover_change_both_sides_rolls():
    brawl = Brawl("soldier", "near").set("Volt", "move", "Reckless advance")
    brawl.set("Soldier", "move", "Take cover").resolve().resolve(*MISS, 10)
    assert modifiers(brawl.happened(Attacked)[0]) == {"out of range": 2, "cover": 1, "reckless": 2}
    assert modifiers(brawl.happened(Attacked, secretly=True)[0])["reckless target"] == -1


def test_complete_cover_cannot_be_targeted():
    assert Brawl("scientist").set("Scientist", "cover", "Complete").resolve().fight.round == 2


@pytest.mark.parametrize(
    ("shot", "courage", "outcome"),
    [
        (MISS, 6, "carries on"),
        (MISS, 7, "retreats into cover"),
        ([6, 1, 1, 1, 1], 6, "retreats into cover"),
        ([6, 1, 1, 1, 1], 7, "is pinned"),
    ],
)
def test_opportunity_fire(shot, courage, outcome):
    brawl = Brawl("criminal")
    brawl.do(orders.expose, brawl.fight, "Criminal", by=GM)
    brawl.do(orders.take_free_shot, brawl.fight, dice=[*shot, courage])
    assert brawl.happened(Tried)[0].outcome == outcome
    with pytest.raises(Refusal, match="no free shot"):
        brawl.do(orders.take_free_shot, brawl.fight)


def test_a_pin_helps_its_pinner_bars_an_advance_and_ends_on_a_later_withdrawal():
    brawl = Brawl("criminal")
    brawl.do(orders.expose, brawl.fight, "Volt", dice=[1, 1, 1, 6], by=GM)
    with pytest.raises(Refusal, match="driven back"):
        brawl.set("Volt", "move", "Advance")
    brawl.resolve().resolve(*MISS, 10)
    assert modifiers(brawl.happened(Attacked, secretly=True)[0])["pinned target"] == -2
    brawl.set("Volt", "move", "Advance").resolve(4).resolve(*MISS, 10)
    assert brawl.feet() == 120
    brawl.set("Volt", "move", "Withdraw").resolve()
    assert brawl.fight.heroes["volt"].pinned_by is None


@pytest.mark.parametrize(
    ("gun", "modifier", "left"), [("Assault Rifle", 2, 20), ("Machine Gun", 4, 90)]
)
def test_suppressive_fire_replaces_the_shot(gun, modifier, left):
    brawl = Brawl("criminal", gear=kit(gun)).set("Volt", "move", "Suppressive fire")
    [shot] = brawl.resolve().resolve(10).happened(Attacked, secretly=True)
    assert (modifiers(shot)["under fire"], brawl.sheet.gear[0].rounds) == (modifier, left)


def test_an_obstacle_delays_the_first_exchange_and_a_chainsaw_sits_it_out():
    brawl = Brawl("scientist", "immediate", gear=kit("Sword")).set(
        "Scientist", "obstacle", "Behind"
    )
    brawl.resolve().resolve(1, 9, 10)
    assert (len(brawl.happened(Attacked)), brawl.foe.standing) == (2, False)
    sawing = Brawl("scientist", "immediate", gear=kit("Chainsaw")).resolve().resolve(10, 10)
    assert len(sawing.happened(Attacked)) == 2


def test_a_powers_damage_splits_among_its_targets():
    brawl = Brawl("2 scientists").set("Volt", "target", "Scientist A, Scientist B")
    brawl.resolve().resolve(6, 6, 6, 9, 2)
    assert [foe.npc.wounds for foe in brawl.fight.foes.values()] == [1, 1]


def test_armour_points_last_the_round_and_then_refresh():
    orders_given = StandingOrders(armour="always", soak="always")
    brawl = Brawl("2 criminals", gear=kit("Bulletproof Vest"), orders=orders_given)
    brawl.resolve().resolve(*MISS, 1, 3, 4, 1, 3, 4, 6)
    assert (brawl.ranks(), brawl.sheet.gear[0].absorbed, brawl.fight.round) == ([2, 1], 0, 2)


@pytest.mark.parametrize(
    ("soak", "track", "ranks", "after"),
    [
        ("never", 0, [3, 1], 3),
        ("always", 0, [0, 1], 0),
        ("to avoid being wounded", 0, [2, 1], 2),
        ("never", 2, [3, 1], None),
    ],
)
def test_standing_orders_never_take_the_fifth_wound(soak, track, ranks, after):
    brawl = Brawl("criminal", wounds=track, orders=StandingOrders(soak=soak))
    brawl.resolve().resolve(*MISS, 1, 9, 8)
    assert brawl.ranks() == ranks
    if after is None:
        assert (len(brawl.resolve().state.hits), brawl.sheet.dying) == (1, False)
    else:
        assert brawl.sheet.wounds == after


def test_a_foe_uses_armour_and_a_super_soaks_to_stay_up():
    soldier = Brawl("soldier").resolve().resolve(6, 6, 6, 5, 5, 10)
    assert not soldier.foe.standing, "a plate is no help against a power"
    vibora = Brawl("Vibora", villain="Venom +2").resolve().resolve(6, 6, 6, 9, 6, *MISS)
    assert (vibora.foe.npc.wounds, vibora.foe.npc.sheet.powers[0].rank) == (1, 0)


def test_a_net_suppresses_once_and_allows_one_struggle_a_phase():
    brawl = Brawl("Vibora", "immediate", villain="Venom +4", gear=kit("Suppressor Net"))
    brawl.resolve().set("Volt", "with", "Suppressor Net").resolve(1, *MISS * 3, 10)
    assert (brawl.foe.netted, brawl.foe.npc.sheet.powers[0].rank, brawl.sheet.gear) == (True, 2, [])
    assert not brawl.resolve(5).foe.netted


@pytest.mark.parametrize("band", ["immediate", "close"])
def test_a_net_allows_three_tries_a_round_even_in_phases_that_nobody_else_has(band):
    brawl = Brawl("scientist", band)
    brawl.fight.heroes["volt"].netted = True
    tries = [[10], [10, 10]] if band == "immediate" else [[10, 10, 10]]
    for dice in tries:
        brawl.resolve(*dice)
    assert brawl.fight.round == 2


def test_an_anti_mutant_weapon_suppresses_as_it_wounds():
    brawl = Brawl("Vibora", villain="Venom +3", gear=kit("Shock Blaster"))
    assert not brawl.resolve().resolve(1, 1, 1, *MISS).foe.standing


@pytest.mark.parametrize(
    ("his", "winner", "ranks", "venom"),
    [
        ([1, 1, 1], "Volt", [3, 1], 1),
        ([6, 1, 1], None, [3, 1], 2),
        ([6, 6, 1], "Vibora", [3, 0], 2),
    ],
)
def test_the_super_phase(his, winner, ranks, venom):
    brawl = Brawl("Vibora", villain="Venom +2")
    brawl.do(orders.call_super_phase, brawl.fight)
    brawl.resolve().resolve(*MISS, *MISS).resolve(*MISS, *his)
    assert [duel.winner for duel in brawl.happened(Duelled)] == [winner]
    if winner == "Vibora":
        brawl.do(decisions.pay_for_duel, brawl.fight, "volt", "Blink")
    assert (brawl.ranks(), brawl.foe.npc.sheet.powers[0].rank, brawl.fight.round) == (
        ranks,
        venom,
        2,
    )


def test_being_targeted_twice_costs_two_and_losing_with_no_rank_is_a_knockout():
    brawl = Brawl("2 Vibora", villain="Venom +1", powers={"Spark": 1})
    brawl.do(orders.call_super_phase, brawl.fight)
    brawl.resolve().resolve(*MISS * 3).resolve(*[6, 1, 1, *MISS], *[*MISS, 6, 1, 1])
    assert [duel.totals for duel in brawl.happened(Duelled)] == [(0, None), (None, 0)]
    assert brawl.sheet.incapacitated


def test_a_wild_surge_strikes_only_when_the_gm_confirms():
    brawl = (
        Brawl("scientist", cracked=True, stress=4).resolve().resolve(1, 3, 8, 10, 6, 6, 6, 6, 6, 1)
    )
    assert (brawl.foe.npc.wounds, brawl.fight.round) == (0, 1)
    brawl.do(decisions.rule_on_wild_surge, brawl.fight, strikes=True, dice=[5, 5, 5], by=GM)
    assert not brawl.foe.standing


def test_build_up_climbs_by_the_round_and_not_by_the_exchange():
    brawl = Brawl("scientist", "immediate", powers={"Mice": 3})
    brawl.sheet.powers[0].drawback = Drawback(name="Build Up", bonus=1)
    for rank in (1, 2):
        brawl.resolve().resolve(*MISS * 3)
        assert [each.used.roll.rank for each in brawl.happened(Attacked)] == [rank] * 3


@pytest.mark.parametrize(
    ("auto_noise", "rolls"), [("per_fight", [1, 0]), ("per_round", [1, 1]), ("manual", [0, 0])]
)
def test_how_often_gunfire_is_rolled_for(auto_noise, rolls):
    brawl = Brawl("criminal", house_rules={"auto_noise": auto_noise}, gear=kit("Handgun"))
    for heard in rolls:
        brawl.resolve().resolve(10, *[1, 1, 10] * heard, 10)
    assert len(brawl.campaign.timers) == sum(rolls)


@pytest.mark.parametrize(("ammo", "left"), [("tracked", 14), ("off", 15)])
def test_a_shot_spends_a_round_only_when_they_are_tracked(ammo, left):
    brawl = (
        Brawl("scientist", house_rules={"ammo": ammo}, gear=kit("Handgun")).resolve().resolve(10)
    )
    assert brawl.sheet.gear[0].rounds == left


def test_by_post_a_hero_is_asked_again_only_when_their_weapon_is_gone():
    brawl = Brawl("scientist", gear=kit("Handgun")).set("Volt", "with", "Handgun")
    brawl.campaign.settings.by_post, brawl.sheet.gear[0].fired = True, 14
    assert (brawl.resolve(10).fight.round, brawl.fight.phase) == (2, "movement")
    assert (brawl.resolve().fight.round, brawl.fight.phase) == (2, "shooting")


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("2 Criminals; S.W.A.T.", ["Criminal A", "Criminal B", "SWAT A"]),
        ("3x zombie, crickets x2, 1 shambler", ["Shamblers", "Crickets", "Shamblers B"]),
        ("sniper", ["Police Sniper A"]),
    ],
)
def test_foes_read_as_people_type_them(typed, names):
    assert [foe.name for foe in Brawl(typed).fight.foes.values()] == names


@pytest.mark.parametrize(
    ("typed", "cause"), [("police", "more than one"), ("dragon", "no foe"), ("81 swat", "80 foes")]
)
def test_foes_that_cannot_be_read(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Game().do(muster.read, typed)


def test_a_forecast_plays_on_after_a_lone_hero_is_disfigured():
    endings = forecast.endings(Brawl("6 criminals").play(Random(1), by=GM), Random(1))
    scarred = [ending for ending in islice(endings, 20) if ending.disfigured]
    assert sum(bool(ending.dead) for ending in scarred) > len(scarred) / 2
