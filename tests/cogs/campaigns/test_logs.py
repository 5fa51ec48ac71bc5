from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.actions.story import settled
from bot.actions.undo import Undone
from bot.ui.markdown import escape
from cogs.kit import logs
from rules.campaigns.members import Started
from rules.campaigns.timers import Countdown
from rules.core.parsing import one_line
from rules.games.superdead.combat.battlefield.board import Report
from rules.games.superdead.harm.bites import Bitten, FateRevealed
from rules.record.passages import Passages, pack
from rules.record.story import Passage
from rules.transfer import volumes
from tests.support.meaning import event, line_with, mentions, missing, showing
from tests.support.record import attached, export, kick_off, log
from tests.support.table import text
from tests.support.twins import play_twins

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
MARKUP = st.lists(
    st.sampled_from([*"ab1 \\*_~`|<>[]()#@&;:!-+=.", "<@12>", "<t:5:R>", "&amp;", "<b>", "---"])
).map("".join)


def is_in(card, record):
    return all(line in record.replace("**", "") for line in text(card).splitlines())


@pytest.mark.parametrize(
    ("shown", "written"),
    [
        ("<@1> lent them to <@2> and <@3>", "The GM lent them to Volt's player and someone"),
        ("Due <t:1893499200:R>", "Due 2030-01-01 12:00 UTC"),
        ("<@&5> in <#6>", "a role in a channel"),
        ("[10 3] `1d6<3`", "[10 3] `1d6<3`"),
        ("[here](there) <b>", "[here\\](there) \\<b>"),
    ],
)
def test_what_only_discord_can_show_becomes_words(shown, written):
    assert settled(shown, {1: "the GM", 2: "Volt's player"}) == written


@given(MARKUP)
def test_settled_text_stays_as_it_is(typed):
    assert settled(settled(typed, {}), {}) == settled(typed, {})


@given(MARKUP.map(one_line).filter(bool))
def test_users_text_is_text_in_the_markdown(typed):
    line = settled(escape(typed), {12: "the GM"})
    passage = Passage(at=NOON, kind="Said", text=f"{line}\n{line}")
    tokens = MarkdownIt().parse(
        "".join(logs.markdown("Test", Passages([pack(passage)]), secrets=False))
    )
    parts = [(each.type, each.content) for each in tokens[-2].children]
    assert parts == [("text", typed), ("hardbreak", ""), ("text", typed)]


async def test_the_gms_record_has_the_secrets_and_a_reveal_shows_the_die_and_the_edit(table):
    await table.volt.run("zombie bite", 6, 4)
    await table.gm.run("gm whisper", character="Brick", text="A shadow")
    assert table.public()[-1].embeds[0].title in await log(table.volt)
    assert event(table.public()[-1], Bitten).name == "Volt"
    assert await log(table.gm) == await log(table.volt)
    hidden = await log(table.gm, secrets=True)
    for secret in [line_with(table.gm.dms[-1], "Volt", 8), "A shadow", "6 (d10), 4 (d10)"]:
        assert hidden.count(secret) == 1
        assert secret not in await log(table.volt)
    await table.gm.fill(table.gm.dms[-1], "Change", "safe")
    await table.gm.press(table.gm.dms[-1], "Reveal")
    truth = event(table.public()[-1], FateRevealed)
    assert (truth.fate.outcome, truth.dice, truth.changed_by_gm) == ("safe", [6], True)
    assert is_in(table.public()[-1], await log(table.volt))


async def test_a_timer_is_recorded_once_and_only_an_open_one_in_public(table):
    for label, secret in [("Fuse", False), ("Patrol", True)]:
        await table.gm.run("timer start", label=label, time="5m", secret=secret)
        await table.gm.run("timer cancel", timer=label)
    public, hidden = await log(table.gm), await log(table.gm, secrets=True)
    assert event(table.public()[-1], Countdown).ended == "cancelled"
    cancelled = text(table.public()[-1]).splitlines()[-1]
    assert [public.count(words) for words in ["Fuse", "Patrol", cancelled]] == [1, 0, 1]
    assert [hidden.count(words) for words in ["Fuse", "Patrol", cancelled]] == [1, 1, 2]


async def test_undone_actions_and_private_rolls_are_in_no_record(table):
    await table.gm.run("gm scene", name="Mistake")
    await table.gm.undo()
    [undone] = [each.embeds[0].title for each in showing(table.public(), Undone)]
    await table.volt.run("roll", 987654, dice="1d1000000", private=True)
    await table.volt.run("roll", 123456, dice="1d1000000", to_gm=True)
    for record in [await log(table.gm, secrets=True), (await export(table.gm))[1].decode()]:
        assert "123456" in record
        assert not any(words in record for words in ["Mistake", "987654", "987,654", undone])


async def test_live_cards_appear_once_as_they_ended_and_boards_not_at_all(table):
    gm = table.gm
    await gm.run("campaign rules", name="auto_noise", value="manual")
    await gm.run("gm ask", attribute="courage")
    asked = table.public()[-1]
    await table.volt.press(asked, "Roll", 2)
    await table.brick.press(asked, "Roll", 9)
    for _ in range(2):
        await gm.run("combat start", foes="scientist")
        await gm.run("combat next")
        board = table.board.embeds[0].title
        await table.volt.press(table.board, "Attack")
        await gm.press(table.board, "GM: Resolve", 1, 1, 1)
        await gm.run("combat end")
    record = (await log(table.volt)).replace("**", "")
    results = showing(table.public(), Report)[-1]
    assert ("⚔️" in board, "⚔️" in record) == (True, False)
    assert record.count(results.embeds[0].title) == 2
    assert record.count(table.public()[-1].embeds[0].title) == 2
    assert record.count(asked.embeds[0].title) == 1
    assert (is_in(asked, record), is_in(results, record)) == (True, True)


async def test_a_log_too_long_for_a_file_comes_whole_in_several(table, monkeypatch):
    await table.gm.run("gm scene", name="Roof")
    monkeypatch.setattr(volumes, "MAX_PASSAGES", 2)
    result = await table.volt.invoke("campaign log")
    files = [attached(table, each)[1] for each in [result.response, *result.followups]]
    newer, older = files[:2]
    assert [b"Roof" in each for each in files[2:]] == [True, False]  # the book's
    assert mentions(result.response, 2)
    [began] = [each.embeds[0].title.encode() for each in showing(table.public(), Started)]
    assert [b"Roof" in each for each in (newer, older)] == [True, False]
    assert [began in each for each in (newer, older)] == [False, True]


async def test_logs_recaps_kickoffs_and_exports_tell_players_nothing(tmp_path):
    async def game(table, secret):
        bite, die, stakes, extra = secret
        await table.gm.run("session start", stakes, stakes=True)
        await kick_off(table.gm)
        await table.volt.run("zombie bite", *bite)
        await table.gm.run("timer start", label=f"Ambush {stakes}", time=f"{stakes}h")
        for _ in range(extra):
            await table.gm.run("gm npc", name="Boss", like="criminal")
            await table.gm.run("roll", die, dice="1d20", to_gm=True)
            await table.gm.undo()
        await table.gm.run("session end")
        await kick_off(table.gm)
        for seat in (table.volt, table.gm):
            await seat.run("session recap", number=1)
            await seat.run("campaign log")
            await seat.run("campaign log", secrets=True)
        file = await export(table.gm)
        moved = table.gm.at(table.guild.create_text_channel("moved"))
        await moved.run("campaign import", file=file)
        await log(table.volt.at(moved.channel))
        await table.gm.press(await table.gm.run("campaign delete"), "Delete it")

    await play_twins(tmp_path, game, ([9], 3, 1, 0), ([6, 4], 17, 5, 2))


async def test_a_private_thread_stays_out_of_everyone_elses_record(table):
    aside = table.gm.at(await table.thread(private=True))
    await aside.run("timer start", label="Volt's betrayal", time="1m", secret=False)
    await table.gm.at(await table.thread()).run("gm scene", name="The roof")
    await table.wait(minutes=2)
    public = await log(table.brick)
    assert ("roof" in public, "betrayal" in public) == (True, False)
    assert "betrayal" in await log(aside)
    assert "betrayal" in await log(table.gm, secrets=True)
    assert missing(await table.brick.run("session recap"), "roof", "betrayal") == ["betrayal"]
    file = await export(table.gm)
    elsewhere = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await elsewhere.run("campaign import", file=file)
    assert missing(await log(elsewhere), "roof", "betrayal") == ["betrayal"]
