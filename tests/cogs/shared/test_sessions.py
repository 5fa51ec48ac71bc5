from tests.support.games import squad
from tests.support.record import attached, kick_off
from tests.support.table import controls, labels, text


async def test_a_kickoff_is_drafted_edited_and_posted(table):
    gm = table.gm
    await gm.run("gm scene", name="The *Library*")
    await table.volt.run("zombie bite", 6, 4)
    await table.volt.run("roll", 3, dice="1d6")
    posted = len(table.public())
    draft = await gm.run("session start")
    assert draft.ephemeral
    assert len(table.public()) == posted
    for words in ["• Scene: The \\*Library\\*", "Volt is bitten", "day 1, 12:00"]:
        assert words in text(draft)
    assert "8 hours" not in text(draft)
    draft = await gm.fill(draft, "Edit", "You ran.\n\n@everyone hid.", "Dusk.", "", "")
    await gm.press(draft, "Post")
    card = table.latest("Session 1 begins")
    assert text(card).splitlines()[1:] == [
        "How you got here",
        "You ran.",
        "@\N{ZERO WIDTH SPACE}everyone hid.",
        "Where things stand",
        "Dusk.",
        "On stage: Brick, Volt",
    ]
    assert not table.pinged(card)


async def test_two_drafts_open_one_session_and_undo_takes_its_number_back(table):
    first, second = [await table.gm.run("session start") for _ in range(2)]
    await table.restart()
    await table.gm.press(first, "Post")
    assert "another session" in text(await table.gm.press(second, "Post"))
    assert "Session 2" in text(await table.gm.run("session start"))
    await table.gm.undo()
    assert "Session 1" in text(await table.gm.run("session start"))


async def test_hunger_waits_for_the_gm_and_then_returns_each_half_hour(table):
    gm = table.gm
    await kick_off(gm, 1, stakes=True, character="Volt")
    assert "Volt: Starving" in text(table.latest("Session 1"))
    await table.wait(minutes=60)
    assert "Time is up: Starving" in text(table.public()[-1])
    assert table.sheet("Volt")["stress"] == 0
    question = gm.dms[-1]
    await gm.press(question, "Unmet: 2 stress", 1, 1)
    assert (table.sheet("Volt")["stress"], table.sheet("Brick")["stress"]) == (2, 0)
    await table.wait(minutes=30)
    await gm.press(gm.dms[-1], "Need met")
    assert table.latest("the need is met")
    assert table.sql("SELECT * FROM timer") == []


async def test_stakes_count_beats_by_post_and_can_be_dropped(table):
    gm = table.gm
    await gm.run("campaign settings", pace="by post")
    draft = await gm.press(await gm.run("session start"), "Roll stakes", 10, 2, 9)
    assert all(words in text(draft) for words in ["Pent up", "Warmth", "6 beats"])
    await gm.press(await gm.press(draft, "No stakes"), "Post")
    assert table.sql("SELECT * FROM timer") == []
    await kick_off(gm, 2, stakes=True, beats=3)
    assert "Due in 3 beats" in text(table.latest("At stake: Pent up"))


async def test_the_end_freezes_timers_and_offers_xp_and_the_next_start_thaws_them(table):
    gm = table.gm
    await kick_off(gm)
    await gm.run("timer start", label="Patrol", time="5m", secret=False)
    offer = await gm.run("session end")
    assert offer.ephemeral
    assert "Killing zombies: 50 to 200" in text(offer)
    form = await gm.member.select(offer, ["0", "1"], custom_id=controls(offer)[0]["custom_id"])
    await gm.submit(form, "100", "200")
    assert table.sheet("Brick")["xp"] == 300
    assert "Level up" in labels(table.latest("+100 XP"))
    assert "No session is under way" in await gm.refused("session end")
    await table.wait(minutes=7 * 24 * 60)
    await kick_off(gm)
    assert not any("Time is up" in text(each) for each in table.public())
    await table.wait(minutes=5)
    assert "Time is up: Patrol" in text(table.public()[-1])


async def test_a_recap_is_of_one_session(table):
    for scene in ["Library", "Roof"]:
        await kick_off(table.gm)
        await table.gm.run("gm scene", name=scene)
    assert "Last time\n• Scene: Library" in text(table.latest("Session 2"))
    assert "Session 2\n• Scene: Roof" in text(await table.volt.run("session recap"))
    name, data = attached(table, await table.volt.run("session recap", number=1))
    assert name == "fellsmore-session-1.md"
    assert (b"Library" in data, b"Roof" in data, b"Played by" in data) == (True, False, False)
    assert "no session 3" in await table.volt.refused("session recap", number=3)


async def test_only_a_gm_opens_or_closes_a_session_or_reads_its_secrets(table):
    for command in ["session start", "session end", "campaign export"]:
        assert "Only this campaign's GMs" in await table.volt.refused(command)
    for command in ["session recap", "campaign log"]:
        assert "Only this campaign's GMs" in await table.volt.refused(command, secrets=True)


async def test_a_need_that_is_written_out_starts_no_timer(table):
    draft = await table.gm.run("session start", 1, stakes=True)
    await table.gm.press(await table.gm.fill(draft, "Edit", "", "", "", "Find the vault"), "Post")
    assert "Find the vault" in text(table.latest("Session 1 begins"))
    assert table.sql("SELECT * FROM timer") == []


async def test_a_fixed_award_is_not_written_as_a_range(empty_table):
    await squad.begin(empty_table)
    await kick_off(empty_table.gm)
    assert ": 6 XP" in text(await empty_table.gm.run("session end"))
    assert any(name.endswith("(6)") for name in await empty_table.gm.suggestions("gm xp", "reason"))
