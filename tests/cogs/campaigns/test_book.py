import re
from base64 import b64decode
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui.markdown import escape
from cogs.campaigns.book import gathering
from cogs.campaigns.book.markup import inline
from tests.support import voices
from tests.support.browser import CHROMIUM, PHONE, open_page
from tests.support.meaning import mentions, missing
from tests.support.pictures import BLUE, colour_of, picture
from tests.support.record import book, kick_off
from tests.support.twins import play_twins
from tests.support.voices import say

TYPED = '<script>x</script>"&amp;</style><img src=x>'
MARKS = st.lists(st.sampled_from([*"a1 \\*_~`|<>&@\"'", "**", "||", "<b>", "&lt;"])).map("".join)


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.open, self.words, self.sources = set(), [], "", []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.sources += [value for name, value in attrs if name in ("src", "href")]
        self.open += [] if tag in ("meta", "br", "img") else [tag]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.words += "" if self.open[-1:] == ["style"] else data


@pytest.mark.parametrize(
    ("line", "html"),
    [
        ("**Hit** ~~3~~ `1d6<3`", "<b>Hit</b> <s>3</s> <code>1d6&lt;3</code>"),
        ("*a **b** c* _d_ snake_case", "<i>a <b>b</b> c</i> <i>d</i> snake_case"),
        ("||Boo||", '<mark tabindex="0">Boo</mark>'),
        ("2 * 3 * 4 **open", "2 * 3 * 4 **open"),
        ("**https://a.example/_x_/y**", "<b>https://a.example/_x_/y</b>"),
    ],
)
def test_emphasis_becomes_tags(line, html):
    assert inline(line) == html


@given(MARKS)
def test_typed_text_stays_text_and_any_markdown_is_well_formed(typed):
    parsed = Parsed(inline(escape(typed)))
    assert (parsed.words, parsed.tags) == (typed, set())
    assert Parsed(inline(typed)).open == []


async def play_a_night(table, name="Library"):
    await table.volt.run("character portrait", picture=picture())
    await kick_off(table.gm)
    await table.gm.run("gm scene", name=name)
    await table.gm.run("map add", name=name, known=True)
    await table.volt.run("roll", 4321, dice="1d10000")
    await table.gm.run("note add", title=name, text=name, file=picture(BLUE))
    await table.gm.run("note share", note=name)
    await table.volt.run("note add", title="Diary", text="Dear me")


async def test_the_book_holds_all_that_it_shows_and_keeps_text_as_text(table):
    await play_a_night(table, TYPED)
    await table.volt.run("character set", name="name", value=TYPED)
    await table.brick.run("character set", name="portrait", value="https://example.com/a.png")
    await table.gm.run("campaign settings", name=TYPED)
    html = await book(table.volt)
    parsed = Parsed(html)
    assert ("script" in parsed.tags, parsed.open, "example.com" in html) == (False, [], False)
    assert parsed.words.count(TYPED) > 6
    handout, drawn = (each for each in parsed.sources if not each.startswith("#"))
    assert colour_of(b64decode(handout.removeprefix("data:image/webp;base64,"))) == BLUE
    assert drawn.startswith("data:image/png")
    assert (html.count("url(data:image/webp"), "Dear me" in html) == (1, False)


async def test_a_post_is_in_the_book_the_recap_and_a_search_as_it_now_stands(table):
    await table.volt.run("character portrait", picture=picture())
    await say(table.gm, "Rain falls.")
    await say(table.gm, "Who goes there?", speaker="The watchman")
    post = await say(table.volt, "I *whisper* [[1d6]]", 4)
    await voices.edit(table.volt, post, "I *shout* [[1d6]]")
    await voices.delete(table.brick, await say(table.brick, "Whisper not"))
    html = await book(table.volt)
    assert '<div class="narration"><p dir="auto">Rain falls.' in html
    [spoken] = [line for line in html.splitlines() if "I <i>shout</i> <code>🎲 4</code>" in line]
    assert ("face0" in spoken, spoken.index("<details") < spoken.index("1d6")) == (True, True)
    recap = await table.brick.run("session recap")
    assert missing(recap, "They met The watchman.", "Volt: “I shout 🎲 4”") == []
    for word, found in [("shout", True), ("whisper", False)]:
        assert mentions(await table.brick.run("note search", words=word), "Volt") == found
    assert "hisper" not in html


async def test_deeds_and_each_fights_start_and_end_are_in_view(table):
    table.dice.free = True
    await table.volt.run("power stunt", stunt="Arc", doing="Sparks fly")
    for _ in range(2):
        await table.gm.run("combat start", foes="2 criminals")
        await table.gm.run("combat end")
    html = await book(table.volt)
    in_view = re.sub(r'(?s)<details class="dice">.*?</details>|<aside>.*?</aside>', "", html)
    told = ["Sparks fly", "They fought Criminals.", "The fight is over", "for Arc"]
    assert ([in_view.count(each) for each in told], "for Arc" in html) == ([1, 2, 2, 0], True)


async def test_a_picture_that_finds_no_room_is_named(table, monkeypatch):
    monkeypatch.setattr(gathering, "_ROOM_FOR_PICTURES", 10)
    await table.gm.run("note add", title="Letter", file=picture())
    await table.gm.run("note share", note="Letter")
    parsed = Parsed(await book(table.volt))
    assert ("img" in parsed.tags, "picture.webp" in parsed.words) == (False, True)


async def test_the_tables_book_holds_no_secret(tmp_path):
    async def game(table, secret):
        await table.gm.run("map add", name="Library", note=secret, known=True)
        await table.gm.run("map add", name=secret)
        await table.gm.run("gm npc", name=secret, like="Soldier")
        await table.gm.run("character portrait", picture=picture(), character=secret)
        await table.gm.run("note add", title=secret, file=picture(BLUE))
        await table.gm.run("note share", note=secret, to="The GMs")
        assert secret not in await book(table.gm)
        assert f"🔒 {secret}" in await book(table.gm, secrets=True)
        await book(table.volt)

    await play_twins(tmp_path, game, "Vault", "Lair")


@pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")
async def test_it_fits_a_phone_with_its_dice_folded_away(table, tmp_path):
    await play_a_night(table, "W" * 50)
    for _ in range(2):
        await table.volt.run("roll", 1234, dice="1d9000")
    (file := tmp_path / "book.html").write_text(await book(table.volt), encoding="utf-8")
    async with open_page(file.as_uri(), PHONE) as opened:
        page = opened.page
        assert await page.evaluate("document.documentElement.scrollWidth") == 390
        assert (
            await page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 2
        )
        roll = page.locator("details.dice", has_text="1d9000")
        assert "1d9000" not in await roll.inner_text()
        await roll.locator("summary").click()
        assert "1d9000" in await roll.inner_text()
