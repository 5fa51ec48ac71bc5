"""Driving the practice table's page, by touch or by keyboard alone."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 390, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_MOST_STOPS = 300

expect.set_options(timeout=30_000)


class PracticePage:
    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self.channel = page.locator("#channel-message-list")
        self.messages = self.channel.locator("> article")
        self.composer = page.locator("#channel-composer-input")
        self.send_button = page.locator("#send-message")

    async def ready(self):
        # A function, since the page's policy forbids evaluating an expression.
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def reach(self, control):
        """Walk back to it with the Tab key."""
        handle = await control.element_handle()
        for _ in range(_MOST_STOPS):
            if await handle.evaluate("control => control === document.activeElement"):
                return
            await self.page.keyboard.press("Shift+Tab")
        raise AssertionError(f"The keyboard never reaches {control}")

    async def use(self, control):
        await self.ready()
        if self.touch:
            await control.tap()
        else:
            await self.reach(control)
            await self.page.keyboard.press("Enter")
        await self.ready()

    async def _pick(self, menu, label):
        await self.ready()
        await self.page.get_by_label(menu, exact=True).select_option(label=label)
        await self.ready()

    async def sit(self, seat):
        await self._pick("Seat", seat)

    async def go(self, channel):
        await self._pick("Channel", f"# {channel}")

    async def press(self, label):
        await self.use(self.channel.get_by_role("button", name=label, exact=True).last)

    async def send(self):
        if self.touch:
            await expect(self.send_button).to_be_in_viewport(ratio=1)
            await self.send_button.tap()
        else:
            await self.page.keyboard.press("Enter")

    async def sent(self):
        await expect(self.composer).to_have_value("")
        await self.ready()

    async def type(self, words):
        await self.ready()
        await self.composer.fill(words)
        if not self.touch and await self.page.locator(".command-entry").count():
            await self.page.keyboard.press("Enter")  # as in Discord, the first picks it
        await self.send()
        await self.sent()

    async def shows(self, words):
        """On the screen, with no scrolling."""
        await expect(self.messages.filter(has_text=words).last).to_be_in_viewport()


@asynccontextmanager
async def open_page(url, viewport, scale=1):
    touch = viewport["width"] == PHONE["width"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        page = await browser.new_page(
            viewport=viewport, device_scale_factor=scale, has_touch=touch, is_mobile=touch
        )
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(url)
        yield PracticePage(page, touch)
        await browser.close()
    assert errors == []
