from random import Random

import pytest
from pydantic import ValidationError

from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.table import MAX_TABLES, Table
from rules.tables import collection
from rules.tables.reading import read_table
from rules.tables.rolling import MAX_NESTED, roll_on
from tests.support.dice import ScriptedDice
from tests.support.play import GM, Game

PETS = Table.listing("Pets", ["a cat", "1d4 rats"])


@pytest.mark.parametrize(
    ("rows", "faces", "texts"),
    [
        ("2D6+1 dogs\nb", [1, 3, 4], ["8 (2D6+1) dogs"]),
        ("[[2d6kh1]] dogs, {x}\nb", [1, 3, 4], ["4 (2d6kh1) dogs, {x}"]),
        ("2d6 x 1,000 coins\nb", [1, 3, 4], ["7000 (2d6 x 1,000) coins"]),
        ("R2D2 on the 3rd\nb", [1], ["R2D2 on the 3rd"]),
        ("A child with [[ pets ]]\nb", [1, 2, 3], ["A child with 3 (1d4) rats"]),
        ("A child with [[Gone]]\nb", [1], ["A child with Gone"]),
        ("a\nb\nRoll twice", [3, 3, 2, 2, 1], ["b", "a"]),
        ("a\nb, and roll again", [2, 1], ["b", "a"]),
        ("a\nb, and roll again", [2] * 5, ["b"] * 5),
        ("a\nRoll again", [2, 1], ["a"]),
        ("a\nThe wheels start to roll again", [2], ["The wheels start to roll again"]),
        ("2-6 a\n7-12 b", [3, 4], ["b"]),
        ("11-36 a\n41-66 b", [4, 1], ["b"]),
        ("1-60 a\n61-66 b", [7], ["a"]),
    ],
)
def test_a_row_resolves(rows, faces, texts):
    script = ScriptedDice(*faces)
    assert roll_on(Dice(script), read_table("Streets", rows).table, {"pets": PETS}).texts == texts
    assert not script.faces


def test_tables_that_name_each_other_come_to_an_end():
    ring = Table.listing("Ring", ["[[Ring]] [[Ring]]"])
    assert len(roll_on(Dice(Random(1)), ring, {"ring": ring}).throws) == MAX_NESTED + 1


def test_a_players_roll_never_reaches_into_a_secret_table():
    game = Game()
    for name, rows in [("Twist", "The mayor did it"), ("Gossip", "They say: [[Twist]]")]:
        game.do(collection.add, read_table(name, rows), by=GM)
    game.do(collection.share, "gossip", shared=True, by=GM)
    assert game.do(collection.roll, "gossip", dice=[1])[0].result.texts == ["They say: Twist"]
    [rolled] = game.do(collection.roll, "gossip", dice=[1, 1], by=GM)
    assert rolled.result.texts == ["They say: The mayor did it"]


@pytest.mark.parametrize(
    ("name", "rows", "cause"),
    [
        ("POWERS", "a", "The game has a table"),
        ("table 1", "a", "set replace"),
        ("New", "a\n[[Pest]]", "Row 2 has “..Pest..”"),
        ("New", "9999d6 rats", "Row 1 has “9999d6”"),
        ("New", "a", "no room"),
    ],
)
def test_what_cannot_be_added(name, rows, cause):
    game = Game()
    for number in range(MAX_TABLES):
        game.do(collection.add, read_table(f"Table {number}", "a"), by=GM)
    with pytest.raises(Refusal, match=cause):
        game.do(collection.add, read_table(name, rows), by=GM)


@pytest.mark.parametrize(
    "change", [{"dice": "1d3"}, {"dice": "1d1; 2d6"}, {"rows": []}, {"name": "Other"}]
)
def test_a_stored_table_is_checked(change):
    with pytest.raises(ValidationError):
        Game().state.tables = {"pets": {**PETS.model_dump(), **change}}
