"""What is left waiting when play moves on, or when nobody is there."""

import pytest

from bot.actions.undo import UndoneInFull
from rules.campaigns.reminders import Reminded
from rules.core.events import TakenBack
from rules.games.armies.combat.infection import Diagnosis
from rules.games.armies.rolls.groups import Asked
from rules.games.armies.rolls.rolls import Rolled
from rules.games.armies.world.hordes import HordeShown
from rules.games.armies.world.noise import Arrived
from tests.support.games.armies import blow_card, horde_card, roll_card
from tests.support.meaning import card_of, event, events, mentions, showing, shown
from tests.support.record import export
from tests.support.table import labels, text


async def test_an_unattended_horde_stops_its_clock_and_can_be_ended_from_anywhere(table):
    thread = await table.thread()
    await table.gm.at(thread).run("armies horde", rating=55)
    await table.gm.press(table.public(thread)[-1], "GM: Start clock")
    table.dice.free = True
    for _ in range(4):
        await table.wait(minutes=10, seconds=2)
    assert table.sheet("Ada")["condition"] == "unhurt"
    assert table.sql("SELECT * FROM timer") == []
    await table.gm.press(await table.gm.run("gm screen"), "Left behind")
    assert "no horde here" in await table.gm.at(thread).refused("armies kills", count=2)


async def test_a_death_is_revealed_where_the_gm_is(table):
    aside = table.gm.at(await table.thread(private=True))
    await aside.run("armies expose", 100, character="Ada", exposure="bite")
    await aside.run("armies fester", 99, 5, character="Ada")
    await table.gm.press(table.gm.dms[-1], "Reveal: Ada dies")
    assert "Ada" in text(table.board)


async def test_healing_never_kills(table):
    await table.gm.run("armies hurt", character="Ada", damage=50)
    await table.volt.run("character set", name="body", value="45")
    await table.gm.run("armies heal", character="Ada", points=1)
    assert table.sheet("Ada")["condition"] == "out cold"


async def test_a_waiting_blow_bars_flight_and_lands_with_its_fight(table):
    await table.gm.run("armies fight", foe="Raider", count=1)
    await table.gm.run("armies strike", 30, foe="Raider", target="Ada")
    assert "Allow anyway" in labels(await table.gm.run("armies flee"))
    await table.gm.press(table.board, "GM: End fight")
    assert table.sheet("Ada")["condition"] == "badly hurt"


async def test_an_import_keeps_one_clock_for_its_one_horde(table):
    table.dice.free = True
    for channel in (table.channel, await table.thread()):
        await table.gm.at(channel).run("armies horde", rating=55)
        await table.gm.press(table.public(channel)[-1], "GM: Start clock")
    moved = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await moved.run("campaign import", file=await export(table.gm))
    assert len(table.sql("SELECT * FROM timer WHERE channel_id = ?", moved.channel.id)) == 1


async def test_a_waiting_attack_stands_when_the_round_ends(table):
    await table.volt.run("character set", name="obsession skill", value="Firearms")
    await table.volt.run("character set", name="weapon", value="rifle")
    await table.gm.run("armies fight", foe="Wild dog", count=2)
    await table.gm.press(table.board, "GM: Skip")
    await table.volt.press(table.board, "Attack", 43)
    await table.gm.press(table.board, "GM: Next round")
    assert text(table.board).count("Wild dog") == 1


async def test_a_second_search_waits_for_the_first(table):
    await table.volt.run("character set", name="obsession skill", value="Notice")
    await table.volt.run("armies search", 12)
    assert "Keep it or change it" in await table.volt.refused("armies search")


async def test_a_skill_under_the_minimum_fails(table):
    card = await table.volt.run("armies check", 35, skill="Lying", minimum=30)
    assert event(card, Rolled).roll.check.grade == "failure"


async def test_the_dead_have_nothing_left_to_answer(table):
    await table.gm.run("armies hideout", rating=5, handles=2)
    await table.gm.run("armies hurt", character="Ada", damage=70)
    fatal = blow_card(table, "Ada")
    await table.gm.run("armies hurt", character="Ada", damage=5)
    await table.gm.run("gm ask", attribute="Stress: Self", difficulty="rank 3")
    second, stress = blow_card(table, "Ada"), card_of(table, Asked)
    assert ("Escape handle" in labels(second), mentions(stress, "Ada")) == (True, True)
    await table.volt.press(fatal, "Take it")
    assert ("Escape handle" in labels(second), mentions(stress, "Ada")) == (False, False)


async def test_one_attempt_wastes_supplies_once(table):
    await table.gm.run("supplies start", scenario="action", nourishment=3, ammunition=3, gasoline=4)
    await table.gm.run("armies hurt", character="Bo", damage=9)
    await table.volt.run("armies aid", 90, patient="Bo")
    await table.volt.press(roll_card(table, "Ada", "failure"), "Fear: reroll", 91)
    assert sum("Medicine +1" in labels(each) for each in table.gm.dms) == 1


async def test_a_feeling_follows_a_new_name(table):
    await table.volt.run("armies feel", feeling="trust", points=10, about="Bo")
    await table.brick.run("character set", name="name", value="Robert")
    assert table.sheet("Ada")["feelings"][0]["about"] == "Robert"


async def test_zombies_that_do_not_fit_are_counted(table):
    await table.gm.run("armies fight", count=18)
    await table.gm.run("armies noise", 30, 9, 1)
    await table.wait(seconds=12)
    assert shown(table, Arrived).unlisted == 7
    assert mentions(card_of(table, Arrived), 7)


async def test_a_crowded_screen_still_reaches_every_list(table):
    table.dice.free = True
    for number in range(6):
        name = f"Extra {number}"
        await table.gm.run("character random", name=name)
        await table.gm.run("timer start", label=name, time="1h")
        await table.gm.run("armies hurt", character=name, damage=1)
        await table.gm.run("armies expose", character=name, exposure="scratch")
        await table.gm.at(await table.thread(name)).run("armies fight")
    listed = await table.gm.pick(await table.gm.run("gm screen"), "Recent secrets: all")
    assert "Extra 5" in text(listed)


@pytest.mark.parametrize("handles", [0, 1])
async def test_undo_takes_back_a_survivor_along_with_the_blow_that_waits_for_them(table, handles):
    table.dice.free = True
    await table.gm.run("armies hideout", rating=1, handles=handles)
    await table.gm.run("armies horde", rating=2)
    await table.gm.press(horde_card(table), "GM: Start clock")
    await table.volt.run("character random", name="Cy")
    await table.wait(minutes=10, seconds=2)
    blow = blow_card(table, "Cy")
    assert mentions(blow, "Cy")
    assert events(await table.gm.undo(), UndoneInFull)
    assert events(blow, TakenBack)
    assert (mentions(blow, "Cy"), labels(blow)) == (False, [])
    assert shown(table, HordeShown).caught == ["Ada", "Bo"]
    assert "Take it" in labels(blow_card(table, "Ada"))


def reminders(table):
    return [table.pinged(each) for each in showing(table.public(), Reminded)]


async def test_by_post_each_turn_pings_its_player_and_reminds_the_late_once(table):
    gm, ada, bo = table.gm, table.volt, table.brick
    await gm.run("campaign settings", pace="by post", reminder_hours=1)
    await gm.run("armies fight", count=1)
    assert table.pinged(table.board) == {ada.id}
    await ada.press(table.board, "Attack", 90)
    assert table.pinged(table.board) == {bo.id}
    await table.wait(minutes=300)
    await bo.press(table.board, "Pass")
    await table.wait(minutes=61)
    await gm.run("armies strike", 12, foe="Shambler", target="Ada")
    await table.wait(minutes=61)
    assert reminders(table) == [{bo.id}, {gm.id}, {ada.id}]


async def test_a_fights_end_drops_its_reminder(table):
    await table.gm.run("campaign settings", pace="by post")
    await table.gm.run("armies fight", count=1)
    await table.gm.press(table.board, "GM: End fight")
    assert table.sql("SELECT * FROM timer") == []


async def test_two_bites_at_once_reach_the_gm_as_how_things_ended(table):
    await table.gm.run("armies fight", count=2)
    for foe in ("Shambler 1", "Shambler 2"):
        await table.gm.run("armies strike", 12, foe=foe, target="Ada")
    before = len(table.gm.dms)
    await table.gm.press(table.board, "GM: Next round", 1, 98)
    [card] = showing(table.gm.dms[before:], Diagnosis)
    assert {(each.name, each.infection.notches) for each in events(card, Diagnosis)} == {("Ada", 1)}
    assert sum(mentions(line, 98) for line in text(card).splitlines()) == 1
