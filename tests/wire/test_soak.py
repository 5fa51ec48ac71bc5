"""A short `make soak`, and proof that its audit can fail."""

import signal
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.wire.soak import moves, stories
from tests.wire.soak.audit import audit
from tests.wire.soak.kills import soak
from tests.wire.tables import open_table


@pytest.mark.parametrize(
    ("stop", "times", "exit_code"),
    [(signal.SIGKILL, 3, -signal.SIGKILL), (signal.SIGTERM, 2, 0)],
    ids=["SIGKILL", "SIGTERM"],
)
async def test_nothing_is_lost_doubled_or_leaked(own_discord, stop, times, exit_code):
    soaked = await soak(own_discord, times, seed=1, stop=stop)
    found = audit(own_discord, soaked.moves, soaked.fights, soaked.stories)
    assert not found.faults
    assert found.counts["actions acknowledged"] > found.counts["actions refused"]
    assert soaked.exit_codes == {exit_code: times}


async def test_the_audit_finds_each_kind_of_fault(own_discord):
    discord = own_discord
    await discord.start()
    table = await open_table(discord)
    kinds = [moves.roll, moves.whisper, moves.open_timer, moves.say]
    made = roll, whisper, _, say = [make(table, table.volt, Random(2)) for make in kinds]
    for move in made:
        await move.interaction.answer()
    await table.quiet()
    assert not audit(discord, made).faults

    def repeat(message):
        discord.messages.add(message.channel, message.parts)

    def forget(interaction):
        with closing(sqlite3.connect(discord.database)) as database, database:
            database.execute("DELETE FROM journal WHERE interaction_id = ?", [interaction.id])

    [alarm], [countdown] = table.channel.public("Time is up"), table.channel.public("Timer:")
    [told] = table.volt.dm.messages
    wrongs = {
        "ping doubled": lambda: repeat(alarm),
        "card doubled": lambda: repeat(roll.interaction.original),
        "post doubled": lambda: repeat(table.channel.public(say.owed[0].words)[0]),
        "secret lost": told.delete,
        "timer lost": lambda: [each.delete() for each in table.channel.public("Time is up")],
        "card out of date": lambda: countdown.edit({"embeds": [{"title": "Due soon"}]}),
        "secret leaked": lambda: countdown.edit({"content": whisper.secrets[0]}),
        "stray message": lambda: discord.messages.add(table.channel, {"content": "Boo"}),
        "journal wrong": lambda: forget(roll.interaction),
    }
    for fault, do_wrong in wrongs.items():
        assert fault not in audit(discord, made).faults
        do_wrong()
        assert fault in audit(discord, made).faults


async def test_it_finds_them_in_a_fight_and_with_no_gm(own_discord):
    discord, rng = own_discord, Random(2)
    await discord.start()
    fight = await stories.open_fight(discord, "fight", ["Volt"])
    story = await stories.open_story(discord, "story", ["Volt"])
    made = [stories.hidden_foe(fight, None, rng), stories.unread_bite(story, story.volt, rng)]
    for move, table in zip(made, [fight, story], strict=True):
        await move.interaction.answer()
        await table.quiet()
    assert not audit(discord, made, [fight], [story]).faults

    # The bite's die is real, and may have closed the scene or ended the story.
    *_, scene = (e for e in story.channel.public() if e.parts.get("embeds") and not e.deleted)
    board = fight.channel.public("⚔️")[-1]
    [picture] = board.parts["attachments"]
    wrongs = [
        ("picture out of date", board, {"attachments": [{**picture, "filename": "old.png"}]}),
        ("picture doubled", board, {"attachments": [picture, picture]}),
        ("picture lost", board, {"attachments": []}),
        ("secret leaked", board, {"attachments": [{**picture, "description": stories.HIDDEN}]}),
        ("secret leaked", scene, {"content": moves.BITE_SECRETS[0]}),
        ("card out of date", scene, {"embeds": [{"title": "An older scene"}]}),
    ]
    for fault, message, wrong in wrongs:
        message.edit(wrong)
        assert set(audit(discord, made, [fight], [story]).faults) == {fault}
        message.versions.pop()
    discord.messages.add(story.channel, scene.parts)
    board.delete()
    assert set(audit(discord, made, [fight], [story]).faults) == {"stray message", "card lost"}
