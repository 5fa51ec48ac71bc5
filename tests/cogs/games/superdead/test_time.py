from rules.games.superdead.combat.battlefield.noise import NoiseMade
from rules.games.superdead.harm.bites import Diagnosis
from rules.games.superdead.harm.death import Ended
from rules.games.superdead.harm.turning import stage_at
from rules.games.superdead.heroes.bonds import GriefPending
from rules.games.superdead.model.clock import HOUR
from rules.games.superdead.rolls.saves import Saved
from rules.games.superdead.world.rest import RestEnded, Resting, RestPlanned
from rules.games.superdead.world.time_passing import TimePassed
from tests.cogs.games.superdead.shown import arrivals, state
from tests.support.meaning import assert_only_in, event, line_with, mentions
from tests.support.table import labels, text


async def skip(table, by, label="Run through"):
    return await table.gm.press(await table.gm.run("time advance", by=by), label)


async def test_a_skip_is_previewed_privately_and_can_stop_at_what_falls_due(table):
    await table.volt.run("zombie bite", 6, 4)
    shown = len(table.public())
    preview = await table.gm.run("time advance", by="12h")
    assert line_with(preview, "14:00", "🩸", "Volt")
    assert line_with(preview, "20:00", "🧟", "Volt")
    assert len(table.public()) == shown
    await table.gm.press(preview, "Stop at next event")
    passed = event(table.public()[-1], TimePassed)
    assert (passed.before, passed.time) == (12 * HOUR, 14 * HOUR)
    assert mentions(table.public()[-1], "14:00")
    cue = table.gm.dms[-1]
    infection = event(cue, Diagnosis).infection
    assert stage_at(infection.fate, infection.as_of) == "fever"
    assert_only_in(cue, "Volt", hidden_from=table.public()[shown:])
    assert table.last_post(cue)["flags"] == 1 << 12, "the cue must make no sound"


async def test_only_the_gm_makes_a_turning_public(table):
    await table.brick.run("stress bond", name="Volt", story="Friends")
    await table.volt.run("zombie bite", 6, 4)
    assert "Turn now" not in labels(table.gm.dms[-1])
    await skip(table, "3d")
    assert event(await table.volt.run("save", 1, attribute="courage"), Saved).save.passed
    await table.gm.press(table.gm.dms[-1], "Turn now")
    ended = event(table.public()[-1], Ended)
    assert (ended.name, ended.end) == ("Volt", "turned")
    assert event(table.gm.dms[-1], GriefPending).lost == "Volt"
    assert mentions(await table.brick.run("character list"), table.sheet("Volt")["end"])
    await table.gm.undo()
    assert table.sheet("Volt")["end"] is None


async def test_a_week_between_games_heals_nobody_and_turns_nobody(table):
    await table.volt.run("zombie bite", 2, 1)
    await table.volt.run("damage", amount=5)
    await table.volt.run("power soak", power="Energy")
    before, messages = table.sheet("Volt"), len(table.gm.dms)
    await table.restart(minutes=7 * 24 * 60)
    assert state(table).time == 12 * HOUR
    assert mentions(await table.volt.run("time show"), "12:00")
    assert (table.sheet("Volt"), len(table.gm.dms)) == (before, messages)


async def test_a_rest_from_preview_to_results(table):
    await table.volt.run("character set", name="stress", value="1")
    await table.brick.run("character set", name="stress", value="2")
    preview = await table.gm.run("time rest")
    planned = text(preview)
    assert labels(preview) == ["Run through"]
    await table.gm.press(preview, "Run through")
    assert event(table.gm.dms[-1], RestPlanned).due == []
    card = table.public()[-1]
    for length in (8, "20:00"):
        assert_only_in(planned, length, hidden_from=[card])
    assert "bonds is here" in text(await table.brick.press(card, "Unwind with a bond"))
    await table.brick.run("stress bond", name="Volt", story="Friends")
    await table.brick.press(card, "Unwind with a bond")
    assert event(card, Resting).pastimes == {"Brick": "unwind with a bond", "Volt": "sleep"}
    assert "resting" in await table.gm.refused("time advance", by="1h")
    await table.restart(minutes=600)
    await table.gm.press(await table.gm.run("time rest"), "End the rest", 10, 4)
    ended = event(table.public()[-1], RestEnded)
    assert (ended.hours, ended.night) == (8, True)
    assert mentions(table.public()[-1], "🌙")
    assert [table.sheet(name)["stress"] for name in ("Brick", "Volt")] == [0, 0]
    assert labels(card) == []


async def test_a_rest_cut_short_never_showed_a_longer_one(table):
    await table.volt.run("zombie bite", 5, 3)
    shown = len(table.public())
    preview = await table.gm.run("time rest", hours=9)
    planned = text(preview)
    await table.gm.press(preview, "Run through")
    await table.gm.press(table.gm.dms[-1], "Stop at the turning")
    assert event(table.public()[-1], RestEnded).hours == 6
    for length in (9, "21:00"):
        assert_only_in(planned, length, hidden_from=table.public()[shown:])


async def test_the_clock_and_the_scene_decide_whether_noise_is_by_night(table):
    await table.gm.press(await table.gm.run("time set", time="10pm"), "Run through")
    assert event(await table.volt.run("zombie noise", level="whisper"), NoiseMade).night
    await table.gm.run("gm scene", name="Floodlit yard", light="day")
    assert not event(await table.volt.run("zombie noise", level="whisper"), NoiseMade).night


async def test_a_stale_preview_moves_nothing(table):
    stale = await table.gm.run("time advance", by="1h")
    await skip(table, "3h")
    assert "has moved" in text(await table.gm.press(stale, "Run through"))


async def test_a_skip_or_a_new_scene_asks_about_inbound_zombies(table):
    await table.volt.run("zombie noise", 10, 2, 5, level="gunfire")
    await table.gm.press(await skip(table, "1h"), "Keep")
    await table.gm.press(await table.gm.run("gm scene", name="Roof"), "Arrive now")
    await table.volt.run("zombie noise", 10, 2, 5, level="gunfire")
    await table.gm.press(await skip(table, "1h"), "Drop")
    await table.wait(minutes=30)
    assert len(arrivals(table)) == 1


async def test_several_victims_buttons_are_never_side_by_side(table):
    for seat in (table.volt, table.brick):
        await seat.run("zombie bite", 6, 4)
    assert "Reveal" not in labels(await skip(table, "3h"))
    assert all("Reveal" in labels(dm) for dm in table.gm.dms[-2:])


async def test_a_bite_during_a_rest_shows_on_the_gms_card(table):
    await table.gm.press(await table.gm.run("time rest"), "Run through")
    card = table.gm.dms[-1]
    await table.volt.run("zombie bite", 2, 1)
    assert ("Volt", "turning") in [(due.name, due.what) for due in event(card, RestPlanned).due]


async def test_an_old_question_about_inbound_zombies_leaves_later_ones_alone(table):
    await table.volt.run("zombie noise", 10, 2, 5, level="gunfire")
    question = await skip(table, "1h")
    await table.wait(minutes=7)
    await table.volt.run("zombie noise", 10, 2, 5, level="gunfire")
    assert "has changed" in text(await table.gm.press(question, "Drop"))


async def test_a_preview_names_what_the_gm_has_left_unsettled(table):
    await table.volt.run("zombie bite", 6, 4)
    await skip(table, "3d")
    await table.volt.run("zombie noise", 2, 2, 5, level="gunfire")
    await table.wait(minutes=13)
    preview = text(await table.gm.run("time rest"))
    assert line_with(preview, "Volt", "/gm screen")
    assert "have arrived" in preview


async def test_the_clock_tells_the_hours_light_from_the_scenes(table):
    await table.gm.run("gm scene", name="Cellar", light="night")
    clock = text(await table.volt.run("time show"))
    assert line_with(clock, "12:00", "daylight")
    assert line_with(clock, "Cellar", "night")
