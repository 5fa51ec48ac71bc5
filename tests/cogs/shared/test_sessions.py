from rules.campaigns.durations import BEAT
from rules.campaigns.gm import Awarded
from rules.campaigns.sessions import AwardsOffered, KickoffDrafted, SessionStarted
from rules.campaigns.timers import Countdown, TimeUp
from rules.games.superdead.world.stakes import StakeSettled
from tests.support.games import squad
from tests.support.meaning import (
    assert_only_in,
    event,
    events,
    line_with,
    mentions,
    missing,
    showing,
)
from tests.support.record import attached, kick_off, log
from tests.support.table import controls, labels, text


def opening(table):
    return showing(table.public(), SessionStarted)[-1]


async def next_number(gm):
    return event(await gm.run("session start"), KickoffDrafted).kickoff.number


async def test_a_kickoff_is_drafted_edited_and_posted(table):
    gm = table.gm
    await gm.run("gm scene", name="The *Library*")
    await table.volt.run("zombie bite", 6, 4)
    await table.volt.run("roll", 3, dice="1d6")
    posted = len(table.public())
    draft = await gm.run("session start")
    assert draft.ephemeral
    assert len(table.public()) == posted
    assert "The *Library*" in event(draft, KickoffDrafted).kickoff.recap
    assert "The \\*Library\\*" in text(draft)
    assert line_with(draft, "Volt", 1, "12:00")
    assert (mentions(gm.dms[-1], 8), mentions(draft, 8)) == (True, False)
    draft = await gm.fill(draft, "Edit", "Run.\n\n@everyone!", "Dusk.", "", "")
    await gm.press(draft, "Post")
    started = event(card := opening(table), SessionStarted)
    assert (started.number, started.present) == (1, ["Brick", "Volt"])
    assert (started.kickoff.situation, started.kickoff.hooks) == ("Dusk.", "")
    assert mentions(card, "Run.\n@\N{ZERO WIDTH SPACE}everyone!", "Dusk.", "Brick", "Volt")
    assert not table.pinged(card)


async def test_a_kickoff_has_a_heading_for_each_part_that_is_written(table):
    headings = ["How you got here", "Last time", "Where things stand", "Open hooks"]
    for parts, shown in [(["A", "B", "", ""], [0, 2]), (["A", "", "C", ""], [1, 3])]:
        draft = await table.gm.fill(await table.gm.run("session start"), "Edit", *parts)
        await table.gm.press(draft, "Post")
        assert [n for n, each in enumerate(headings) if mentions(opening(table), each)] == shown


async def test_two_drafts_open_one_session_and_undo_takes_its_number_back(table):
    first, second = [await table.gm.run("session start") for _ in range(2)]
    await table.restart()
    await table.gm.press(first, "Post")
    assert "another session" in text(await table.gm.press(second, "Post"))
    assert await next_number(table.gm) == 2
    await table.gm.undo()
    assert await next_number(table.gm) == 1


async def test_hunger_waits_for_the_gm_and_then_returns_each_half_hour(table):
    gm = table.gm
    await kick_off(gm, 1, stakes=True, character="Volt")
    assert line_with(opening(table), "Volt", "Starving")
    await table.wait(minutes=60)
    assert event(table.public()[-1], TimeUp).label == "Starving"
    assert table.sheet("Volt")["stress"] == 0
    question = gm.dms[-1]
    await gm.press(question, "Unmet: 2 stress", 1, 1)
    assert (table.sheet("Volt")["stress"], table.sheet("Brick")["stress"]) == (2, 0)
    await table.wait(minutes=30)
    await gm.press(gm.dms[-1], "Need met")
    assert event(table.public()[-1], StakeSettled).met
    assert table.sql("SELECT * FROM timer") == []


async def test_stakes_count_beats_by_post_and_can_be_dropped(table):
    gm = table.gm
    await gm.run("campaign settings", pace="by post")
    draft = await gm.press(await gm.run("session start"), "Roll stakes", 10, 2, 9)
    kickoff = event(draft, KickoffDrafted).kickoff
    assert (missing(kickoff.stakes, "Pent up", "Warmth"), kickoff.beats) == ([], 6)
    assert mentions(draft, "Warmth", 6)
    await gm.press(await gm.press(draft, "No stakes"), "Post")
    assert table.sql("SELECT * FROM timer") == []
    await kick_off(gm, 2, stakes=True, beats=3)
    timer = event(table.public()[-1], Countdown).timer
    assert (timer.label, timer.beats, timer.left) == ("Pent up", True, 3 * BEAT)
    assert mentions(table.public()[-1], 3)


async def test_the_end_freezes_timers_and_offers_xp_and_the_next_start_thaws_them(table):
    gm = table.gm
    await kick_off(gm)
    await gm.run("timer start", label="Patrol", time="5m", secret=False)
    offer = await gm.run("session end")
    assert offer.ephemeral
    assert event(offer, AwardsOffered).awards["Killing zombies"] == (50, 200)
    assert line_with(offer, 50, 200)
    form = await gm.member.select(offer, ["0", "1"], custom_id=controls(offer)[0]["custom_id"])
    await gm.submit(form, "100", "200")
    assert table.sheet("Brick")["xp"] == 300
    [award] = showing(table.public(), Awarded)
    assert [each.amount for each in events(award, Awarded)] == [300]
    assert "Level up" in labels(award)
    assert "No session is under way" in await gm.refused("session end")
    await table.wait(minutes=7 * 24 * 60)
    await kick_off(gm)
    assert showing(table.public(), TimeUp) == []
    await table.wait(minutes=5)
    assert event(table.public()[-1], TimeUp).label == "Patrol"


async def test_a_recap_is_of_one_session(table):
    for scene in ["Library", "Roof"]:
        await kick_off(table.gm)
        await table.gm.run("gm scene", name=scene)
    second = event(opening(table), SessionStarted)
    assert (second.number, mentions(second.kickoff.recap, "Library")) == (2, True)
    assert missing(await table.volt.run("session recap"), 2, "Roof", "Library") == ["Library"]
    name, data = attached(table, await table.volt.run("session recap", number=1))
    assert name == "fellsmore-session-1.md"
    assert missing(data.decode(), "Library", "Roof") == ["Roof"]
    assert_only_in(await log(table.volt), "Teleportation", hidden_from=[data.decode()])
    assert "no session 3" in await table.volt.refused("session recap", number=3)


async def test_only_a_gm_opens_or_closes_a_session_or_reads_its_secrets(table):
    for command in ["session start", "session end", "campaign export"]:
        assert "Only this campaign's GMs" in await table.volt.refused(command)
    for command in ["session recap", "campaign log"]:
        assert "Only this campaign's GMs" in await table.volt.refused(command, secrets=True)


async def test_a_need_that_is_written_out_starts_no_timer(table):
    draft = await table.gm.run("session start", 1, stakes=True)
    await table.gm.press(await table.gm.fill(draft, "Edit", "", "", "", "Find the vault"), "Post")
    assert event(opening(table), SessionStarted).kickoff.stakes == "Find the vault"
    assert table.sql("SELECT * FROM timer") == []


async def test_a_fixed_award_is_not_written_as_a_range(empty_table):
    await squad.begin(empty_table)
    await kick_off(empty_table.gm)
    assert line_with(await empty_table.gm.run("session end"), 6).count("6") == 1
    assert any(name.endswith("(6)") for name in await empty_table.gm.suggestions("gm xp", "reason"))
