import json
import logging
import re

import pytest

from rules.campaigns.safety import BoundaryAdded, BoundaryRemoved, XCardRaised
from rules.core.campaign import MAX_BOUNDARIES
from rules.registry import GAMES
from tests.support.meaning import showing, shown
from tests.support.table import open_table, options, text
from tests.support.voices import stored, whole_database

RANDOM = re.compile(r"\b[0-9a-f]{10}(?:[0-9a-f]{6}|[0-9a-f]{14})?\b")


def x_cards(table, channel=None):
    return showing(table.public(channel), XCardRaised)


@pytest.mark.parametrize("game", GAMES)
async def test_the_x_card_freezes_any_game_and_tells_the_table(empty_table, game):
    table = empty_table
    await table.gm.run("campaign start", game=game)
    await table.gm.run("timer start", label="Fuse", time="5m", secret=False)
    assert (await table.volt.run("session xcard")).ephemeral
    [card] = x_cards(table)
    assert stored(table, card).interaction_metadata is None
    assert table.pinged(card) == {table.gm.id}
    await table.wait(minutes=10)
    assert not any("Time is up" in text(each) for each in table.public())
    await table.gm.run("session resume")
    await table.wait(minutes=5)
    assert "Time is up" in text(table.public()[-1])


async def typed(seat):
    await seat.run("session xcard")
    await seat.run("session lines", line="Harm to pets")


async def pressed(seat):
    await seat.take(await seat.run("play"), "✖️ X-card")
    listed = await seat.take(await seat.run("play"), "Lines and veils")
    await seat.fill(listed, "Add a veil…", "Surgery")


async def unanswered(seat):
    seat.table.forgiven = True
    seat.table.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    await typed(seat)
    await seat.run("session lines", line="Harm to pets")  # refused


@pytest.mark.parametrize("ask", [typed, pressed, unanswered])
async def test_nothing_stored_sent_or_logged_depends_on_who_asked(tmp_path, caplog, ask):
    """The GM, a player and a passer-by ask, one of them from a thread of their own."""
    caplog.set_level(logging.DEBUG, "bot")
    traces = []
    for number, name in enumerate(["gm", "volt", "stranger"]):
        async with open_table(tmp_path / f"{number}.db") as table:
            await table.begin()
            table.stranger = table.seat("stranger")
            aside = await table.thread("aside", table.volt, private=True)
            seat = table.volt.at(aside) if name == "volt" else getattr(table, name)
            since = len(table.requests)
            caplog.clear()
            await ask(seat)
            assert len(x_cards(table)) == 1
            sent = [
                (request.path, request.json)
                for _, request in table.requests[since:]
                if request.method != "GET" and request.path.startswith(("/channels", "/users"))
            ]
            logged = [each.getMessage() for each in caplog.records if each.name.startswith("bot")]
            # A message's id depends on how many private answers went before it.
            table.sql("UPDATE delivery SET message_id = NULL")
            rows = {
                key: sorted(RANDOM.sub("", str(row)) for row in rows)
                for key, rows in whole_database(table).items()
            }
            traces.append((RANDOM.sub("", json.dumps(sent)), logged, rows))
    assert traces[0] == traces[1] == traces[2]


async def test_every_scene_in_play_is_told(table):
    cellar, aside, idle = [await table.thread(name, table.volt) for name in "abc"]
    await table.brick.at(cellar).run("roll", 3, dice="1d6")
    await table.gm.at(aside).run("gm scene", name="Roof")
    await table.volt.at(idle).run("session xcard")
    assert [len(x_cards(table, each)) for each in (None, cellar, aside, idle)] == [1, 1, 1, 0]


async def test_it_works_in_a_break_but_pings_once_a_minute(table):
    await table.gm.run("session pause")
    answers = [text(await seat.run("session xcard")) for seat in (table.volt, table.brick)]
    assert (len(x_cards(table)), len(set(answers))) == (1, 1)
    await table.gm.run("session resume")
    await table.brick.run("session xcard")
    await table.wait(minutes=1)
    await table.brick.run("session xcard")
    assert len(x_cards(table)) == 3


async def test_undo_takes_back_what_came_before_and_not_the_x_card(table):
    await table.gm.run("gm scene", name="Cellar")
    await typed(table.volt)
    assert "Cellar" in text(await table.gm.undo())
    assert table.sql("SELECT paused FROM campaign") == [(1,)]
    assert "Harm to pets" in text(await table.brick.run("session lines"))


async def test_lines_and_veils_are_read_by_all_and_removed_in_the_open(table):
    await table.volt.run("session lines", line="Harm to pets", veil="Surgery")
    await table.brick.run("session lines", line="surgery")
    assert shown(table, BoundaryAdded).boundary.kind == "line"
    assert "a line already" in await table.volt.refused("session lines", veil="Surgery")
    assert options(await table.brick.run("session lines")) == []
    listed = await table.gm.run("session lines")
    assert options(listed) == [("Harm to pets", "line"), ("surgery", "line")]
    await table.gm.pick(listed, "pets")
    assert shown(table, BoundaryRemoved).member_id == table.gm.id
    assert "pets" not in text(await table.brick.run("session lines"))


async def test_a_full_list_is_shown_whole(table):
    for number in range(MAX_BOUNDARIES):
        await table.volt.run("session lines", veil=f"{number:x<100}")
    await table.volt.refused("session lines", line="One more")
    assert text(await table.gm.run("session lines")).count("•") == MAX_BOUNDARIES
