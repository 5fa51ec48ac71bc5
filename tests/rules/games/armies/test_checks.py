from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusal import Barred, Refusal
from rules.games.armies.combat import wounds
from rules.games.armies.heroes import advancement, creation, relationships, skills
from rules.games.armies.heroes.skills import Attempt
from rules.games.armies.model.book import BOOK, STATS
from rules.games.armies.model.percentile import KINDS, Check, dice_sum, digit_sum, flip
from rules.games.armies.model.sheet import Feeling, Notches
from rules.games.armies.rolls import deeds, groups, rolls
from tests.support.games.armies import Party


@pytest.mark.parametrize(
    ("kind", "skill", "face", "grade"),
    [
        ("minor", 15, 0, "automatic"),
        ("minor", 14, 15, "weak"),
        ("minor", None, 30, "weak"),
        ("minor", None, 31, "failure"),
        ("significant", 40, 40, "strong"),
        ("significant", 40, 41, "weak"),
        ("significant", 40, 60, "weak"),
        ("significant", 40, 61, "failure"),
        ("significant", None, 30, "weak"),
        ("significant", None, 31, "failure"),
        ("major", 40, 40, "strong"),
        ("major", 40, 41, "failure"),
        ("major", None, 2, "failure"),
        ("major", None, 1, "weak"),
        ("major", None, 55, "weak"),
        ("major", None, 66, "failure"),
        ("major", -20, 1, "critical"),
        ("major", 120, 100, "fumble"),
    ],
)
def test_grades_with_a_stat_of_60(kind, skill, face, grade):
    assert Check(kind=kind, skill=skill, stat=60, face=face).grade == grade


@pytest.mark.parametrize(("face", "passed"), [(1, True), (29, False), (30, True), (51, False)])
def test_a_minimum_roll(face, passed):
    assert Check(skill=50, minimum=30, face=face).passed is passed


@pytest.mark.parametrize(
    ("number", "as_dice", "as_rating", "flipped"),
    [(71, 8, 8, 17), (80, 18, 8, 8), (10, 11, 1, 1), (5, 15, 5, 50), (100, 20, 10, 100)],
)
def test_sums_and_flips(number, as_dice, as_rating, flipped):
    assert (dice_sum(number), digit_sum(number), flip(number)) == (as_dice, as_rating, flipped)


@given(st.sampled_from(KINDS), st.integers(-50, 150), st.integers(1, 99), st.integers(1, 100))
def test_more_skill_never_turns_a_pass_into_a_failure(kind, skill, stat, face):
    less, more = (Check(kind=kind, skill=n, stat=stat, face=face) for n in (skill, skill + 1))
    assert more.passed >= less.passed
    assert flip(flip(face)) == face


def test_a_shift_moves_both_numbers_and_a_relationship_only_the_skill():
    feeling = Feeling(about="Jim", name="loudmouth", points=8)
    _, check = skills.prepare(Party().sheet, Attempt("notice", shift=-10, feelings=[feeling]))
    assert (check.skill, check.stat) == (48, 55)


def test_a_skill_that_nobody_listed_needs_its_stat():
    with pytest.raises(Refusal, match="unskilled"):
        skills.prepare(Party().sheet, Attempt("Juggling"))
    assert skills.prepare(Party().sheet, Attempt("Juggling", stat="speed"))[1].target == 25


def test_the_books_two_feelings_leave_ten_of_a_soul_of_45():
    party = Party()
    party.add("Marsha"), party.add("Jim")
    party.do(relationships.feel, party.ada, "fond", 5, "Marsha")
    party.do(relationships.feel, party.ada, "loudmouth", 8, "Jim")
    assert party.sheet.pool == 10
    party.do(relationships.feel, party.ada, "fond", 13, None, "loudmouth")
    assert [(each.label, each.points) for each in party.sheet.feelings] == [("Marsha: fond", 13)]
    party.do(relationships.feel, party.ada, "fond", 0)
    assert party.sheet.pool == 23
    with pytest.raises(Refusal, match="someone else"):
        party.do(relationships.feel, party.ada, "proud", 1, "Ada")


def test_an_obsession_holds_a_hit_until_it_is_kept_or_flipped():
    party = Party(obsession_skill="Firearms")
    party.fight()
    aim = deeds.aim_at(party.play(), None, "handgun")
    party.do(deeds.attack, party.ada, Attempt("Firearms"), aim, dice=[14])
    assert party.foe.damage == 0
    party.do(rolls.change, party.roll_id, None, reroll=False)
    assert party.foe.damage == 41
    assert not party.sheet.used.passions


def test_rolling_again_keeps_the_roll_that_was_waiting():
    party = Party(obsession_skill="Notice")
    party.do(deeds.search, party.ada, Attempt("Notice"), "Barn", dice=[24])
    party.do(deeds.check, party.ada, Attempt("Body"), dice=[5])
    assert party.hideout.rating == 24


def test_the_callous_have_no_passions():
    party = Party(meters={"violence": Notches(hardened=10), "self": Notches(hardened=10)})
    (rolled,) = party.do(deeds.check, party.ada, Attempt("Notice"), dice=[90])
    assert not rolled.offers


@pytest.mark.parametrize(
    ("before", "dice", "after", "failed"),
    [
        ((4, 0), [], (4, 0), False),
        ((3, 0), [65], (4, 0), False),
        ((3, 4), [66], (3, 5), True),
        ((3, 5), [], (3, 5), True),
    ],
)
def test_a_rank_4_stress(before, dice, after, failed):
    party = Party(meters={"self": Notches(hardened=before[0], failed=before[1])})
    (asked,) = party.do(groups.stress, party.ada, "self", 4, dice=dice)
    notches = party.sheet.notches("self")
    assert ((notches.hardened, notches.failed), asked.group.answers["ada"].failed) == (
        after,
        failed,
    )


@pytest.mark.parametrize(
    ("weapon", "face", "damage"),
    [
        ("bare hands", 80, 18),
        ("knife", 44, 11),
        ("machete", 44, 44),
        ("fire axe", 11, 11),
        ("fire axe", 23, 14),
        ("knife", 1, 60),
        ("handgun", 43, 43),
        ("handgun", 63, 50),
        ("rifle", 1, 80),
    ],
)
def test_damage(weapon, face, damage):
    assert wounds.damage_of(Check(skill=90, face=face), weapon, body=60) == damage


@pytest.mark.parametrize(
    ("damage", "word"),
    [(0, "unhurt"), (14, "bruised"), (15, "hurt"), (54, "barely standing"), (55, "out cold")],
)
def test_wounds_as_words(damage, word):
    assert (wounds.condition(60, damage), wounds.condition(60, 60)) == (word, "dead")


def test_first_aid_helps_once_between_wounds():
    party = Party()
    party.wound(party.ada, 20)
    party.do(deeds.aid, party.ada, Attempt("First Aid"), party.ada, dice=[25])
    assert party.damage == 13
    with pytest.raises(Barred, match="all it can"):
        party.do(deeds.aid, party.ada, Attempt("First Aid"), party.ada)


@pytest.mark.parametrize(
    ("what", "times", "rating", "left"),
    [("Notice", 3, 53, 17), ("body", 1, 61, 18), ("Leadership", 1, 10, 10)],
)
def test_what_xp_buys(what, times, rating, left):
    party = Party(xp=20)
    (improved,) = party.do(advancement.improve, party.ada, what, times)
    assert (improved.rating, party.sheet.xp) == (rating, left)


@pytest.mark.parametrize(("what", "times"), [("Notice", 4), ("Body", 2)])
def test_a_session_limits_what_xp_buys(what, times):
    party = Party(xp=20)
    with pytest.raises(Barred, match="XP a session"):
        party.do(advancement.improve, party.ada, what, times)


def test_a_match_on_a_major_check_teaches_once_a_session():
    party = Party()
    for kind, rating in [("significant", 50), ("major", 51), ("major", 51)]:
        party.do(deeds.check, party.ada, Attempt("Notice", kind), dice=[88])
        assert party.sheet.skill("Notice").rating == rating


@pytest.mark.parametrize("level", BOOK.levels)
def test_a_random_survivor_is_legal(level):
    party, allowed = Party(), BOOK.levels[level]
    party.state.house_rules.power_level = level
    for seed in range(30):
        sheet = creation.random_sheet(party.play(Random(seed)))
        assert sum(map(sheet.stat, STATS)) == allowed.stats
        assert creation.extra_spent(sheet) <= allowed.extra
        assert all(each.rating <= min(allowed.cap, sheet.stat(each.stat)) for each in sheet.skills)
        assert sheet.skill(sheet.obsession_skill)


@pytest.mark.parametrize(
    ("weapon", "face", "waits"),
    [
        ("bare hands", 34, False),
        ("bare hands", 10, True),
        ("bare hands", 1, False),
        ("rifle", 34, True),
        ("rifle", 1, False),
    ],
)
def test_a_hit_waits_for_its_flip_only_where_that_could_change_it(weapon, face, waits):
    skill = deeds.fighting_skill(weapon)
    party = Party(obsession_skill=skill)
    aim = deeds.aim_at(party.play(), None, weapon)
    rolled, *_ = party.do(deeds.attack, party.ada, Attempt(skill), aim, dice=[face])
    assert (rolled.roll.waiting, rolled.offers.obsession) == (waits, waits)


@pytest.mark.parametrize(
    ("weapon", "dice", "damage"),
    [("rifle", [12, 47], 47), ("rifle", [12, 1], 2), ("rifle", [1], 80), ("knife", [12, 36], 12)],
)
def test_a_hit_on_a_survivor_takes_its_damage_from_a_second_roll(weapon, dice, damage):
    party = Party()
    party.add("Bo")
    aim = deeds.aim_at(party.play(), "Bo", weapon)
    party.do(deeds.attack, party.ada, Attempt(deeds.fighting_skill(weapon)), aim, dice=dice)
    assert (party.blow.survivor_id, party.blow.damage) == ("bo", damage)
