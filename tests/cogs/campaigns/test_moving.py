"""A campaign or a scene outlives its channel, and nobody takes over a thread in use."""

import pytest
from discord import Permissions

from rules.campaigns.members import GmGone, Started
from rules.campaigns.scenes import Moved, SceneKept, SceneResumed
from rules.campaigns.sessions import KickoffDrafted
from rules.campaigns.timers import Countdown, TimeUp
from rules.games.armies.combat.fights import Board as ArmiesBoard
from rules.games.squad.combat.board import Board as SquadBoard
from rules.games.superdead.combat.battlefield.board import Board
from rules.games.superdead.harm.bites import FateRevealed
from rules.games.undead.world.board import Board as ConquestBoard
from tests.support.meaning import assert_only_in, event, events, line_with, missing, showing
from tests.support.record import export, log
from tests.support.table import labels, text
from tests.support.twins import play_twins

RESUME = "Resume here"
FIGHTS = {
    "superdead": ("combat start", {"foes": "criminal"}, "combat resolve"),
    "squad": ("squad fight", {"zombie": "Unique zombie"}, "squad next"),
    "armies": ("armies fight", {"foe": "Shambler"}, "armies attack"),
}


def boards(table, channel):
    drawn = showing(table.public(channel), Board | SquadBoard | ArmiesBoard)
    return [each for each in drawn if set(labels(each)) - {"Why?"}]


def elsewhere(seat, name="new"):
    return seat.at(seat.table.guild.create_text_channel(name))


async def resume_in(gm):
    return await gm.press(await gm.run("gm screen"), RESUME)


async def a_scene_waits(gm):
    return RESUME in labels(await gm.run("gm screen"))


@pytest.mark.parametrize("game", FIGHTS)
@pytest.mark.parametrize("deleted", [True, False])
async def test_a_campaign_moves_with_its_fight_and_its_timers(empty_table, game, deleted):
    table, (fight, foes, go_on) = empty_table, FIGHTS[game]
    table.dice.free = True
    began = line_with(
        await table.gm.run("campaign start", game=game, name="Fellsmore"), "Fellsmore"
    )
    await table.volt.run("character random", name="Ada")
    await table.gm.run("character switch", character="Ada")
    await table.gm.run(fight, **foes)
    await table.gm.run("timer start", label="Fuse", time="5m", secret=False)
    await table.wait(minutes=1)
    if deleted:
        await table.delete(table.channel)
        assert "/campaign move" in text(table.gm.dms[-1])
        await table.restart(minutes=60)
    gm = elsewhere(table.gm)
    assert "no other campaign" in await table.volt.at(gm.channel).refused("campaign move")
    await gm.run("campaign move")
    assert len(boards(table, gm.channel)) == 1
    if not deleted:
        assert boards(table, table.channel) == []
        assert "no campaign" in await table.gm.refused("gm screen")
    before = table.journal_length()
    await gm.run(go_on)
    assert table.journal_length() > before
    await table.wait(seconds=239)
    assert showing(table.public(gm.channel), TimeUp) == []
    await table.wait(seconds=1)
    [rung] = showing(table.public(gm.channel), TimeUp)
    assert table.pinged(rung) == {gm.id, table.volt.id}
    assert began in await log(gm)


async def test_the_conquests_board_moves_too(empty_table):
    table = empty_table
    table.dice.free = True
    await table.gm.run("campaign start", game="undead", opening="Doom")
    board = text(showing(table.public(), ConquestBoard)[-1])
    await table.delete(table.channel)
    gm = elsewhere(table.gm)
    await gm.run("campaign move")
    assert board in map(text, table.public(gm.channel))


async def test_what_happened_meanwhile_is_posted_after_the_move(table):
    await table.volt.run("zombie bite", 6, 4)
    secret = table.gm.dms[-1]
    await table.brick.run("damage", amount=15)
    await table.delete(table.channel)
    await table.gm.press(secret, "Reveal")
    assert "waiting for a channel" in text(table.gm.dms[-1])
    gm = elsewhere(table.gm)
    await gm.run("campaign move")
    revealed, hit = (e for e in table.public(gm.channel) if not events(e, Moved))
    assert event(revealed, FateRevealed).name == "Volt"
    assert line_with(revealed, "Volt", 8)
    await table.brick.at(gm.channel).press(
        hit, next(each for each in labels(hit) if "Take" in each)
    )
    assert table.sheet("Brick")["wounds"]


async def test_a_gm_of_several_says_which_and_a_taken_channel_is_refused(table):
    second = elsewhere(table.gm, "second")
    await second.run("campaign start", name="Other")
    third = elsewhere(table.gm, "third")
    assert "several" in await third.refused("campaign move")
    assert "has a campaign already" in await second.refused("campaign move")
    offered = await third.suggestions("campaign move", "campaign")
    assert list(offered) == ["Fellsmore · in #table", "Other · in #second"]
    await third.run("campaign move", campaign="Other · in #second")
    assert event(table.public(third.channel)[-1], Moved).name == "Other"
    assert "no other campaign" in await elsewhere(table.volt).refused("campaign move", campaign="1")


async def test_manage_server_can_reach_one_with_no_channel_and_no_gm(table):
    role = table.guild.create_role("Admin", permissions=Permissions(manage_guild=True))
    admin = elsewhere(table.seat("admin", roles=[role]))
    assert "no other campaign" in await admin.refused("campaign move")
    table.gm.leave_the_server()
    await table.wait(minutes=6)
    await table.delete(table.channel)
    await admin.run("campaign move")
    [gone] = showing(table.public(admin.channel), GmGone)
    assert event(gone, GmGone).gms == []
    assert "Only this campaign's GMs" in await admin.refused("gm screen")


@pytest.mark.parametrize("how", ["deleted", "split off", "moved away", "imported"])
async def test_a_threads_scene_waits_and_goes_on_in_another(table, how):
    gm, roof = table.gm, table.gm.at(await table.thread("roof"))
    await gm.run("gm scene", name="Street")
    await roof.run("gm scene", name="Roof")
    await roof.run("combat start", foes="criminal")
    await roof.run("timer start", label="Fuse", time="5m", secret=False)
    if how == "deleted":
        await table.delete(roof.channel)
        kept = event(showing(gm.dms, SceneKept)[-1], SceneKept).scene
        assert (kept.name, kept.holds, kept.timers) == ("Roof", ["whereabouts", "fights"], 1)
    elif how == "split off":
        await roof.run("campaign start")
    else:
        file, gm = await export(gm), elsewhere(gm)
        await (
            gm.run("campaign import", file=file) if how == "imported" else gm.run("campaign move")
        )
        await gm.run("session resume")
        table.channel = gm.channel
    await table.wait(minutes=60)
    assert line_with(await gm.run("gm screen"), "Roof", 1)
    assert "a scene here already" in text(await resume_in(gm))
    again = gm.at(await table.thread("again"))
    await resume_in(again)
    assert len(boards(table, again.channel)) == 1
    await again.undo()
    assert boards(table, again.channel) == []
    await resume_in(again)
    assert not await a_scene_waits(gm)
    await table.wait(minutes=5)
    assert event(table.public(again.channel)[-1], TimeUp).label == "Fuse"
    assert boards(table, gm.channel) == []


async def test_moving_into_a_thread_keeps_both_scenes(table):
    roof = table.gm.at(await table.thread("roof"))
    await table.gm.run("gm scene", name="Street")
    await roof.run("gm scene", name="Roof")
    await roof.run("campaign move")
    assert "Roof" in event(await roof.run("session start"), KickoffDrafted).kickoff.situation
    assert await a_scene_waits(roof)
    assert missing(await roof.run("gm screen"), "Street", "Roof") == []


async def test_a_deleted_threads_loose_ends_come_home(table):
    volt = table.volt.at(await table.thread())
    await volt.run("damage", amount=15)
    await table.delete(volt.channel)
    assert table.pinged(table.public()[-1]) == {volt.id}
    assert not await a_scene_waits(table.gm)


async def test_a_private_scene_resumes_in_private_unless_the_gm_insists(table):
    aside = table.gm.at(await table.thread(private=True))
    await aside.run("gm scene", name="The traitor")
    await table.delete(aside.channel)
    assert labels(await resume_in(table.gm)) == ["Allow anyway"]
    again = table.gm.at(await table.thread("again", private=True))
    await resume_in(again)
    assert event(table.public(again.channel)[-1], SceneResumed).scene == "The traitor"
    assert_only_in(await log(again), "traitor", hidden_from=[await log(table.volt)])


async def test_a_waiting_private_scene_shows_players_nothing(tmp_path):
    async def game(table, secret):
        aside = table.gm.at(await table.thread(private=True))
        await aside.run("timer start", label=secret, time="1m")
        await aside.run("gm npc", name=secret, like="criminal")
        await table.delete(aside.channel)
        await table.wait(minutes=2)
        for command in ["gm screen", "campaign log", "campaign move", "session recap"]:
            await table.volt.run(command)

    await play_twins(tmp_path, game, "Traitor", "Ally")


@pytest.mark.parametrize("command", ["campaign start", "campaign import", "campaign move"])
@pytest.mark.parametrize("play", ["combat start", "save"])
async def test_only_its_gm_splits_off_a_thread_that_it_has_played_in(table, command, play):
    options = {"file": await export(table.gm)} if "import" in command else {}
    await elsewhere(table.volt).run("campaign start")
    thread = await table.thread()
    if play == "save":
        await table.brick.at(thread).run("save", 1, attribute="courage")
    else:
        await table.gm.at(thread).run("combat start", foes="criminal")
    assert "only its GM can split it off" in await table.volt.at(thread).refused(command, **options)
    assert table.sql("SELECT count(*) FROM campaign") == [(2,)]


async def test_anyone_can_start_in_a_thread_where_only_a_stranger_has_rolled(table):
    stranger = table.seat("stranger").at(await table.thread())
    await stranger.run("roll", 3, dice="d6")
    assert events(await stranger.run("campaign start"), Started)


async def test_a_resumed_timers_card_counts_down(table):
    thread = await table.thread("Roof")
    await table.gm.at(thread).run("timer start", label="Fuse", time="5m", secret=False)
    await table.delete(thread)
    await resume_in(table.gm)
    shown = event(table.public()[-1], Countdown)
    assert (shown.timer.label, shown.timer.frozen, shown.ended) == ("Fuse", False, None)
