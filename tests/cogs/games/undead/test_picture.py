"""The board's picture. The twin tests compare its bytes."""

from typing import get_args

import pytest

from cogs.games.undead.picture.conquest import WarTable
from rules.games.undead.model.book import CandleTheme
from rules.games.undead.world import candle
from tests.support.games.undead import Crypt, board
from tests.support.meaning import mentions
from tests.support.record import attached


async def test_it_is_redrawn_only_when_what_it_shows_changes(table):
    [picture] = board(table).attachments
    assert mentions(picture.description, "Candle", "0 of 6", "Horde", "Horror", "Corruption")
    await table.volt.fill(board(table), "Atmosphere…", "Bones", "Bells", "Mould")
    assert [each.id for each in board(table).attachments] == [picture.id]

    before = attached(table, board(table))
    await table.gm.run("campaign rules", name="candle", value="6+4+2")
    assert mentions(board(table).attachments[0].description, "stage 1 of 3")
    assert attached(table, board(table))[1] != before[1]
    await table.gm.run("campaign rules", name="candle", value="none")
    assert "Candle" not in board(table).attachments[0].description


@pytest.mark.parametrize(("ticks", "spent"), [(0, [0, 0, 0]), (7, [6, 1, 0]), (13, [6, 4, 2])])
def test_layered_candles_burn_in_turn(ticks, spent):
    crypt = Crypt(house_rules={"candle": "6+4+2"})
    crypt.conquest.candle = ticks
    assert candle.layers(crypt.state) == list(zip(spent, [6, 4, 2], strict=True))


@pytest.mark.parametrize("theme", get_args(CandleTheme))
def test_every_theme_shows_time_passing(theme):
    tables = (
        WarTable(title="", theme=theme, reading="", candles=[(spent, 6)], rot=0, banners=[])
        for spent in (0, 3, 6)
    )
    assert len({each.picture().png() for each in tables}) == 3
