import pytest

from rules.core.parsing import choose
from rules.core.refusal import Refusal

WALKERS = ["Walker 10", "Walker 1", "Rick"]


@pytest.mark.parametrize(
    ("typed", "found"), [("walker 1", "Walker 1"), ("10", "Walker 10"), (" RI ", "Rick")]
)
def test_an_exact_name_wins_and_a_clear_part_will_do(typed, found):
    assert choose(typed, WALKERS, "foe") == found


@pytest.mark.parametrize(("typed", "cause"), [("walk", "more than one"), ("Carl", "no foe called")])
def test_an_unclear_name_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        choose(typed, WALKERS, "foe")
