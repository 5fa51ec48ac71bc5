"""Whoever has left the server gets no secret, and holds nobody up."""

import pytest
from discord import Permissions

from bot.outbox.failures import Undelivered
from rules.campaigns.members import GmGone, PlayerGone, Removed
from rules.campaigns.reminders import Reminded
from rules.campaigns.timers import PausedWhileAway, TimeUp
from rules.games.superdead.combat.battlefield.arrivals import Arrived
from rules.games.superdead.harm.bites import Bitten, Diagnosis
from rules.games.superdead.harm.turning import SymptomFelt
from rules.games.superdead.rolls.saves import Saved
from tests.support.meaning import assert_only_in, event, events, line_with, mentions, showing
from tests.support.table import labels, text
from tests.support.twins import play_twins


def lookups(table):
    return [each for _, each in table.requests if "/members/" in each.path]


def fail_lookups(table, times=None, status=503):
    table.env.inject_error("GET", "/guilds/*/members/*", status=status, times=times)


@pytest.fixture
async def deputy(table):
    seat = table.seat("deputy")
    await table.gm.run("campaign gms", add=seat.member)
    return seat


async def test_a_gm_who_has_left_gets_no_secret_and_no_edit(table, deputy):
    await table.volt.run("zombie noise", 10, 2, 10, level="gunfire")
    seen = list(map(text, deputy.dms))
    deputy.leave_the_server()
    await table.wait(minutes=6)
    await table.gm.run("timer change", timer="Gunfire", time="+2m")
    await table.volt.run("zombie bite", 6, 4)
    assert set(map(text, deputy.dms)) <= set(seen)
    assert event(table.gm.dms[-1], Diagnosis).infection.name == "Volt"
    [gone] = showing(table.public(), GmGone)
    assert (event(gone, GmGone).member_id, mentions(gone, "deputy")) == (deputy.id, True)
    await table.wait(minutes=10)
    assert deputy.id not in table.pinged(showing(table.public(), Arrived)[0])


@pytest.mark.parametrize("label", ["Reveal", "Turn now", "Tell victim"])
async def test_a_banned_gms_old_buttons_do_nothing_at_once(table, deputy, label):
    await table.volt.run("zombie bite", 1)
    card, before = deputy.dms[-1], table.sheet("Volt")
    table.env.backend.apply_ban(table.guild.id, deputy.id, None)
    assert "no longer in that campaign's server" in text(await deputy.press(card, label))
    assert (table.sheet("Volt"), table.volt.dms) == (before, [])
    assert event(table.public()[-1], GmGone).member_id == deputy.id
    again = await deputy.press(card, label)
    assert_only_in(await table.gm.refused("gm undo"), "change of GM", hidden_from=[again])


async def test_a_recent_interaction_or_lookup_will_do(table):
    await table.volt.run("zombie bite", 9)
    assert lookups(table) == []
    await table.wait(minutes=6)
    for _ in range(2):
        await table.volt.run("zombie bite", 9)
    assert len(lookups(table)) == 1


@pytest.mark.parametrize("status", [403, 503])
async def test_a_failed_lookup_delays_a_secret_and_never_drops_it(table, status):
    await table.wait(minutes=6)
    fail_lookups(table, times=5, status=status)
    await table.volt.run("zombie bite", 6, 4)
    assert showing(table.gm.dms, Diagnosis) == []
    await table.wait(minutes=2)
    assert event(table.gm.dms[-1], Diagnosis).infection.name == "Volt"


async def test_a_press_goes_by_the_last_minutes_while_lookups_fail(table):
    await table.volt.run("zombie bite", 6, 4)
    card = table.gm.dms[-1]
    fail_lookups(table)
    await table.gm.press(card, "Send a symptom")
    assert event(table.volt.dms[-1], SymptomFelt).name == "Volt"
    await table.wait(minutes=6)
    assert "won't tell me" in text(await table.gm.press(card, "Reveal"))
    assert events(table.public()[-1], Bitten)


async def test_with_no_gm_left_the_game_waits_for_manage_server(table):
    await table.gm.run("timer start", label="Fuse", time="10m", secret=False)
    table.gm.leave_the_server()
    await table.wait(minutes=6)
    await table.volt.run("zombie bite", 6, 4)
    assert event(table.public()[-1], GmGone).gms == []
    await table.wait(minutes=60)
    assert showing(table.public(), TimeUp) == []
    role = table.guild.create_role("Admin", permissions=Permissions(manage_guild=True))
    admin = table.seat("admin", roles=[role])
    await admin.run("campaign gms", add=admin.member)
    assert line_with(await admin.run("gm screen"), "Volt", 8)
    await admin.run("session resume")
    await table.wait(minutes=4)
    [rung] = showing(table.public(), TimeUp)
    assert table.pinged(rung) == {admin.id, table.volt.id, table.brick.id}


async def test_a_whisper_to_a_player_who_has_left_comes_back_to_the_gm(table):
    table.brick.leave_the_server()
    await table.wait(minutes=6)
    posted = len(table.public())
    await table.gm.run("gm whisper", character="Brick", text="Psst")
    *_, undelivered, gone = table.gm.dms
    assert (table.brick.dms, len(table.public())) == ([], posted)
    assert "left the server" in event(undelivered, Undelivered).cause
    assert event(gone, PlayerGone).characters == ["Brick"]
    await table.gm.run("timer start", label="Fuse", time="1s", secret=False)
    await table.wait(seconds=1)
    assert table.pinged(table.public()[-1]) == {table.gm.id, table.volt.id}


GAMES = {
    "superdead": ("courage", "combat start", {"foes": "criminal"}),
    "squad": ("health", "squad fight", {"zombie": "Unique zombie"}),
    "armies": ("Notice", "armies fight", {"foe": "Shambler"}),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("how", ["removed", "gone"])
async def test_no_roll_fight_or_reminder_waits_for_them(empty_table, game, how):
    table, (test, fight, foes) = empty_table, GAMES[game]
    table.dice.free = True
    await table.gm.run("campaign start", game=game)
    await table.gm.run("campaign settings", pace="by post")
    for seat, name in [(table.volt, "Ada"), (table.brick, "Bo")]:
        await seat.run("character random", name=name)
    await table.gm.run("gm ask", attribute=test)
    roll = table.public()[-1]
    await table.volt.press(roll, "Roll")
    assert ("⏳" in text(roll), "Roll" in labels(roll)) == (True, True)
    await table.gm.run(fight, **foes)
    if how == "removed":
        await table.gm.run("campaign leave", player=table.brick.member)
    else:
        table.brick.leave_the_server()
        await table.wait(minutes=6)
        await table.gm.run("gm whisper", character="Bo", text="Psst")
    posted = len(table.public())
    assert ("⏳" in text(roll), "Roll" in labels(roll)) == (False, False)
    await table.wait(minutes=25 * 60)
    [reminder] = table.public()[posted:]
    assert "Bo" not in event(reminder, Reminded).names
    assert table.brick.id not in table.pinged(reminder)


async def test_a_removed_player_keeps_no_hold_on_their_character(table):
    gm, brick = table.gm, table.brick
    assert "Only this campaign's GMs" in await table.volt.refused(
        "campaign leave", player=brick.member
    )

    assert "aren't one of" in await gm.refused("campaign leave", player=table.seat("x").member)
    await gm.run("campaign leave", player=brick.member)
    assert event(table.public()[-1], Removed).member_id == brick.id
    assert "isn't yours" in await brick.refused("character away", character="Brick", back=True)
    assert "has no player" in await gm.refused("gm whisper", character="Brick", text="Psst")
    assert table.sql("SELECT owner_id, away FROM character WHERE name = 'Brick'") == [(0, True)]
    await gm.undo()
    assert event(await brick.run("save", 1, attribute="courage"), Saved).name == "Brick"
    await gm.run("campaign leave", player=brick.member)
    await gm.run("character lend", character="Brick", to=table.volt.member, for_good=True)
    await table.volt.run("save", 1, attribute="courage", character="Brick")


async def test_finding_a_gm_gone_tells_nothing_of_the_secret_that_found_it(tmp_path):
    async def game(table, secret):
        deputy = table.seat("deputy")
        await table.gm.run("campaign gms", add=deputy.member)
        deputy.leave_the_server()
        await table.wait(minutes=6)
        await table.volt.run("zombie bite", *secret)

    await play_twins(tmp_path, game, [9], [6, 4])


async def test_a_server_that_removes_the_bot_has_its_timers_frozen(table):
    await table.gm.run("timer start", label="Fuse", time="5m", secret=False)
    await table.wait(minutes=1)
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.env.settle()
    await table.wait(minutes=60)
    assert table.sql("SELECT seconds_left FROM timer") == [(240,)]
    assert table.sql("SELECT departed_at IS NOT NULL FROM guild") == [(1,)]
    await table.restart()
    assert events(table.public()[-1], PausedWhileAway)
    assert table.sql("SELECT departed_at FROM guild") == [(None,)]
    await table.gm.run("session resume")
    await table.wait(minutes=4)
    assert event(table.public()[-1], TimeUp).label == "Fuse"
