"""The README's animation: a newcomer's first minute, played through the real bot on seeded dice."""

from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw
from playwright.async_api import expect

from bot.demo.practice_table import practice_table
from tests.support.browser import PHONE, PracticePage, open_page

_SEED, _SCALE = 5, 2
# Each press, and words on the card that has its button.
_PRESSES = {
    "Play now": "Nobody is playing",
    "Pick the lock": "The pharmacy",
    "Go to the counter": "The aisles",
    "Put her down": "The counter",
    "Hold": "Round 1, movement",
    "Fight": "Round 1, melee",
}
_READING, _PRESSING = 3200, 700  # milliseconds
_RING = "#f0b232"


async def record(path: Path) -> None:
    frames = []
    async with (
        practice_table(rng=Random(_SEED), channels={"table": None}) as page,
        open_page(page.url, PHONE, scale=_SCALE) as table,
    ):
        await table.type("/play")
        for label, words in _PRESSES.items():
            await table.shows(words)
            frames.append((frame := await _frame(table), _READING))
            frames.append((await _ringed(table, frame, label), _PRESSING))
            await table.press(label)
        await expect(table.channel).to_contain_text("results")
        frames.append((await _frame(table), 2 * _READING))
    (first, *rest), durations = zip(*frames, strict=True)
    first.save(path, save_all=True, append_images=rest, duration=durations, quality=80)


async def _frame(table: PracticePage) -> Image.Image:
    await table.ready()
    await table.page.evaluate("document.activeElement.blur(), document.fonts.ready")
    await table.page.wait_for_timeout(500)  # for a picture, which comes as an edit
    return Image.open(BytesIO(await table.page.screenshot())).convert("RGB")


async def _ringed(table: PracticePage, frame: Image.Image, label: str) -> Image.Image:
    box = await table.channel.get_by_role("button", name=label, exact=True).last.bounding_box()
    corners = [box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]]
    ringed = frame.copy()
    ImageDraw.Draw(ringed).rounded_rectangle([n * _SCALE for n in corners], 16, None, _RING, 8)
    return ringed
