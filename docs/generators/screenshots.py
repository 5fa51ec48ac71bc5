"""The README's pictures: the real bot at the practice table, on scripted dice, at a phone's width.

`make screenshots` takes them.
"""

import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from playwright.async_api import expect

from bot.demo.practice_table import practice_table
from docs.generators import DOCS, animation
from rules.registry import DEFAULT_GAME
from tests.support.browser import PHONE, PracticePage, open_page
from tests.support.dice import ScriptedDice

_TALL_ENOUGH = 1200
_MARGIN = 16


async def take_all(folder: Path) -> None:
    await animation.record(folder / "first-minute.webp")
    dice = ScriptedDice()
    async with (
        practice_table(rng=dice, channels={"table": DEFAULT_GAME}) as page,
        open_page(page.url, {**PHONE, "height": _TALL_ENOUGH}, scale=2) as table,
    ):
        dice.faces += [10, 7, 2, 5, 8, 4]
        await table.type("/power surge")
        await _take(table, "Volt surges Lightning", folder / "surge.png")

        dice.faces += [6, 4]
        await table.type("/zombie bite")
        await table.shows("Volt is bitten")
        dice.faces += [3, 2, 5]  # five zombies, in seven minutes
        await table.type("/zombie noise level:Gunfire")
        await table.shows("The sound carries")
        await table.sit("GM")
        await _take(table, "Volt turns in 8 hours", folder / "secret.png")

        await table.sit("Player 2")
        await page.env.advance_time(7 * 60)
        await page.refresh()
        await _take(table, "Gunfire, by day", folder / "arrival.png", through="5 zombies")

        await table.sit("GM")
        await table.press("GM: Fight")
        await table.press("GM: Next")
        await table.shows("Round 1, shooting")
        await table.sit("Player 1")
        await table.press("Attack")
        await _take(table, "Waiting for the GM", folder / "board.png")


async def _take(table: PracticePage, words: str, path: Path, through: str | None = None) -> None:
    """Crop to the message with these words, or from it through a later one."""
    first, last = (table.messages.filter(has_text=text).last for text in (words, through or words))
    await expect(last).to_be_visible()
    await table.ready()
    await table.page.mouse.move(0, 0)
    await table.page.evaluate("document.activeElement.blur(), document.fonts.ready")
    await last.scroll_into_view_if_needed()
    top, bottom = await first.bounding_box(), await last.bounding_box()
    crop = {**top, "height": bottom["y"] + bottom["height"] - top["y"]}
    picture = Image.open(BytesIO(await table.page.screenshot(clip=crop)))
    picture = ImageOps.expand(picture, (0, _MARGIN), fill=picture.getpixel((0, 0)))
    picture.save(path, optimize=True)


if __name__ == "__main__":
    asyncio.run(take_all(DOCS / "images"))
