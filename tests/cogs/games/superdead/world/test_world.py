from itertools import combinations
from random import Random

import pytest

from cogs.games.superdead.world.cards.drawing import picture
from cogs.games.superdead.world.cards.layout import lay_out
from rules.games.superdead.model.clock import HOUR
from rules.games.superdead.model.world import MAX_PLACES, Map, Place, Route
from rules.games.superdead.world.generators import Briefed, OrganizationMade, SettingOpened
from rules.games.superdead.world.plot import ARC, EntryRevealed, VillainMoved
from rules.games.superdead.world.time_passing import TimePassed
from rules.games.superdead.world.travel import RoadChecked, Travelled
from rules.tables.collection import ResultShown
from tests.support.meaning import assert_only_in, event, line_with, mentions
from tests.support.record import export
from tests.support.table import labels, text


@pytest.fixture
async def fellsmore(table):
    await table.gm.run("world setting", name="Fellsmore")
    return table


async def test_a_setting_opens_in_public_and_briefs_the_gm(table):
    briefing = await table.gm.run("world setting", name="Fellsmore")
    assert event(table.public()[-1], SettingOpened).start == "The Docks"
    assert "mobile reactor" in event(briefing, Briefed).setting.model_dump_json()
    assert "Dockworkers Union" in text(await table.gm.run("world setting"))
    mine, theirs = await table.gm.run("map show"), await table.volt.run("map show")
    assert "Krab Shack 🔒" in text(mine)
    assert_only_in(mine, "Westside", hidden_from=[theirs])
    assert table.env.backend.cdn.get(theirs.attachments[0].url).startswith(b"\x89PNG")
    noted, bare = [await seat.run("map show", place="hospital") for seat in (table.gm, table.volt)]
    assert_only_in(noted, "generators", hidden_from=[bare])
    posted = await table.gm.run("map show", public=True)
    assert (posted.ephemeral, text(posted)) == (False, text(theirs))


async def test_travel_is_previewed_then_rolled_in_secret_and_can_be_undone(fellsmore):
    table, posted = fellsmore, len(fellsmore.public())
    assert labels(await table.volt.run("map travel", to="hospital")) == ["Why?"]
    preview = await table.gm.run("map travel", to="WMD")
    assert line_with(preview, "🎲", 6, 10)
    assert line_with(preview, "🎲", "Eastside")
    assert len(table.public()) == posted
    await table.gm.press(preview, "Travel", 7, 8, 3)
    trip = table.public()[-1]
    *_, hospital, corner = event(trip, Travelled).stops
    assert (hospital.name, corner.name, corner.minutes) == (
        "Sammuel Johns Hospital",
        "WMD Corner",
        HOUR,
    )
    assert mentions(trip, 3, "13:00")
    assert event(trip, TimePassed).time == 13 * HOUR
    assert [(check.chance, die) for check, die in event(preview, RoadChecked).checks] == [(6, 7)]
    await table.gm.press(preview, "Show: Day 1, 12:40, first time in Eastside")
    assert "3 (1d7) zombies" in event(table.public()[-1], ResultShown).texts[0]
    assert "WMD Corner" in await table.volt.suggestions("map travel", "to")
    await table.gm.undo()
    await table.gm.undo()
    assert "WMD Corner" not in await table.volt.suggestions("map travel", "to")
    assert "12:00" in text(await table.volt.run("time show"))


async def test_a_trip_can_stop_short_of_what_falls_due(fellsmore):
    table = fellsmore
    await table.gm.run("plot timeline", text="Dam Break", after="50m")
    preview = await table.gm.run("map travel", to="WMD")
    assert line_with(preview, "12:50", "Dam Break")
    planned = text(preview)
    await table.gm.press(preview, "Stop at Sammuel Johns Hospital", 9, 5)
    assert "12:40" in text(table.public()[-1])
    assert_only_in(planned, "WMD", hidden_from=table.public())


async def test_a_stale_preview_moves_nobody(fellsmore):
    preview = await fellsmore.gm.run("map travel", to="hospital")
    await fellsmore.gm.run("map link", start="Docks", end="hospital", miles=9)
    assert "map has changed" in text(await fellsmore.gm.press(preview, "Travel"))


async def test_travel_waits_for_a_fight_unless_the_gm_insists(fellsmore):
    await fellsmore.gm.run("combat start", foes="criminal")
    barred = await fellsmore.gm.press(await fellsmore.gm.run("map travel", to="hospital"), "Travel")
    await fellsmore.gm.press(barred, "Allow anyway", 9, 5)
    assert "12:40" in text(await fellsmore.volt.run("time show"))


async def test_the_timeline_shows_in_a_rests_preview_and_reaches_the_gm_silently(table):
    await table.gm.run("plot timeline", text="Dam Break", time="6pm")
    assert "later time" in await table.gm.refused("plot timeline", text="x", day=1, time="9am")
    preview = await table.gm.run("time rest")
    assert line_with(preview, "18:00", "Dam Break")
    await table.gm.press(preview, "Run through")
    await table.gm.press(table.gm.dms[-1], "End the rest")
    moved = event(table.gm.dms[-1], VillainMoved)
    assert (moved.at, moved.text) == (18 * HOUR, "Dam Break")
    assert table.last_post(table.gm.dms[-1])["flags"] == 1 << 12


async def test_players_see_only_the_plot_that_they_were_told(table):
    await table.gm.run("plot point", text="Mayor Turns")
    hook = await table.gm.run("plot hook", text="Smoke Signals")
    untold = await table.volt.run("plot show")
    told = await table.gm.press(hook, "Tell the table")
    lead = event(table.public()[-1], EntryRevealed)
    assert (lead.kind, lead.text) == ("hook", "Smoke Signals")
    await table.gm.press(told, "Done")
    known = await table.volt.run("plot show")
    assert line_with(known, "Smoke Signals", "✓")
    assert_only_in(known, "Smoke", hidden_from=[untold])
    [key] = (await table.gm.suggestions("plot change", "entry", "mayor")).values()
    await table.gm.run("plot change", entry=key, session=9)
    whole = await table.gm.run("plot show")
    assert line_with(whole, 9, ARC[9], "Mayor Turns")
    assert_only_in(whole, "Mayor", hidden_from=[untold, known])


async def test_the_generators_answer_the_gm_alone(table):
    posted = len(table.public())
    made = await table.gm.run("world organization", 20, 9, 1, 2, 3, 4)
    shown = event(made, OrganizationMade)
    assert (shown.organization.name, shown.organization.kind) == ("Police", "civil")
    assert "wipe out mutants" in shown.detail
    assert line_with(made, "Alma Bell", "Police Detective")
    await table.gm.run("world npc", 1, 1, 1, like="Zealot", name="Brother Ash")
    assert "Brother Ash" in text(await table.gm.run("gm npc"))
    assert len(table.public()) == posted


@pytest.mark.parametrize("routes", [0, 49, 120])
def test_places_on_a_full_map_keep_apart(routes):
    keys = [f"place {number}" for number in range(MAX_PLACES)]
    ends = Random(routes).sample(list(combinations(keys, 2)), routes)
    city = Map(
        places={key: Place(name=key) for key in keys},
        routes=[Route(ends=pair, minutes=20) for pair in ends],
    )
    assert min(abs(a - b) for a, b in combinations(lay_out(city).values(), 2)) > 0.6


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [r"$\oops{$", "病院 🏥"])
def test_any_name_can_be_drawn(name):
    assert picture(Map(places={name: Place(name=name)})).startswith(b"\x89PNG")


async def test_a_world_travels_whole_in_an_export(table):
    await table.gm.run("world setting", name="Fellsmore")
    await table.gm.run("plot timeline", text="The dam bursts", after="2d")
    await table.gm.run("table add", name="Loot", file=("loot.txt", b"1-2 Rope\n3-6 2d6 nails"))
    elsewhere = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await elsewhere.run("campaign import", file=await export(table.gm))
    first, second = table.sql("SELECT state FROM campaign")
    assert first == second
    assert all(words in first[0] for words in ("The dam bursts", "nails"))


async def test_a_long_skip_sends_every_move_of_the_villain(table):
    for hour in range(1, 16):
        await table.gm.run("plot timeline", text=f"Move {hour}. " + "x" * 280, after=f"{hour}h")
    await table.gm.press(await table.gm.run("time advance", by="1d"), "Run through")
    told = "".join(map(text, table.gm.dms))
    assert [hour for hour in range(1, 16) if f"Move {hour}." not in told] == []


async def test_a_recap_retells_the_setting_and_what_was_found(table):
    await table.gm.run("world setting", name="Fellsmore")
    await table.gm.run("plot clue", text="The mayor lied")
    await table.gm.run("plot reveal", entry="mayor")
    recap = text(await table.volt.run("session recap"))
    assert line_with(recap, "•", "Fellsmore")
    assert line_with(recap, "learned", "The mayor lied")
