"""The chances that /play quotes, against every way that the dice can fall."""

from itertools import product
from math import prod

import pytest

from rules.games.undead.rolls import odds
from rules.games.undead.rolls.twists import Attempt
from tests.support.games.undead import Crypt


@pytest.mark.parametrize(
    ("action", "sheet", "overwatch", "dice"),
    [
        ("smash", {}, None, 2),
        ("scan", {}, None, 2),
        ("smash", {"shock": ["muscles"]}, None, 1),
        ("smash", {"gifts": ["mercy"]}, None, 2),
        ("scan", {}, "another", 1),
    ],
)
def test_a_rolls_chance_is_its_share_of_the_throws(action, sheet, overwatch, dice):
    def crypt():
        made = Crypt(**sheet)
        made.conquest.overwatch_id = overwatch
        return made

    throws = [crypt().roll(action, *faces).throws[0] for faces in product((1, 4, 6), repeat=dice)]
    weight = {1: 3 / 6, 4: 2 / 6, 6: 1 / 6}
    shares = [(each, prod(map(weight.get, each.faces))) for each in throws]
    works = sum(share for each, share in shares if each.result != "failure")
    succeeds = sum(share for each, share in shares if each.succeeded)
    made = crypt()
    quoted = odds.of_a_roll(made.play(), made.mort, Attempt(action))
    assert tuple(quoted) == pytest.approx((works, succeeds))


def test_endless_wave_gives_a_failure_one_more_die():
    crypt = Crypt()
    assert odds.of_a_domain(crypt.play(), "horde") == pytest.approx(1 / 6)
    crypt.gain("Endless Wave")
    assert odds.of_a_domain(crypt.play(), "horde") == pytest.approx(1 / 6 + 1 / 12)
