import asyncio
import os
import re
import sys

import pytest
from playwright.async_api import expect

from tests.support.browser import CHROMIUM, open_page


@pytest.fixture
async def url(tmp_path):
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-W", "ignore", "-m", "bot", "demo", "--no-browser"),
        env={**os.environ, "TMPDIR": str(tmp_path)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        yield re.search(r"http://127\.0\.0\.1\S+", (await demo.stdout.readline()).decode())[0]
    finally:
        demo.terminate()
        _, errors = await demo.communicate()
    assert (demo.returncode, errors.decode(), list(tmp_path.iterdir())) == (0, "", [])


@pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")
async def test_the_practice_table_plays_in_a_browser(url):
    async with open_page(url) as table:
        await table.shows("Welcome to the practice table")
        await expect(table.page.locator("#inspector-toggle")).to_be_hidden()
        await expect(table.channel.locator("p", has_text="Lightning")).not_to_have_css(
            "margin-top", "0px"
        )
        await table.type("power surge")
        await table.shows("Volt surges Lightning")
        await table.type("zombie bite")
        await table.shows("Volt is bitten")
        assert "Bite 🎲" not in await table.channel.inner_text()

        await table.sit("GM")
        await table.shows("Bite 🎲")
        await table.press("Reveal")
        await expect(table.channel.get_by_text("The truth about Volt")).to_be_in_viewport()
        await table.type("timer start", "The fuse", "2s")
        await expect(table.channel.get_by_text("Time is up: The fuse")).to_be_in_viewport()

        await table.sit("Player 2")
        await table.shows("The truth about Volt")
        assert "fuse" not in await table.channel.inner_text()
