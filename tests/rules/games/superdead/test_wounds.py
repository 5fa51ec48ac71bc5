import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusal import Barred, Refusal
from rules.games.superdead.combat.typed_actions import use_power
from rules.games.superdead.harm import damage, death, defences, treatment, wounds
from rules.games.superdead.harm.defences import Defence
from rules.games.superdead.heroes.powers import Effort
from rules.games.superdead.heroes.suppression import suppress
from rules.games.superdead.model.clock import DAY, HOUR
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.world import rest, time_passing
from tests.support.play import GM, Game, kit


def hit(game, damage, kind=None, **options):
    return game.do(wounds.new_hit, game.hero, "", kind, damage=damage, **options)


def sleep(game, hours):
    game.do(rest.begin, game.state.time + hours * HOUR, safe=True, by=GM)
    [(key, plan)] = game.state.rests.items()
    game.do(rest.end, key, plan.until, by=GM)


@pytest.mark.parametrize(
    ("damage", "down", "up"),
    [(0, 0, 0), (4, 0, 1), (5, 1, 1), (6, 1, 2), (20, 4, 4), (21, 4, 5), (41, 8, 9)],
)
def test_damage_to_wounds(damage, down, up):
    assert wounds.wounds_from(damage, HouseRules()) == down
    assert wounds.wounds_from(damage, HouseRules(wound_rounding="up")) == up


def test_soaking_a_rank_from_each_power_leaves_her_hurt_until_the_scene_ends():
    game = Game(powers={"Lightning": 3, "Teleport": 2})
    game.do(damage.deal, game.hero, 21, "firearms", None)
    game.do(wounds.soak, game.hero, "Lightning, tele 1", armour=True)
    assert (game.ranks(), game.sheet.health) == ([2, 1], "hurt")
    game.do(time_passing.end_scene)
    assert (game.ranks(), game.sheet.health) == ([2, 1], "healthy")


@pytest.mark.parametrize(
    ("soak", "die", "taken", "kept"), [(2, 4, 0, True), (2, 1, 0, False), (1, 4, 1, False)]
)
def test_a_vest_survives_only_if_nothing_gets_through_and_its_die_is_no_one(soak, die, taken, kept):
    game = Game(gear=kit("Bulletproof Vest"))
    defence = Defence(armour=[0], soak=[soak])
    game.do(wounds.land, game.hero, hit(game, 15, "firearms"), defence, dice=[die])
    assert (game.sheet.wounds, bool(game.sheet.gear)) == (taken, kept)


@pytest.mark.parametrize(
    ("kind", "helps"),
    [
        ("melee", ["Power Shield", "Ballistic Shield", "Riot Gear"]),
        ("firearms", ["Power Shield", "Ballistic Shield"]),
        ("powers", ["Power Shield"]),
        (None, []),
    ],
)
def test_armour_helps_only_against_its_kind_and_one_of_each_is_worn(kind, helps):
    sheet = Game(gear=kit("Riot Gear", "Riot Gear", "Ballistic Shield", "Power Shield")).sheet
    assert [sheet.gear[at].name for at in defences.usable_armour(sheet, kind)] == helps


@pytest.mark.parametrize(
    ("split", "cause"), [("Blink 2", "only 1"), ("Lightning 3", "Only 2"), ("Fly", "no power")]
)
def test_a_soak_that_cannot_be_made(split, cause):
    game = Game()
    game.do(damage.deal, game.hero, 10, None, None)
    with pytest.raises(Refusal, match=cause):
        game.do(wounds.soak, game.hero, split, armour=True)


def test_a_power_soaked_to_nothing_cannot_be_used():
    game = Game()
    game.do(wounds.land, game.hero, hit(game, 5), Defence(soak=[0, 1]))
    with pytest.raises(Barred, match="soaked"):
        game.do(use_power, Effort("Blink"))


def test_a_soak_returns_after_both_a_day_and_a_sleep():
    slept, sleepless = Game(), Game()
    for game in (slept, sleepless):
        game.state.time = 22 * HOUR
        game.do(wounds.land, game.hero, hit(game, 5), Defence(soak=[1]))
    sleep(slept, 9)
    slept.do(time_passing.skip, DAY + 22 * HOUR - 1)
    assert slept.ranks() == [2, 1]
    slept.do(time_passing.skip, DAY + 22 * HOUR)
    assert slept.ranks() == [3, 1]

    sleepless.do(time_passing.skip, 3 * DAY)
    sleep(sleepless, 7)
    assert sleepless.ranks() == [2, 1]
    sleep(sleepless, 8)
    assert sleepless.ranks() == [3, 1]


def test_hits_that_land_together_bring_one_fifth_wound():
    game = Game(wounds=4)
    game.do(wounds.land, game.hero, hit(game, 100, step="one"), Defence())
    assert (game.sheet.dying, game.sheet.end) == (True, None)
    game.do(death.disfigure, game.hero, dice=[7])
    game.do(wounds.land, game.hero, hit(game, 100, step="one"), Defence())
    assert (game.sheet.dying, game.sheet.wounds) == (False, 4)
    assert game.sheet.disfigurements == ["Lost Eye"]
    game.do(wounds.land, game.hero, hit(game, 5, step="two"), Defence())
    assert game.sheet.dying


def test_three_disfigurements_are_survived_and_even_then_the_player_chooses():
    game = Game(wounds=4, disfigurements=["a", "b", "c"])
    game.do(wounds.land, game.hero, hit(game, 5), Defence())
    assert game.sheet.end is None
    with pytest.raises(Barred, match="Only death"):
        game.do(death.disfigure, game.hero)
    game.do(death.accept_death, game.hero)
    assert game.sheet.end == "dead"


@pytest.mark.parametrize(
    ("track", "die", "lingers"),
    [(3, 4, 28 * HOUR), (3, 5, 7 * DAY), (4, 4, 7 * DAY), (4, 5, 28 * DAY)],
)
def test_first_aid_clears_the_track_and_leaves_something_lingering(track, die, lingers):
    game = Game(wounds=track)
    medic, start = game.add_hero("Doc", owner=9), game.state.time
    game.do(treatment.treat, medic, game.hero, "first aid", None, dice=[die])
    game.do(time_passing.skip, start + lingers - 1)
    assert (game.sheet.wounds, len(game.sheet.lingering)) == (0, 1)
    game.do(time_passing.skip, start + lingers)
    assert game.sheet.lingering == []


@pytest.mark.parametrize(("die", "track"), [(5, 0), (6, 4)])
def test_medicine_clears_everything_or_nothing(die, track):
    game = Game(wounds=4, disfigurements=["Lost Ear"], bitten_at=0)
    medic = game.add_hero("Doc", owner=9, skills=["medicine"], gear=kit("First Aid Kit"))
    game.do(treatment.treat, medic, game.hero, "medicine", None, dice=[die])
    sheet = game.sheet
    assert (sheet.wounds, sheet.disfigurements, sheet.bitten_at) == (track, ["Lost Ear"], 0)


def test_medicine_needs_equipment_and_being_hurt_needs_no_treatment():
    game = Game(wounds=3, skills=["medicine"])
    with pytest.raises(Barred, match="equipment"):
        game.do(treatment.treat, game.hero, game.hero, "medicine", None)
    game.sheet.wounds = 2
    with pytest.raises(Refusal, match="passes when the scene ends"):
        game.do(treatment.treat, game.hero, game.hero, "first aid", None)


@pytest.mark.parametrize(
    ("ranks", "steps", "left", "incapacitated"),
    [
        ([3, 1], 2, [1, 1], False),
        ([2, 1, 1], 2, [1, 1, 1], True),
        ([2, 2], 4, [1, 1], True),
        ([3, 2], 2, [2, 1], False),
    ],
)
def test_suppression(ranks, steps, left, incapacitated):
    game = Game(powers=dict(zip("ABC", ranks, strict=False)))
    suppress(game.hero, steps)
    assert (game.ranks(), game.sheet.incapacitated) == (left, incapacitated)
    game.do(time_passing.end_scene)
    assert (game.ranks(), game.sheet.incapacitated) == (ranks, False)


@given(st.randoms(), st.integers(5, 60), st.integers(0, 4), st.data())
def test_every_choice_does_what_it_showed(rng, damage, track, data):
    game = Game(wounds=track, gear=kit("Rope", "Riot Gear", "Makeshift Armor"))
    blow = hit(game, damage, "melee")
    armoured = data.draw(st.sampled_from(defences.armour_choices(game.sheet, blow)))
    shown = data.draw(st.sampled_from(defences.soak_choices(game.sheet, blow, armoured)))
    defence = Defence.read(shown.defence.code, game.sheet, blow)
    wounds.land(game.play(rng), game.hero, blow, defence)
    stopped = sum(n for _, n in shown.absorbed) + 4 - sum(game.ranks())
    assert stopped + shown.wounds == blow.wounds
    assert (game.sheet.wounds, game.sheet.dying) == (min(shown.track, 4), shown.fifth_wound)
    assert game.sheet.end is None
