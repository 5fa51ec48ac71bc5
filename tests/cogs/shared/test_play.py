"""`/play`, its shortcuts, and the GM's desk."""

import pytest

from bot.app import running
from bot.ui.shortcuts import EVERY_OPTION, RUN, Shortcut
from rules.games.superdead.heroes.powers import PowerUsed
from rules.registry import GAMES
from tests.support.meaning import mentions, shown
from tests.support.offers import offers
from tests.support.record import kick_off
from tests.support.table import BRICK, controls, labels, options, text
from tests.support.twins import play_twins

OWN_MESSAGE = ["The map", "The story so far"]  # they have files


def shortcuts_on(card):
    ours = [each for each in controls(card) if each["custom_id"].split(":")[1] == RUN]
    picks = [option["label"] for each in ours for option in each.get("options", [])]
    return [*(each["label"] for each in ours if "label" in each), *picks]


@pytest.mark.parametrize("name", ["Fire", "a&b=c?", "100% +2", "Éclair ?"])
def test_a_shortcut_carries_any_text(name):
    read = Shortcut.read(Shortcut("", "x y", {"a": name}, ["b", "c"], ["c"]).code)
    assert (read.command, read.given, read.asks, read.typed) == (
        "x y",
        {"a": name},
        ["b", "c"],
        ["c"],
    )


@pytest.mark.parametrize("game", GAMES)
async def test_from_an_empty_channel_to_every_shortcut(empty_table, game):
    table = empty_table
    table.dice.free = True
    desk = await table.gm.run("play")
    await table.gm.take(desk, f"Run {GAMES[game].title}")
    card = await table.volt.press(table.public()[0], "Play")
    await table.volt.take(card, "Take a rolled character", name="Ada")
    assert card.ephemeral
    assert (card.embeds[0].title, mentions(await table.gm.run("gm screen"), "Ada")) == ("Ada", True)

    for seat in (table.volt, table.gm):
        for label in shortcuts_on(await seat.run("play")):
            await table.wait(seconds=10)
            if label not in shortcuts_on(card := await seat.run("play")):
                continue
            press = seat.member.click(card, label=label) if label in labels(card) else None
            result = await (press or seat.choose(card, label))
            # A form, or an answer in the card's place. A refusal would be a message of its own.
            assert result.modal or table.answer_to(result).id == card.id or label in OWN_MESSAGE, (
                label
            )


async def test_a_surge_is_one_pick_and_the_card_keeps_up(table):
    card = await table.volt.run("play")
    assert ("Athletics · 50%", "Climb, jump, run, force a door") in options(card)
    assert "94%" in dict(options(card))["Surge Energy Control +3"]
    await table.volt.take(card, "Surge Energy Control +3", 7, 4, 2, 9, 1)
    assert shown(table, PowerUsed).roll.total == 5
    assert mentions(card, "stress 1")
    assert [each for each in table.messages() if each.ephemeral][-1].id == card.id
    assert "/power surge" in text(await table.gm.run("gm undo"))


async def test_a_form_is_checked_as_its_command_would_be(table):
    desk, before = await table.gm.run("play"), table.journal_length()
    for size in ("many", "3", "99999999"):
        refusal = await table.gm.take(desk, "A horde…", size=size)
        assert (refusal.id != desk.id, mentions(refusal, "size")) == (True, True)
    assert table.journal_length() == before
    miss = await table.gm.take(desk, "Fight…", foes="2 shamlers")
    await table.gm.press(miss, "shambler")
    assert mentions(table.board, "Shamblers")


async def test_everything_else_reaches_the_commands_that_one_may_use(table):
    card = await table.volt.press(await table.volt.run("play"), "Everything else…")
    assert not {"Gm", "Squad", "Timer"} & dict(options(card)).keys()
    await table.volt.pick(card, "Gear")
    await table.volt.take(card, "Gear add", item="Rope", count="2")
    assert [item["name"] for item in table.sheet("Volt")["gear"]][-2:] == ["Rope", "Rope"]
    assert card.embeds[0].title == "Volt"


async def test_a_commands_form_asks_for_all_that_it_requires(table):
    for name, command in running.commands_of(table.env.bot).items():
        asked = running.asked_for(command, Shortcut("", name, asks=[EVERY_OPTION]))
        required = {each.name for each in command.parameters if each.required}
        assert required <= {each.name for each in asked} or not running.fits_a_form(command), name
    assert not running.fits_a_form(running.commands_of(table.env.bot)["character lend"])


async def test_a_shortcut_shares_its_commands_rate_limit(table):
    for _ in range(6):
        await table.volt.run("zombie noise", level="whisper")
    card = await table.volt.run("play")
    assert "a minute" in text(await table.volt.take(card, "Make a noise…", level="Whisper"))


async def test_the_desk_hides_what_is_empty_and_shows_what_is_not(table):
    desk = await table.gm.run("play")
    assert len(text(desk).splitlines()) == 4
    await table.volt.run("zombie noise", 2, 3, 2, level="gunfire")
    await table.volt.run("zombie bite", 6, 4)
    await table.gm.run("plot timeline", text="The dam is mined", after="2h")
    await table.gm.run("gm ask", attribute="courage")
    await table.gm.press(desk, "Refresh")
    assert mentions(desk, "12:00", "Gunfire", "Volt turns in 8 hours", "dam", "courage")
    assert len(text(desk).splitlines()) <= 12


async def test_a_gm_plays_their_own_character_and_goes_back(table):
    table.dice.free = True
    await table.gm.run("character random", name="Guide")
    desk = await table.gm.run("play")
    await table.gm.press(desk, "Play Guide")
    await table.gm.take(desk, "Courage")
    assert desk.embeds[0].title == "Guide"
    await table.gm.press(desk, "GM's desk")
    assert "Noise…" in labels(desk)


async def test_what_a_gm_was_shown_is_not_sent_again_but_another_gm_gets_it(table):
    await table.gm.run("campaign gms", add=table.brick.member)
    await table.gm.run("map add", name="Mill")
    await table.gm.run("map add", name="Dam")
    await table.gm.run("map link", start="Mill", end="Dam", miles=1)
    await table.gm.run("map here", place="Mill")
    before = [len(seat.dms) for seat in (table.gm, table.brick)]
    preview = await table.gm.run("map travel", to="Dam")
    await table.gm.press(preview, labels(preview)[0], 10)
    assert [len(seat.dms) for seat in (table.gm, table.brick)] == [before[0], before[1] + 1]
    await table.gm.run("zombie bite", 9, target="Volt")
    await table.gm.run("timer start", label="Fuse", time="1h")
    assert len(table.gm.dms) == before[0] + 2


async def test_a_boards_buttons_leave_no_private_message_behind(table):
    await table.gm.run("combat start", foes="scientist")
    private = sum(each.ephemeral for each in table.messages())
    for label in ("GM: Next", "GM: Resolve", "GM: Next"):
        await table.gm.press(table.board, label)
    assert sum(each.ephemeral for each in table.messages()) == private


async def test_an_undo_preview_says_what_a_menu_did(table):
    await table.gm.run("combat start", foes="scientist")
    await table.volt.pick(await table.volt.press(table.board, "More…"), "Take cover")
    assert mentions(await table.gm.run("gm undo"), "Volt", "cover")


async def test_a_hold_outlasts_a_pause_and_more_time_brings_another_warning(table):
    await table.volt.run("zombie noise", 2, 3, 2, level="gunfire")
    await table.wait(seconds=4 * 60 - 31)
    earlier = table.gm.dms
    await table.wait(seconds=2)
    [warning] = table.gm.dms[len(earlier) :]
    await table.gm.press(warning, "Hold")
    await table.volt.run("session pause")
    await table.gm.run("session resume")
    await table.restart(minutes=60)
    await table.gm.press(warning, "+2 min")
    await table.gm.press(warning, "Release")
    sent = len(table.gm.dms)
    await table.wait(seconds=125)
    assert (len(table.gm.dms), table.arrivals()) == (sent + 1, [])
    await table.wait(seconds=30)
    assert len(table.arrivals()) == 1


async def test_a_players_card_tells_no_secret(tmp_path):
    async def game(table, secret):
        bite, noise = secret
        await table.volt.run("zombie bite", *bite)
        await table.volt.run("zombie noise", *noise, level="shout")
        await table.wait(seconds=160)  # past any warning, and short of the arrival
        card = await table.volt.run("play")
        await table.volt.pick(await table.volt.press(card, "Everything else…"), "Zombie")

    await play_twins(tmp_path, game, ([9], [2]), ([1], [10, 1]))


@pytest.mark.parametrize(
    ("label", "answers"), [("Athletics", {}), ("Sheet", {}), ("A stunt", {"stunt": "Fly"})]
)
async def test_a_card_never_acts_for_someone_whom_it_does_not_show(table, label, answers):
    card = await table.volt.run("play")
    await table.volt.run("character random", *BRICK, name="Mortar")
    before = table.journal_length()
    assert mentions(await table.volt.take(card, label, **answers), "Refresh")
    assert table.journal_length() == before


@pytest.mark.parametrize("game", GAMES)
async def test_a_form_that_can_be_sent_blank_is_not_refused_blank(empty_table, game):
    table = empty_table
    table.dice.free = True
    await table.gm.run("campaign start", game=game)
    await table.volt.run("character random", name="Ada")
    for label in [label for label, e in offers(await table.gm.run("play")).items() if e.asks]:
        await table.wait(seconds=10)
        if label not in offers(desk := await table.gm.run("play")):
            continue
        press = table.gm.member.click(desk, label=label) if label in labels(desk) else None
        opened = await (press or table.gm.choose(desk, label))
        assert opened.modal["title"] == label.removesuffix("…")
        if not any(each["component"]["required"] for each in opened.modal["components"]):
            assert table.answer_to(await table.gm.member.submit_modal(opened, {})).id == desk.id


async def test_the_desk_follows_zombies_from_the_warning_to_their_arrival(table):
    await table.volt.run("zombie noise", 3, 2, 5, level="gunfire")
    await table.wait(minutes=6, seconds=40)
    await table.gm.press(await table.gm.run("play"), "Hold")
    desk = await table.gm.run("play")
    assert mentions(desk, "Held")
    await table.gm.press(desk, "Release")
    await table.wait(minutes=1)
    assert mentions(await table.gm.run("play"), "5 zombies here")


async def test_by_post_the_desk_shows_who_is_awaited_and_not_their_reminder(table):
    await table.gm.run("campaign settings", pace="by post")
    await table.gm.run("gm ask", attribute="athletics")
    desk = await table.gm.run("play")
    assert (mentions(desk, "athletics roll"), mentions(desk, "Reminder")) == (True, False)
    assert mentions(await table.gm.run("timer list"), "Reminder")


async def test_a_copy_of_the_board_leaves_no_file_behind(table):
    table.dice.free = True
    await table.gm.run("combat start", foes="2 shamblers", range="immediate")
    card = await table.volt.run("play")
    await table.volt.press(card, "The fight")
    assert (mentions(card, "Round 1"), card.attachments) == (True, [])


async def test_the_desk_offers_to_start_a_session_or_to_end_one(table):
    async def offered():
        return [label for label in offers(await table.gm.run("play")) if "the session" in label]

    assert await offered() == ["Start the session"]
    await kick_off(table.gm)
    assert await offered() == ["End the session"]
