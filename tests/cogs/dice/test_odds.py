import asyncio
import re
from threading import Event

import discord
import pytest

from bot.ui.cards import Card
from cogs.dice.odds import MAX_WAITING
from rules.core.refusal import Refusal
from tests.support.meaning import assert_only_in, line_with, mentions
from tests.support.table import text


def chart(table, card):
    (attachment,) = table.env.backend.get_message(card.channel_id, card.id).attachments
    return table.env.backend.cdn.get(attachment["url"])


async def asked(seat, **options):
    """Odds are solved on a thread, so the answer may follow a defer."""
    result = await seat.invoke("odds", **options)
    return result.followups[-1] if result.followups else result.response


async def test_odds_give_the_figures_and_a_chart(empty_table):
    card = await asked(empty_table.volt, dice="3d6", target=15)
    for facts in [["3d6"], [15, "9.3%"], ["10.50"], [6, 15, "90.7%"]]:
        assert line_with(card, *facts)
    assert chart(empty_table, card).startswith(b"\x89PNG")


async def test_rolls_are_compared_and_a_test_has_its_chance(empty_table):
    card = await asked(empty_table.volt, dice="d20+5>=15 adv; 3 d20+5>=15")
    assert mentions(card, "79.8%", "55.0%")
    assert mentions(text(card).partition("55.0%")[2], 3)


@pytest.mark.parametrize(
    ("dice", "mean"),
    [
        ("1d8 cold + 2d6 acid", "11.50"),
        ("{d6, d6}kh1", "4.47"),
        ("d6!!", "4.20"),
        ("d4mi2", "2.75"),
    ],
)
async def test_labels_groups_and_changed_dice_have_odds(empty_table, dice, mean):
    assert mentions(await asked(empty_table.volt, dice=dice), mean)


@pytest.mark.parametrize("dice", ["7", "d1", "d6*1000000000*100000", "-d1000", "d6+999999999"])
async def test_any_spread_of_totals_can_be_drawn(empty_table, dice):
    card = await asked(empty_table.volt, dice=dice, target=-5)
    assert chart(empty_table, card).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"dice": "2000d6"}, "too much work"),
        ({"dice": "4d6 kj3"}, "“kj3”"),
        ({"dice": "d2;d3;d4;d5;d6"}, "up to 4"),
        ({"dice": "d6", "rank": 0}, "leave the dice out"),
        ({}, "Give dice"),
        ({"rank": 51}, "up to 50"),
        ({"rank": 3, "difficulty": "silly"}, "Choose from"),
    ],
)
async def test_what_has_no_odds_says_why(empty_table, options, words):
    assert words in await empty_table.volt.refused("odds", **options)


async def test_a_hero_sees_a_plain_roll_beside_each_surge(table):
    before = table.journal_length()
    card = await asked(table.volt, target=5)
    assert line_with(card, "Volt", "Energy Control +3")
    assert line_with(card, "6+", 0, "Courage 6")
    assert all(line_with(card, 5, chance) for chance in ["50.0%", "71.2%", "82.8%"])
    in_order = ["50.0%", "71.2%", "40.0%", "82.8%", "78.4%"]  # after a surge, its chance to crack
    assert re.search(".*".join(in_order), text(card), re.DOTALL)
    assert chart(table, card).startswith(b"\x89PNG")
    assert table.journal_length() == before


async def test_the_odds_are_for_the_hero_as_they_stand(table):
    await table.volt.run("power surge", 1, 1, 1, 1, 1, 10, dice=2)
    await table.volt.run("character set", name="wounds", value="1")
    card = await asked(table.gm, character="Volt", power="tele")
    assert line_with(card, "Volt", "Teleportation +1")
    assert line_with(card, "7+", "hurt", 3, "cracked")
    assert line_with(card, "control", "20.0%")
    assert_only_in(await asked(table.brick), "Cracks", hidden_from=[card])


async def test_a_bare_rank_needs_no_campaign(empty_table):
    card = await asked(empty_table.volt, rank=2, difficulty="very hard")
    assert mentions(card, "+2", "8+", "very hard")


async def test_the_game_suggests_its_own_options(table):
    assert "Strength +3" in await table.gm.suggestions("odds", "power", character="Brick")
    assert await table.volt.suggestions("odds", "difficulty", "extr") == {
        "extremely hard (+4)": "extremely hard"
    }
    assert await table.volt.suggestions("odds", "character") == {"Volt": "Volt"}


async def test_rolls_go_on_while_odds_wait_in_a_short_line(empty_table):
    cog, done = empty_table.env.bot.get_cog("Odds"), Event()

    def slow():
        done.wait(30)
        return Card(title="Solved")

    waiting = [asyncio.create_task(cog.slow.do(each, slow)) for each in range(MAX_WAITING)]
    await asyncio.sleep(0)
    try:
        assert "= 4" in text(await empty_table.volt.run("roll", 4, dice="d6"))
        assert "I am busy" in await empty_table.volt.refused("odds", dice="d6")
        with pytest.raises(Refusal, match="I am busy"):
            await cog.slow.do(0, slow)
    finally:
        done.set()
    assert {card.title for card in await asyncio.gather(*waiting)} == {"Solved"}
    assert mentions(await asked(empty_table.volt, dice="d6"), "3.50")


async def test_a_new_gm_is_told_that_charts_need_attach_files(empty_table):
    guild = empty_table.guild
    overwrites = {guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = guild.create_text_channel("no-files", overwrites=overwrites)
    started = await empty_table.gm.at(channel).invoke("campaign start")
    assert mentions(started.followups[-1], "Pictures", "Attach Files")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"dice": "2d6", "target": 100}, "never"),
        ({"dice": "(2d6)>12"}, "never"),
        ({"dice": "2d6!", "target": 1000}, "under 1 in a million"),
    ],
)
async def test_only_what_cannot_happen_is_never(empty_table, options, words):
    assert words in text(await asked(empty_table.volt, **options))


async def test_a_test_is_marked_on_the_chart_as_a_target_is(empty_table):
    ways = [{"dice": "1d20+5>=15"}, {"dice": "1d20+5", "target": 15}, {"dice": "1d20+5"}]
    tested, aimed, plain = [chart(empty_table, await asked(empty_table.volt, **e)) for e in ways]
    assert tested == aimed != plain
