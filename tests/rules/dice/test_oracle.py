import pytest

from rules.core.dice import Dice
from rules.dice.oracle import ask
from tests.support.dice import ScriptedDice


@pytest.mark.parametrize(
    ("odds", "plain_yeses", "plain_noes"), [("unlikely", 1, 5), ("even", 3, 3), ("likely", 5, 1)]
)
def test_each_face_has_its_answer(odds, plain_yeses, plain_noes):
    answers = [ask(Dice(ScriptedDice(die)), "Is it locked?", odds).answer for die in range(1, 11)]
    edges = ["yes, but", "no, but"]
    assert answers == ["yes, and", *["yes"] * plain_yeses, *edges, *["no"] * plain_noes, "no, and"]
