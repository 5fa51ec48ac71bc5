"""An action draws each live card once, however much of what it shows has changed."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

from bot.ui.registry import CardRegistry
from tests.support.games import armies


@contextmanager
def most_draws():
    """Gives a function that says how often the most drawn subject was."""
    drawn, own = Counter(), CardRegistry.draw

    def draw(registry, thing):
        drawn.update(filter(None, [getattr(thing, "subject", None)]))
        return own(registry, thing)

    with patch.object(CardRegistry, "draw", draw):
        yield lambda: max(drawn.values())


async def test_a_declaration_draws_the_board_once(table):
    await table.gm.run("combat start", foes="criminal")
    with most_draws() as most:
        await table.volt.press(table.board, "Advance")
    assert most() == 1


async def test_a_horde_that_strikes_a_crowd_does_not_redraw_for_each_blow(empty_table):
    table = empty_table
    table.dice.free = True
    await armies.begin(table)
    for number in range(6):
        await table.seat(f"extra{number}").run("character random", name=f"Extra {number}")
    await table.gm.run("armies horde", rating=40)
    with most_draws() as most:
        await table.gm.press(armies.horde_card(table), "GM: Ten minutes")
    assert most() <= 2  # as news, and as it then stands
