import asyncio
import os
import re
import socket
import sys
from io import BytesIO
from random import Random

import discord
import pytest
from PIL import Image
from playwright.async_api import expect

from bot.demo.practice_table import CHANNELS, practice_table
from bot.host.settings import CannotStart
from tests.support.browser import CHROMIUM, DESKTOP, PHONE, open_page

needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")

# By channel, each command on its welcome card: who sends it, and some words of the answer.
SUGGESTED = {
    "super-dead": {
        "/power surge": ("Player 1", "Volt surges Lightning"),
        "/zombie bite": ("Player 1", "Volt is bitten"),
        "/zombie noise level:Gunfire": ("Player 1", "The sound carries"),
        "/combat start foes:4 shamblers": ("GM", "Round 1"),
    },
    "zombie-squad": {
        "/squad task ability:intellect": ("Player 1", "Ash"),
        "/squad fight zombie:Typical zombie count:3": ("GM", "Round 1"),
    },
    "unknown-armies": {
        "/armies check skill:Notice": ("Player 1", "Notice"),
        "/armies noise area:big city": ("GM", "big city"),
    },
    "undead-awakening": {
        "/conquest setup theme:Doom": ("GM", "Secret defenses"),
        "/undead roll": ("Player 1", "Ash"),
    },
    "new-game": {},
}


@pytest.fixture
async def page():
    async with practice_table(rng=Random(1)) as page:
        clock = asyncio.create_task(page.keep_real_time())
        yield page
        page.env.raise_errors()
    await clock


async def test_the_command_gives_an_address_and_leaves_nothing_behind(tmp_path):
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-W", "ignore", "-m", "bot", "demo", "--no-browser"),
        env={**os.environ, "TMPDIR": str(tmp_path)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    said = (await demo.stdout.readline()).decode()
    demo.terminate()
    _, errors = await demo.communicate()
    assert "http://127.0.0.1:" in said
    assert (demo.returncode, errors.decode(), list(tmp_path.iterdir())) == (0, "", [])


async def test_a_port_that_cant_be_used_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for port in (busy.getsockname()[1], 70_000):
            with pytest.raises(CannotStart, match=f"port {port} .*Leave out --port"):
                await practice_table(port).__aenter__()


@needs_chromium
@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["touch", "keyboard"])
async def test_all_that_the_welcome_cards_suggest(page, screen):
    async with open_page(page.url, screen) as table:
        await table.shows("her name is Junie")
        await table.press("Pick the lock")
        await table.shows("The aisles")
        await table.use(table.page.get_by_role("button", name="GM's table"))
        await table.shows("Welcome to Super Dead")
        for channel in list(CHANNELS)[1:]:
            await table.go(channel)
            await table.shows("Welcome to")
            offered = table.messages.last.locator(".command-mention")
            await expect(offered).to_have_text(list(SUGGESTED[channel]))
            await table.sit("Player 1")
            await table.press("Play")
            await table.shows("Sheet" if CHANNELS[channel] else "Nobody is playing here yet")
            for command, (seat, words) in SUGGESTED[channel].items():
                await table.sit(seat)
                before = await table.messages.count()
                if table.touch:
                    await table.press(command)
                    await table.send()
                    await table.sent()
                else:
                    await table.type(command)
                assert words in "".join((await table.messages.all_inner_texts())[before:])
        await table.go("new-game")
        await table.press("Run Zombie Squad")
        await table.type("/squad vehicle name:Sedan protection:d6")
        await table.shows("Sedan")
        seen = await table.page.title() + await table.page.locator("body").inner_text()
        assert not re.search("SimCord|Preview|Callback|completed", seen, re.IGNORECASE)


@needs_chromium
async def test_the_page_behaves_like_discord(page):
    async with open_page(page.url, PHONE) as table:
        await table.go("super-dead")
        for check in (commands, secrets_and_seats, countdowns, pictures, earlier_messages):
            await check(table, page)


async def commands(table, _page):
    await table.ready()
    await table.composer.fill("/no such thing")
    await table.send()
    await expect(table.page.locator("#action-status")).to_contain_text("no such command")
    await expect(table.channel).not_to_contain_text("no such thing")

    await table.composer.fill("/gear add ")
    await table.send()
    await expect(table.page.locator(".command-suggestion").first).to_be_visible()
    await expect(table.send_button).to_be_in_viewport(ratio=1)
    await table.use(table.page.get_by_label("Exit command mode"))

    await table.type("/roll 2d6+100")
    await table.shows("2d6")


async def secrets_and_seats(table, _page):
    await table.type("/zombie bite")
    await table.shows("Volt is bitten")
    await expect(table.channel).not_to_contain_text("Bite 🎲")
    await table.sit("GM")
    await table.go("zombie-squad")
    await table.page.reload()
    await table.shows("Welcome to Zombie Squad")
    await expect(table.channel).not_to_contain_text("Bite 🎲")
    await table.go("super-dead")
    await table.shows("Bite 🎲")
    await table.press("Reveal")
    await table.shows("The truth about Volt")


async def countdowns(table, _page):
    await table.type("/timer start label:The fuse time:50s secret:false")
    countdown = table.messages.filter(has_text="The fuse").locator("time.discord-timestamp").last
    await expect(countdown).to_have_text(re.compile(r"in \d+ seconds"))
    await expect(countdown).not_to_have_text(await countdown.inner_text())
    await table.type("/timer start label:The match time:1s")
    await table.shows("Time is up: The match")


async def pictures(table, page):
    """One in a DM, and a post that links to it and names a command."""
    room, picture = room_of(page), BytesIO()
    Image.new("RGB", (64, 48), "green").save(picture, "PNG")
    picture.seek(0)
    bot = page.env.bot
    dm = await (await bot.fetch_user(room.seats[-1].id)).send(file=discord.File(picture, "map.png"))
    roll = next(each for each in await bot.tree.fetch_commands() if each.name == "roll")
    embed = discord.Embed(description=f"{roll.mention} `dice:5d4`").set_thumbnail(
        url=dm.attachments[0].url
    )
    await bot.get_partial_messageable(room.channel.id).send(embed=embed)
    for place in (-1, -2):
        await expect(table.messages.last).to_contain_text("/roll")
        shown = table.messages.nth(place).locator("img[src^=blob]").last
        await expect(shown).to_have_js_property("naturalWidth", 64)
    await table.press("/roll")
    await table.send()
    await table.sent()
    await expect(table.messages.last).to_contain_text("5d4")
    await expect(table.messages.last).to_contain_text("GM used")


async def earlier_messages(table, page):
    channel = page.env.bot.get_partial_messageable(room_of(page).channel.id)
    for number in range(50):
        await channel.send(f"Chatter {number}!")
    await table.shows("Chatter 49!")
    await table.use(table.page.get_by_role("button", name="Load earlier messages"))
    await expect(table.channel).not_to_contain_text("Chatter 49!")
    await table.type("/roll dice:3d8")
    await table.shows("3d8")


def room_of(page):
    return next(room for room in page.rooms.values() if room.channel.name == "super-dead")
