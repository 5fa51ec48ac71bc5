"""Whatever state play reaches, its export imports, and nothing of it is missing."""

import json

import pytest

from bot.ui.cards import Tone
from rules.campaigns.erasure import without_characters
from rules.registry import GAMES
from rules.transfer.campaign_files import Unpacked
from tests.support.meaning import events
from tests.support.random_play import RandomPlay
from tests.support.record import delete, export

STEPS = 15


async def check_round_trip(table):
    name, data = await export(table.gm)
    heir = table.gm.at(table.guild.create_text_channel("elsewhere"))
    assert events(await heir.run("campaign import", file=(name, data)), Unpacked)
    before, after = json.loads(data), json.loads((await export(heir))[1])
    # The open cards are posted anew, after the record that came with the file.
    assert {**after, "record": after["record"][: len(before["record"])]} == before
    [(state, scenes)] = table.sql("SELECT state, scenes FROM campaign WHERE id = 1")
    assert len(before["scenes"]) == len(json.loads(scenes))
    for part, held in json.loads(state).items():
        if isinstance(held, dict) and part not in ("drafts", "heard"):
            assert len(before["state"][part]) == len(held), part
    receipt = (await delete(heir)).followups[-1]
    assert receipt.embeds[0].colour.value == Tone.GOOD  # every GM has a whole export
    return before


def check_that_anyone_can_be_erased(game, document):
    document = {part: document[part] for part in ("state", "characters", "timers")}
    for key in document["characters"]:
        assert key not in json.dumps(
            without_characters(document, [key], GAMES[game].character_fields)
        )


async def play(table, game, seed, steps):
    people = RandomPlay(table, game, seed)
    await people.begin()
    await check_round_trip(table)
    await people.gather()
    stored = 0
    for _ in range(steps):
        while table.sql("SELECT count(*) FROM journal WHERE campaign_id = 1") == stored:
            await people.step()
        check_that_anyone_can_be_erased(game, await check_round_trip(table))
        stored = table.sql("SELECT count(*) FROM journal WHERE campaign_id = 1")


@pytest.mark.parametrize("game", GAMES)
async def test_every_step_of_a_random_game_exports_and_imports_whole(empty_table, game):
    await play(empty_table, game, seed=1, steps=STEPS)
