"""Driving the practice table's page."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=30_000)


class PracticePage:
    def __init__(self, page):
        self.page = page
        self.channel = page.locator("#channel-message-list")

    async def ready(self):
        await expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")

    async def sit(self, seat):
        await self.ready()
        picker = self.page.locator("#viewer-picker")
        value = await picker.locator("option", has_text=seat).get_attribute("value")
        async with self.page.expect_response(lambda response: response.request.method == "POST"):
            await picker.select_option(value)
        await self.ready()

    async def type(self, command, *answers):
        """Pick a command, fill its required options in order, and send it."""
        await self.ready()
        keyboard = self.page.keyboard
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.get_by_role("option").filter(has_text=command).first.click()
        for answer in answers:
            offered = self.page.get_by_role("option", name=answer, exact=True)
            if await offered.count():
                await offered.click()
            else:
                await keyboard.type(answer)
                await keyboard.press("Tab")
        await self.page.locator("#send-message").click()

    async def press(self, label):
        await self.ready()
        await self.channel.get_by_role("button", name=label, exact=True).last.click()

    async def shows(self, words):
        await expect(self.channel).to_contain_text(words)


@asynccontextmanager
async def open_page(url, width=1100, height=900, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        viewport = {"width": width, "height": height}
        page = await browser.new_page(viewport=viewport, device_scale_factor=scale)
        await page.goto(url)
        yield PracticePage(page)
        await browser.close()
