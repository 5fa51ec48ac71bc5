from random import Random

import pytest

from rules.core.dice import Dice
from rules.core.likeness import fold
from rules.core.refusal import Refusal
from rules.games.superdead.heroes.npcs import STAT_BLOCKS
from rules.games.superdead.model.state import State
from rules.games.superdead.world import generators, travel
from rules.games.superdead.world.tables import ORGANIZATIONS, SETTINGS, TABLES
from rules.tables import collection
from rules.tables.rolling import INSERT, is_dice, roll_on
from tests.support.play import GM, Game

BY_NAME = {fold(table.name): table for table in TABLES}


@pytest.mark.parametrize(
    ("name", "dice", "texts"),
    [
        ("Encounters", [8, 7], ["7 (1d7) zombies"]),
        ("Encounters", [10, 9, 9], ["Five zombies", "16 (1d9+7) zombies"]),
        ("Organizations", [13], ["Firefighters (civil)"]),
        (
            "Organizations",
            [14, 10, 10, 5, 8, 9],
            ["Police (civil), out to keep survivors safe and wipe out mutants"],
        ),
        (
            "Organizations",
            [64, 6],
            ["International Crime Syndicate (criminal): the Yakuza, from Japan"],
        ),
        ("Organizations", [100], ["Marines (military)"]),
        ("Fleeing the scene", [4, 4], ["The zombies catch sight of you"]),
        ("Powers", [20], ["Transformation"]),
    ],
)
def test_the_books_tables(name, dice, texts):
    assert Game().do(collection.roll, name, dice=dice, by=GM)[0].result.texts == texts


def test_every_row_names_real_tables_and_dice():
    dice = Dice(Random(1))
    for table in TABLES:
        for insert in (each for row in table.rows for each in INSERT.finditer(row.text)):
            assert fold(insert["named"] or "") in BY_NAME or is_dice(insert["dice"])
        assert all(roll_on(dice, table, BY_NAME).texts)
    assert {block for each in ORGANIZATIONS for block in (each.leader, each.members)} <= {
        *STAT_BLOCKS
    }


def test_encounters_and_rumors_are_the_secret_ones():
    secret = {table.name for table in TABLES if table.secret}
    assert secret == {"Encounters", *(setting.table.name for setting in SETTINGS.values())}
    assert [setting.table.dice for setting in SETTINGS.values()] == ["1d6"] * 5


@pytest.mark.parametrize("name", SETTINGS)
def test_a_setting_starts_with_every_known_place_in_reach(name):
    game = Game()
    game.do(generators.open_setting, name, by=GM)
    assert State.model_validate(game.state.model_dump(mode="json")) == game.state
    _, *known = (title for title, place in SETTINGS[name].places.items() if place.known)
    assert [game.do(travel.route, title)[-1].name for title in known] == known
    with pytest.raises(Refusal, match="this campaign has one"):
        game.do(generators.open_setting, name, by=GM)


def test_a_rolled_npc_never_replaces_another():
    game = Game()
    for _ in range(2):
        game.do(generators.npc, None, None, dice=[4, 1, 2, 3, 4, 5], by=GM)
    assert [npc.name for npc in game.state.npcs.values()] == ["Alma Bell", "Alma Bell 2"]
    npc = game.state.npcs["alma bell"]
    assert (npc.toughness, npc.sheet.scores["athletics"]) == (3, 7)
    assert npc.notes.startswith("SWAT. Background: Athletics. Flaw: Clumsy.")
    with pytest.raises(Refusal, match="You have an NPC"):
        game.do(generators.npc, "Zealot", "alma bell", by=GM)
