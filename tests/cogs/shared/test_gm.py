from bot.actions.undo import DEPTH, Undone, UndoneInFull
from bot.ui.cards import Card
from rules.campaigns.characters import Introduced, SheetShown
from rules.games.superdead.combat.battlefield.arrivals import Arrived
from rules.games.superdead.combat.battlefield.noise import NoTimer
from rules.games.superdead.harm.bites import Diagnosis
from tests.support.meaning import (
    assert_only_in,
    event,
    events,
    line_with,
    mentions,
    missing,
    showing,
    shown,
)
from tests.support.table import VOLT, labels, text

WITHDRAWN = Card().withdrawn().status


def arrivals(table):
    return showing(table.public(), Arrived)


async def gunfire(table, minutes=7):
    return await table.volt.run("zombie noise", 10, 2, minutes - 2, level="gunfire")


async def test_the_screen_has_timers_infections_and_secrets_with_working_buttons(table):
    await table.volt.run("zombie bite", 6, 4)
    await table.volt.run("zombie noise", 2, level="shout")
    await gunfire(table)
    screen = await table.gm.run("gm screen")
    assert screen.ephemeral
    assert {"Now", "+2 min", "Cancel"} <= set(labels(screen))
    bite = await table.gm.pick(screen, "Infections: Volt")
    assert {"Change", "Tell victim", "Reveal"} <= set(labels(bite))
    shout = await table.gm.pick(await table.gm.run("gm screen"), "A shout")
    assert event(shout, NoTimer).inbound.count == 0
    assert "[2] − 2 = 0" in text(shout)
    screen = await table.gm.run("gm screen")
    await table.gm.press(screen, "Now")
    assert len(arrivals(table)) == 1
    screen = await table.gm.run("gm screen")
    assert ("Now" in labels(screen), table.sql("SELECT * FROM timer")) == (False, [])
    assert line_with(screen, "Volt", 8)


async def test_undo_shows_the_action_then_takes_it_back_whole(table):
    card = await table.volt.run("power surge", 6, 6, 2, 3, 7, 8, dice=2)
    title, preview = card.embeds[0].title, await table.gm.run("gm undo")
    assert mentions(preview, "/power surge", title)
    assert table.sheet("Volt")["cracked"]
    await table.gm.press(preview, "Undo")
    assert (table.sheet("Volt")["stress"], table.sheet("Volt")["cracked"]) == (0, False)
    assert WITHDRAWN in text(card)
    assert event(table.public()[-1], Undone).titles == [title]
    assert mentions(table.public()[-1], "Volt", "Energy Control")


async def test_undoing_a_bite_names_its_outcome_to_the_gm_alone(table):
    answer = await table.gm.run("zombie bite", 6, 4, target="Volt")
    bitten, screen = table.public()[-1].embeds[0].title, await table.gm.run("gm screen")
    assert line_with(await table.gm.undo(), "Volt", 8)
    assert not mentions(table.public()[-1], 8)
    assert event(table.public()[-1], Undone).titles == [bitten]
    assert table.sheet("Volt")["bitten_at"] is None
    assert labels(table.gm.dms[-1]) == []
    assert "cleared or undone" in text(await table.gm.press(answer, "Reveal"))
    assert_only_in(screen, "8 hours", hidden_from=[await table.gm.run("gm screen")])


async def test_undoing_a_reveal_takes_the_outcome_out_of_the_channel(table):
    posted = len(table.public())
    await table.volt.run("zombie bite", 6, 4)
    await table.gm.press(table.gm.dms[-1], "Reveal")
    assert line_with(table.public()[-1], "Volt", 8)
    await table.gm.undo()
    assert not any(mentions(message, 8) for message in table.public()[posted:])
    assert not event(table.gm.dms[-1], Diagnosis).infection.revealed


async def test_an_undone_timer_never_fires_after_a_resume_or_a_restart(table):
    await table.volt.run("session pause")
    await gunfire(table)
    await table.gm.undo()
    await table.gm.run("session resume")
    await gunfire(table)
    await table.gm.undo()
    await table.restart(minutes=30)
    await table.wait(minutes=30)
    assert arrivals(table) == []


async def test_undo_drops_what_was_not_yet_sent(table):
    table.fail(table.channel, 503)
    table.fail(table.gm.member.user.dm_channel, 503)
    await table.gm.run("zombie bite", 6, 4, target="Volt")
    await table.gm.undo()
    table.mend()
    await table.wait(minutes=10)
    assert event(table.public()[-1], Introduced).character.name == "Brick"
    assert len(table.gm.dms) == 1


async def test_undo_takes_the_firing_with_the_noise_that_caused_it(table):
    await gunfire(table)
    await table.wait(minutes=7)
    [arrival] = arrivals(table)
    title = text(arrival).splitlines()[0]
    assert title in text(await table.gm.undo())
    await table.wait(minutes=30)
    assert (WITHDRAWN in text(arrival), arrivals(table)) == (True, [])


async def test_undo_leaves_another_actions_firing_alone(table):
    await gunfire(table)
    await table.volt.run("power surge", 1, 2, 3, 4, 1)
    await table.wait(minutes=7)
    await table.gm.undo()
    assert table.sheet("Volt")["stress"] == 0
    assert WITHDRAWN not in text(arrivals(table)[0])


async def test_a_restored_timer_keeps_the_time_it_had_left(table):
    await gunfire(table)
    await table.wait(minutes=3)
    await table.gm.press(table.gm.dms[-1], "Cancel")
    await table.wait(minutes=60)
    await table.gm.undo()
    assert "Now" in labels(table.gm.dms[-1])
    await table.wait(seconds=239)
    assert arrivals(table) == []
    await table.wait(seconds=1)
    assert len(arrivals(table)) == 1


async def test_undoing_a_resume_freezes_the_timers_as_they_were(table):
    await gunfire(table)
    await table.volt.run("session pause")
    await table.gm.run("session resume")
    await table.wait(minutes=5)
    await table.gm.undo()
    assert table.sql("SELECT frozen, seconds_left FROM timer") == [(True, 7 * 60)]
    assert line_with(await table.gm.run("timer list"), "Gunfire", 7)


async def test_undo_refuses_when_a_later_firing_shares_the_state(table):
    await gunfire(table, 3)
    await gunfire(table, 4)
    await table.restart(minutes=10)
    assert "Another timer" in await table.gm.refused("gm undo")


async def test_undo_never_takes_an_action_that_it_did_not_show(table):
    preview = await table.gm.run("gm undo")
    await table.volt.run("power surge", 1, 2, 3, 4, 1)
    assert "no longer the last" in text(await table.gm.press(preview, "Undo"))
    assert table.sheet("Volt")["stress"] == 1


async def test_undo_is_fifty_deep(table):
    for stress in range(1, DEPTH + 2):
        await table.volt.run("character set", name="stress", value=str(stress))
    for _ in range(DEPTH):
        await table.gm.undo()
    assert table.sheet("Volt")["stress"] == 1
    assert "last 50 actions" in await table.gm.refused("gm undo")


async def test_undo_stops_at_a_change_of_gm(table):
    await table.gm.run("campaign gms", add=table.brick.member)
    assert "change of GM" in await table.brick.refused("gm undo")


async def test_undoing_a_new_character_gives_back_the_one_before(table):
    await table.volt.run("character random", *VOLT, name="Spare")
    await table.gm.undo()
    assert event(await table.volt.run("character show"), SheetShown).character.name == "Volt"
    assert missing(await table.volt.run("character list"), "Volt", "Spare") == ["Spare"]


async def test_a_newcomers_builder_does_not_block_undo(table):
    await table.seat("first").run("save", 1, score=5)
    await table.seat("second").run("character create", 1, 2, 3, 4)
    assert events(await table.gm.undo(), UndoneInFull)


async def test_an_undone_choice_can_be_made_again(table):
    hit = await table.volt.run("damage", amount=25)
    await table.volt.press(hit, "Take it: 5 wounds, disfigured or dead")
    choice = table.public()[-1]
    assert "death's door" in await table.volt.refused("damage", amount=25)
    await table.volt.press(choice, "Survive, disfigured (3 left)", 1)
    await table.gm.undo()
    await table.volt.press(choice, "Survive, disfigured (3 left)", 2)
    assert table.sheet("Volt")["disfigurements"] == ["Facial Scar"]


async def test_undo_passes_over_a_shared_note_that_its_player_has_changed_since(table):
    await table.volt.run("note add", title="Diary", text="Day one")
    await table.gm.run("gm xp", amount=50)
    await table.volt.run("note share", note="Diary")
    await table.volt.run("note edit", note="Diary", text="Day two")
    await table.gm.undo()
    assert table.sheet("Volt")["xp"] == 0
    assert "Day two" in text(await table.brick.run("note show", note="Diary"))


async def test_the_table_is_told_whether_a_card_was_withdrawn_or_put_back(table):
    table.dice.free = True
    await table.gm.run("combat start", foes="criminal")
    await table.volt.press(table.board, "Advance")
    await table.gm.undo()
    assert event(table.public()[-1], Undone).only_edited
    await table.gm.run("combat resolve")
    await table.gm.run("combat end")
    ended = table.public()[-1].embeds[0].title
    await table.gm.undo()
    told = shown(table, Undone)
    assert (told.titles, told.only_edited) == ([ended], False)
