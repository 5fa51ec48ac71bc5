"""A fight's picture: when it is uploaded, what it gives away, and that no card depends on it."""

from contextlib import nullcontext
from io import BytesIO
from random import Random
from unittest.mock import patch

import pytest
from PIL import Image

from bot.outbox import painter
from cogs.games.superdead.combat.picture.battlefield import Battlefield
from cogs.games.superdead.combat.picture.layout import MAX_COLUMNS, arrange
from cogs.kit.art.lettering import clipped, spelt
from rules.games.superdead.combat.battlefield.tokens import Token
from tests.support.meaning import mentions
from tests.support.record import attached
from tests.support.table import labels
from tests.support.twins import play_twins


def alt(message):
    [picture] = message.attachments
    return picture.description


def uploads(table):
    bodies = (request.json for _, request in table.requests if isinstance(request.json, dict))
    return sum(bool(body.get("data", body).get("attachments")) for body in bodies)


async def test_it_is_drawn_once_a_phase_and_declarations_keep_it(table):
    await table.gm.run("combat start", foes="3 zombies", feet=60)
    first = attached(table, table.board)
    assert Image.open(BytesIO(first[1])).format == "PNG"
    assert mentions(alt(table.board), "Volt", "Brick", 60, "Shamblers", 3)

    await table.restart()
    before = len(table.requests)
    await table.volt.press(table.board, "Cover")
    assert len(table.requests) == before + 1
    await table.brick.run("gear add", item="Baseball Bat")
    assert (uploads(table), attached(table, table.board)) == (1, first)

    await table.gm.press(table.board, "GM: Next")
    assert mentions(alt(table.board), "melee", "cover", 30)
    table.dice.free = True
    await table.gm.press(table.board, "GM: Resolve")
    assert "Dodge" in labels(table.results)
    await table.volt.press(table.results, "Dodge")
    assert uploads(table) == 2


async def test_it_follows_a_gms_change_and_goes_with_the_board(table):
    await table.gm.run("combat start", foes="criminal")
    board = table.board
    await table.gm.run("combat add", foes="2 crickets")
    assert mentions(alt(board), "Crickets", 2)
    await table.gm.undo()
    assert "Crickets" not in alt(board)
    await table.gm.undo()
    assert not board.attachments


async def test_a_retried_post_has_it_after_a_restart(table):
    table.fail(table.channel, 503)
    await table.gm.run("combat start", foes="criminal")
    table.mend()
    await table.restart(minutes=1)
    assert mentions(alt(table.board), "Criminal")


async def test_a_board_that_answers_a_player_gets_it_afterwards(table):
    await table.gm.run("combat start", foes="criminal")
    first = attached(table, table.board)
    await table.volt.run("combat show")
    assert attached(table, table.board) == first


async def test_a_ping_goes_out_before_it_is_drawn(table):
    await table.gm.run("campaign settings", pace="by post")
    await table.gm.run("combat start", foes="criminal")
    assert table.volt.id in table.pinged(table.board)
    assert not table.last_post(table.board).get("attachments")
    assert mentions(alt(table.board), "Criminal")


@pytest.mark.parametrize("trouble", ["a fault", "a backlog", "no permission"])
async def test_the_board_goes_without_it_and_does_not_keep_trying(table, trouble, caplog):
    if trouble == "no permission":
        table.fail(table.channel, 403, 50013, times=1)
    patched = {
        "a fault": patch.object(Battlefield, "png", side_effect=OSError),
        "a backlog": patch.object(painter, "PLACES", 0),
    }
    with patched.get(trouble, nullcontext()):
        await table.gm.run("combat start", foes="criminal")
    assert ("Could not draw" in caplog.text) == (trouble == "a fault")
    caplog.clear()
    before = len(table.requests)
    await table.volt.press(table.board, "Cover")
    assert len(table.requests) == before + 1
    assert not table.board.attachments


async def test_its_bytes_tell_nothing_of_a_hordes_size_or_of_hidden_foes(tmp_path):
    async def game(table, secret):
        size, lurking = secret
        table.dice.free = True
        await table.gm.run("combat start", foes=f"{size} zombies", range="near")
        await table.gm.run("combat add", foes=lurking, hidden=True)
        await table.gm.press(table.board, "GM: Next")
        assert mentions(alt(table.board), "horde", "range")

    await play_twins(tmp_path, game, (25, "criminal"), (45, "3 soldier"))


@pytest.mark.parametrize("count", [1, 2, 5, 16, 40, 180])
def test_any_crowd_fits_a_phone_and_is_all_counted(count):
    rng = Random(count)
    names = ["Guard A", "W" * 50, "雷电侠", "Молния", "البرق", "🔥", "a " * 25]
    tokens = [
        Token(
            name=rng.choice(names),
            team=rng.choice(["heroes", "foes"]),
            figure=rng.choice(["person", "super"]),
            at=rng.randrange(-4, 5) * 30,
            marks=rng.choice([(), ("hurt",), ("severely wounded", "bitten", "netted", "pinned")]),
        )
        for _ in range(count)
    ]
    spots, rows = arrange(tokens)
    assert sum(spot.columns(rows) for spot in spots) <= MAX_COLUMNS
    assert sum(each.count for spot in spots for each in spot.tokens) == count
    picture = Battlefield(title="Round 1", tokens=tokens, night=True).picture()
    drawn = Image.open(BytesIO(picture.png()))
    assert drawn.height < 1.4 * drawn.width
    assert len(picture.alt) <= 1024


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Молния", "Молния"), ("Volt 🦾", "Volt"), ("雷电侠", "Hero 2"), ("🦾", "Hero 2")],
)
def test_a_name_is_never_drawn_as_empty_boxes(name, shown):
    assert spelt(name, "Hero 2") == shown


def test_a_clipped_name_keeps_its_letter():
    assert clipped("Extraordinary Officer B", 200, 28).endswith("… B")
