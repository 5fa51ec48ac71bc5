import pytest

from rules.core.dice import Dice
from rules.core.refusal import Barred, Refusal
from rules.games.undead.heroes import advancement, adventurers, compels, death, vitals
from rules.games.undead.model import pools
from rules.games.undead.model.sheet import Pack
from rules.games.undead.rolls import teamwork
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import clocks
from tests.support.dice import ScriptedDice
from tests.support.games.undead import Crypt


@pytest.mark.parametrize(
    ("size", "faces", "result"),
    [
        (1, [3], "failure"),
        (2, [1, 4], "mixed"),
        (2, [5, 5], "mixed"),
        (3, [6, 1, 2], "success"),
        (3, [6, 6, 1], "critical"),
        (0, [6, 3], "failure"),
        (-1, [6, 6], "success"),
    ],
)
def test_the_best_die_counts_or_with_none_the_worse_of_two(size, faces, result):
    assert pools.throw(Dice(ScriptedDice(*faces)), {"Smash": size}).result == result


@pytest.mark.parametrize(
    ("options", "footing"),
    [
        ({}, "Default position, default effect"),
        ({"using": ["Go hard"]}, "Dire position, strong effect"),
        ({"helper": "Ally", "effect": "weak"}, "Default position, default effect"),
        ({"using": ["Go hard"], "position": "dire", "effect": "zero"}, "Deadly position, weak"),
    ],
)
def test_going_hard_and_an_assist_move_position_and_effect(options, footing):
    crypt = Crypt()
    crypt.add("Ally")
    assert crypt.roll("smash", 4, 4, **options).notes[0].startswith(footing)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"using": ["Go hard"], "helper": "Ally"}, "never on top of going hard"),
        ({"helper": "Mort"}, "someone else"),
        ({"using": ["Go hard"], "position": "deadly"}, "nothing worse"),
        ({"using": ["Frenzy"]}, "can't be used on this roll"),
        ({"using": ["xyzzy"]}, "no toggle for this roll"),
    ],
)
def test_a_roll_that_makes_no_sense_is_refused(options, words):
    crypt = Crypt()
    crypt.add("Ally")
    with pytest.raises(Refusal, match=words):
        crypt.roll("smash", 4, 4, **options)


def test_essence_and_a_bargain_each_add_a_die():
    crypt = Crypt()
    crypt.roll("smash", 1, 1, 1, 1, using=["Essence", "Dark bargain"])
    with pytest.raises(Barred, match="has 0"):
        crypt.roll("smash", using=["Essence"])


@pytest.mark.parametrize(
    ("dice", "using", "stress"),
    [
        ([1, 1], [], 5),
        ([4, 1], [], 4),
        ([6, 1], [], 3),
        ([6, 6], [], 1),
        ([1, 1, 1], ["Meat Shield"], 4),
        ([6, 1, 1], ["Meat Shield"], 2),
        ([6, 6, 1], ["Meat Shield"], 1),
        ([6, 1], ["Dark Warding: absorb"], 2),
    ],
)
def test_resisting_from_two_stress(dice, using, stress):
    crypt = Crypt("Reaver", "Meat Shield", "Dark Warding", stress=2)
    crypt.roll("smash", *dice, kind="resist", using=using)
    assert crypt.sheet.stress == stress


@pytest.mark.parametrize(("face", "fate"), [(3, "destroyed"), (4, "awake"), (6, "awake")])
def test_resisting_death(face, fate):
    crypt = Crypt()
    crypt.roll("smash", face, 1, kind="resist", against_death=True)
    assert crypt.sheet.fate == fate


def test_full_stress_brings_a_free_outburst_and_then_nothing_to_spend():
    crypt = Crypt("Reaver", stress=5)
    crypt.roll("smash", 1, 1, 1, using=["Frenzy"])
    assert (crypt.sheet.mindless, crypt.sheet.compel) == (True, "outburst")
    crypt.roll("smash", 1, 1, 1, using=["Frenzy"])
    assert (crypt.sheet.essence, crypt.sheet.compel) == (2, None)
    for options in ({"using": ["Frenzy"]}, {"kind": "resist"}):
        with pytest.raises(Barred, match="mindless"):
            crypt.roll("smash", **options)


def test_exposure_ends_when_all_three_shocks_are_rolled_off_and_a_second_destroys():
    crypt = Crypt()
    crypt.do(death.harm, crypt.mort, "exposed")
    for action in ("smash", "tinker", "invoke"):
        assert crypt.sheet.exposed
        crypt.roll(action, 4)
    assert not crypt.sheet.exposed
    crypt.do(death.harm, crypt.mort, "exposed")
    crypt.do(death.harm, crypt.mort, "guts")
    assert crypt.sheet.stress == 1
    crypt.do(death.harm, crypt.mort, "exposed")
    assert crypt.sheet.fate == "destroyed"


@pytest.mark.parametrize(("tier", "dice", "stress"), [(1, [4, 4], 0), (2, [4], 1), (3, [4, 4], 1)])
def test_a_lich_pays_for_greater_spells(tier, dice, stress):
    crypt = Crypt()
    told = crypt.roll("invoke", *dice, kind="spell", tier=tier)
    assert (crypt.sheet.stress, told.throws[0].desperate) == (stress, tier == 3)


def test_nobody_else_casts_them_and_concoctions_run_out():
    crypt = Crypt("Lurker")
    with pytest.raises(Barred, match="Only a Lich"):
        crypt.roll("invoke", kind="spell", tier=2)
    for _ in range(2):
        crypt.roll("tinker", 4, kind="concoction", tier=2)
    with pytest.raises(Barred, match="no supply"):
        crypt.roll("tinker", kind="concoction")


@pytest.mark.parametrize(
    ("dice", "effect", "ticks"),
    [
        ([1, 1], "strong", 0),
        ([4, 1], "default", 1),
        ([4, 1], "weak", 0),
        ([6, 1], "strong", 3),
        ([6, 6], "default", 3),
        ([6, 6], "zero", 0),
    ],
)
def test_a_roll_ticks_a_clock(dice, effect, ticks):
    crypt = Crypt()
    crypt.do(clocks.change, "Gate", 8)
    crypt.roll("smash", *dice, effect=effect, clock="Gate")
    assert [clock.ticks for clock in crypt.state.clocks.values()] == [ticks]


def test_a_compel_is_obeyed_for_essence_or_refused_for_stress():
    crypt = Crypt()
    crypt.do(compels.compel, crypt.mort, "hunger", None)
    crypt.do(compels.refuse, crypt.mort)
    crypt.do(compels.compel, crypt.mort, "torment", None)
    crypt.roll("horrify", 1, 1)
    assert (crypt.sheet.stress, crypt.sheet.essence, crypt.sheet.compel) == (1, 2, None)


@pytest.mark.parametrize(("conduit", "best"), [(False, "success"), (True, "critical")])
def test_a_teams_best_result_stands_and_those_who_falter_take_stress(conduit, best):
    crypt = Crypt()
    if conduit:
        crypt.gain("Dark Conduit")
    [card] = crypt.do(teamwork.team_up, crypt.mort, Attempt("smash"), dice=[4, 1])
    for name in ("Ally", "Other"):
        crypt.do(
            teamwork.join, crypt.state.group_rolls[card.group_id], crypt.add(name), dice=[6, 1]
        )
    assert crypt.do(teamwork.settle, card.group_id)[-1].title.endswith(best)
    assert [each.sheet.stress for each in crypt.campaign.characters.values()] == [1, 0, 0]


def test_the_knell_spends_all_essence_once_and_feeds_allies():
    crypt = Crypt(essence=2, rot=4)
    ally = crypt.add("Ally")
    crypt.do(death.harm, crypt.mort, "destroyed")
    crypt.roll("smash", 1, 1, 1, 6, kind="knell")
    assert (crypt.sheet.fate, crypt.sheet.essence, ally.sheet.essence) == ("gone", 0, 2)
    with pytest.raises(Refusal, match="no death knell"):
        crypt.roll("smash", kind="knell")


def test_an_adventurer_has_a_heart_more_than_their_tier():
    crypt = Crypt()
    crypt.conquest.milestones = 1
    assert "❤️💔🖤" in crypt.do(adventurers.face, "Aldric", 3, defend=False)[0].notes[0]
    assert "part" in crypt.do(adventurers.face, "Aldric", 0, defend=True, dice=[5, 1])[0].notes[0]
    assert crypt.do(adventurers.face, "Aldric", 9, defend=False)[0].title == "Aldric falls"


def test_the_alternate_xp_takes_the_place_of_rots_advancements():
    with pytest.raises(Refusal, match="advance by rot"):
        (crypt := Crypt()).do(advancement.grant, crypt.mort, 1)
    crypt = Crypt(house_rules={"advancement": "xp"})
    crypt.conquest.milestones = 1
    crypt.do(advancement.grant, crypt.mort, 10)
    assert (crypt.sheet.rot, crypt.sheet.xp, crypt.sheet.advancements) == (2, 1, 1)


def test_there_is_one_flex_slot():
    crypt = Crypt(advancements=3)
    crypt.do(advancement.advance, crypt.mort, "Venom")
    crypt.do(advancement.advance, crypt.mort, "smash")
    for closed in ("Menace", "Frenzy", "smash"):
        with pytest.raises(Refusal, match="no advancement open"):
            crypt.do(advancement.advance, crypt.mort, closed)


@pytest.mark.parametrize(
    ("failed", "resisted", "reason"),
    [
        ({}, {"action": "smash"}, "Smash caused this"),
        ({"using": ["Frenzy"], "bonus": -1}, {"action": "tinker"}, "gave up resisting"),
        ({"position": "deadly"}, {"action": "tinker"}, "death:True"),
    ],
)
def test_a_bad_roll_limits_how_it_is_resisted(failed, resisted, reason):
    crypt = Crypt("Reaver")
    crypt.roll("smash", 4, 1, **failed)
    with pytest.raises(Barred, match=reason):
        crypt.roll(kind="resist", **resisted)


def test_a_roll_in_a_team_limits_it_too():
    crypt = Crypt("Reaver")
    crypt.do(teamwork.team_up, crypt.mort, Attempt("smash", using=["Frenzy"]), dice=[1, 1, 1])
    with pytest.raises(Barred, match="gave up resisting"):
        crypt.roll("tinker", kind="resist")


@pytest.mark.parametrize(
    "moving_on",
    [
        lambda crypt: crypt.roll("tinker", 6, 1),
        lambda crypt: crypt.roll("tinker", 6, 1, kind="resist"),
        lambda crypt: crypt.do(death.harm, crypt.mort, "stress"),
        lambda crypt: vitals.recover(crypt.mort),
        lambda crypt: crypt.reach_conquest(),
    ],
)
def test_the_limits_lapse_as_play_moves_on(moving_on):
    crypt = Crypt()
    crypt.roll("smash", 1, 1)
    moving_on(crypt)
    assert crypt.roll("smash", 6, 1, kind="resist").verdict == "It is avoided."


def test_a_minions_failure_can_be_resisted_with_any_action():
    crypt = Crypt(packs=[Pack(name="Rats", dots={"smash": 1})])
    offers = crypt.roll("smash", 1, pack="Rats").offers
    assert [(each.step, each.body) for each in offers] == [("resist", 0), ("harm", 1)]
    assert crypt.roll("smash", 6, 1, kind="resist").verdict == "It is avoided."


def test_the_host_that_rolled_is_the_one_that_resists_and_dies():
    crypt = Crypt("Hivemind", packs=[Pack(name=n, dots={"smash": 1, "scan": 1}) for n in "AB"])
    crypt.roll("smash", 1, pack="B", position="deadly")
    crypt.roll("scan", 1, kind="resist", against_death=True)
    assert [each.name for each in crypt.sheet.standing] == ["A"]
