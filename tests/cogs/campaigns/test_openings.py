import pytest

from rules.games.squad.world.origins import Outbreak
from rules.games.superdead.world.generators import SettingOpened
from tests.support.meaning import event


@pytest.mark.parametrize(
    ("game", "opening", "dice", "told"),
    [
        ("superdead", "fellsmore", [], "Fellsmore"),
        ("squad", "after the bomb", [], "After the bomb"),
        ("squad", "Roll for it", [2], "After the bomb"),
        ("squad", "Bees, somehow", [], "Bees, somehow"),
    ],
)
async def test_a_campaign_starts_from_an_opening(empty_table, game, opening, dice, told):
    await empty_table.gm.run("campaign start", *dice, game=game, opening=opening)
    opened = event(empty_table.public()[-1], SettingOpened | Outbreak)
    assert (opened.origin if game == "squad" else opened.name).startswith(told)


async def test_openings_are_the_chosen_games(empty_table):
    gm = empty_table.gm
    assert "Gulf Pearl" in await gm.suggestions("campaign start", "opening")
    assert "Roll for it" in await gm.suggestions("campaign start", "opening", game="squad")
    assert "Atlantis" in await gm.refused("campaign start", opening="Atlantis")
    assert empty_table.sql("SELECT * FROM campaign") == []
