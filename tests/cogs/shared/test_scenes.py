"""Who is where: what a GM starts reaches those in its scene, in every game."""

import pytest

from rules.campaigns.sessions import KickoffDrafted
from rules.registry import GAMES
from tests.support.meaning import event, mentions
from tests.support.table import labels, text

TESTS = {"superdead": "courage", "squad": "health", "armies": "Notice", "undead": "Smash"}
FIGHTS = {
    "superdead": ("combat start", {"foes": "criminal"}),
    "squad": ("squad fight", {"zombie": "Typical zombie"}),
    "armies": ("armies fight", {"count": 1}),
}


async def split_party(table, game="superdead", **thread):
    """Ada stays in the channel, and Bo rolls in a thread."""
    table.dice.free = True
    await table.gm.run("campaign start", name="Apart", game=game)
    await table.volt.run("character random", name="Ada")
    await table.brick.run("character random", name="Bo")
    thread = await table.thread("Cellar", table.volt, table.brick, **thread)
    await table.brick.at(thread).run("roll", dice="1d6")
    return thread


async def rollers(table, game, channel, **who):
    """Those whose press on a group roll is taken."""
    await table.gm.at(channel).run("gm ask", attribute=TESTS[game], **who)
    card, took = table.public(channel)[-1], []
    for name, seat in [("Ada", table.volt), ("Bo", table.brick)]:
        before = table.journal_length()
        if labels(card)[0] != "Why?":
            await seat.press(card, labels(card)[0])
        took += [name] * (table.journal_length() > before)
    return took


@pytest.mark.parametrize("game", GAMES)
async def test_a_group_roll_reaches_those_in_its_scene_or_those_named(empty_table, game):
    table = empty_table
    thread = await split_party(table, game)
    assert await rollers(table, game, table.channel) == ["Ada"]
    assert await rollers(table, game, thread) == ["Bo"]
    assert await rollers(table, game, thread, who="Ada") == ["Ada"]
    assert await rollers(table, game, thread) == ["Ada", "Bo"]


@pytest.mark.parametrize("game", FIGHTS)
async def test_a_fight_takes_its_own_scene_and_holds_them_there(empty_table, game):
    table, (command, foes) = empty_table, FIGHTS[game]
    thread = await split_party(table, game)
    await table.gm.at(thread).run(command, **foes)
    board = table.public(thread)[-1]
    assert (mentions(board, "Bo"), mentions(board, "Ada")) == (True, False)
    await table.brick.run("roll", dice="1d6")
    assert await rollers(table, game, table.channel) == ["Ada"]
    if game != "armies":  # whose fight is whoever is in its scene
        assert "Bo is in a fight" in await table.gm.refused("gm scene", who="Bo")


async def test_an_empty_public_scene_takes_everyone_and_a_private_one_nobody(empty_table):
    table = empty_table
    await split_party(table)
    private = await table.thread("Aside", table.volt, private=True)
    assert "Nobody in this scene" in await table.gm.at(private).refused(
        "gm ask", attribute="courage"
    )
    await table.gm.at(private).run("gm scene", who="Ada")
    assert await rollers(table, "superdead", private) == ["Ada"]
    assert await rollers(table, "superdead", await table.thread("Roof")) == ["Ada", "Bo"]


@pytest.mark.parametrize("ping", ["players", "here"])
async def test_a_ping_calls_only_those_in_the_scene(empty_table, ping):
    table = empty_table
    thread = await split_party(table)
    await table.gm.run("campaign settings", ping=ping)
    for channel, seat in [(thread, table.brick), (table.channel, table.volt)]:
        await table.gm.at(channel).run("timer start", label="Fuse", time="1m", secret=False)
        await table.wait(minutes=1)
        assert table.pinged(table.public(channel)[-1]) == {seat.id, table.gm.id}


async def test_undo_and_a_deleted_thread_bring_a_character_back(empty_table):
    table = empty_table
    thread = await split_party(table)
    await table.gm.undo()
    assert await rollers(table, "superdead", table.channel) == ["Ada", "Bo"]
    await table.brick.at(thread).run("roll", dice="1d6")
    await table.delete(thread)
    assert await rollers(table, "superdead", table.channel) == ["Ada", "Bo"]


async def test_the_kickoff_says_who_is_elsewhere_and_not_where(empty_table):
    table = empty_table
    await split_party(table, private=True)
    draft = await table.gm.run("session start")
    situation = event(draft, KickoffDrafted).kickoff.situation
    assert (mentions(situation, "Bo"), "Cellar" in text(draft)) == (True, False)


async def test_who_completes_a_list(table):
    assert list(await table.gm.suggestions("gm ask", "who", "Volt, br")) == ["Volt, Brick"]
    assert "name" in await table.gm.refused("gm scene")
