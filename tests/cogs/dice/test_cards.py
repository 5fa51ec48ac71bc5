from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.ui.render import message
from cogs.dice.cards.odds import percent
from cogs.dice.cards.rolls import rolled_openly
from cogs.dice.cog import how_it_reads
from cogs.kit.dice_lines import dice_line, signed
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.dice import roll
from rules.dice.events import Result, RolledOpenly
from rules.dice.rolling import roll_all
from tests.support.dice import ScriptedDice

POOLS = st.builds(
    lambda count, sides, modifiers: f"{count}d{sides}{''.join(modifiers)}",
    st.sampled_from(["", 2, 9, 40]),
    st.sampled_from([6, 20, 66, "%", 1000000]),
    st.lists(
        st.sampled_from(["kh9", "!", "ro<13", "rr>5", "t6", "t6f11", "!!", "mi5"]), max_size=2
    ),
)
SUMS = st.recursive(
    POOLS | st.sampled_from(["3", "1000000000"]),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds("{{{},{}}}kh".format, inner, inner)
    ),
    max_leaves=8,
)
ROLLS = st.builds(
    "{}{}{}{}".format,
    st.sampled_from(["", "", "5 "]),
    SUMS,
    st.sampled_from(["", " adv", "+1>=9"]),
    st.sampled_from(["", " # " + "*@" * 40, " [{}]"]),
)
COMMANDS = st.lists(ROLLS, min_size=1, max_size=4).map("; ".join)
SCRAPS = st.text("0123456789dkehlrotfx!%+-*/()<>=;#[]{} \n−İı\N{KELVIN SIGN}²", max_size=12)


def assert_it_fits(text):
    result = Result(member_id=2**63, name="", rolls=roll_all(Dice(Random(1)), text))
    card = rolled_openly(RolledOpenly(result=result, again="#"))
    embed = message(card)["embed"]
    assert (embed.title, embed.description) == (card.title, "\n".join([*card.lines, card.status]))
    totals = [line.rpartition(" = **")[2] for line in card.lines if line.startswith("🎲 ")]
    assert [each.partition("**")[0] for each in totals] == [signed(r.total) for r in result.rolls]


@settings(max_examples=400)
@given(st.text(max_size=520) | COMMANDS | st.builds("{}{}{}".format, SCRAPS, POOLS, SCRAPS))
@example("d6 # \0")
def test_any_text_gives_a_card_that_fits_or_a_refusal(text):
    assert how_it_reads(text)[text]
    with suppress(Refusal):
        assert_it_fits(text)


@pytest.mark.parametrize(
    "text",
    [
        "20 100d100",
        "2000d1000000",
        "20 -50d1000000ro>1*1000000>=1",
        "20 " + "+".join(["d9!"] * 70),
        "4d6" + "k" * 497,
        ";".join(f"{count}d99ro>1t9f8>1 #****" for count in range(30, 50)),
        "d6 #" + "@" * 496,
        "20 d100!!>3",
        "20 {" + ",".join(["d9mi5"] * 80) + "}k9",
    ],
)
def test_the_biggest_rolls_fit_with_their_totals(text):
    assert_it_fits(text)


@pytest.mark.parametrize(
    ("text", "faces", "line"),
    [
        ("2d10!-4", [10, 3, 4], "[10💥 3 4] − 4 = **13**"),
        ("4d6kh3", [2, 6, 1, 4], "[2 6 ~~1~~ 4] = **12**"),
        ("2d6ro1x2", [1, 4, 3], "[~~1~~↻ 4 3] × 2 = **14**"),
        ("3d10t6f1", [1, 4, 9], "[1↓ 4 **9**✓] = **0**"),
        ("(2dF)>0", [1, 2], "([−1 0]) = **−1** ❌ fail"),
        ("2d6!!", [6, 3, 6, 2], "[6💥+6💥+2→14 3] = **17**"),
        ("2d6!!kl1", [6, 3, 2], "[~~6💥+2→8~~ 3] = **3**"),
        ("2d6!!ma7t7", [6, 3, 2], "[**6💥+2→7**✓ 3] = **1**"),
        ("3d6min2", [1, 2, 5], "[1→2 2 5] = **9**"),
        ("{d8!, d6!}kh1+1", [7, 6, 3], "{[~~7~~], [6💥 3]}kh1 + 1 = **10**"),
        ("max(d6ro1, d8)", [1, 2, 5], "max([~~1~~↻ ~~2~~], [5]) = **5**"),
    ],
)
def test_a_line_marks_what_became_of_each_die(text, faces, line):
    assert dice_line(roll(Dice(ScriptedDice(*faces)), text)) == f"🎲 {line}"


def test_a_line_says_when_the_floor_holds_it_up():
    damage = roll(Dice(ScriptedDice(1)), "1d10-4", explode=True, floor=0)
    assert dice_line(damage) == "🎲 [1] − 4 = **0** (the least it can be)"


def test_a_long_line_counts_the_dice_that_it_leaves_out():
    line = dice_line(roll(Dice(ScriptedDice(*[2] * 100)), "100d6"), 40)
    assert line == "🎲 [2 2 2 2 2 2 2 … 93 more] = **200**"


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        ("1/3", "33.3%"),
        ("1/46656", "1 in 46,656"),
        ("1e-7", "under 1 in a million"),
        ("0.9999", "over 99.9%"),
        ("1", "100%"),
    ],
)
def test_a_chance_is_not_rounded_to_never_or_always(chance, words):
    assert percent(Fraction(chance)) == words
