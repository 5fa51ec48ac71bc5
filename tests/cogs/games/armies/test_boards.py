import pytest

from rules.campaigns.timers import StillInbound
from rules.games.armies.combat.fights import Struck
from rules.games.armies.combat.wounds import Healed
from rules.games.armies.rolls.groups import Asked
from rules.games.armies.rolls.rolls import Rolled
from rules.games.armies.world.hideouts import DayPassed, Intruded
from rules.games.armies.world.noise import Arrived
from tests.support.games.armies import (
    blow_card,
    hideout,
    hideout_card,
    horde,
    horde_card,
    roll_card,
    walls,
)
from tests.support.meaning import card_of, event, line_with, mentions, showing, shown
from tests.support.table import labels, text


async def test_a_doubled_press_takes_one_step_and_spends_one_handle(table):
    gm, ada = table.gm, table.volt
    await gm.run("armies hideout", rating=80, handles=2)
    await gm.run("armies horde", rating=60)
    board = horde_card(table)
    assert "Only this campaign's GMs" in text(await ada.press(board, "GM: Ten minutes"))
    with table.rolling(99):
        async with table.all_at_once():
            for _ in range(2):
                await gm.member.click(board, label="GM: Ten minutes")
    assert horde(table).steps == 1
    assert mentions(horde_card(table), 10)
    await gm.run("armies hurt", character="Ada", damage=50)
    blow = blow_card(table, "Ada")
    assert "isn't yours" in text(await table.brick.press(blow, "Escape handle"))
    async with table.all_at_once():
        for _ in range(2):
            await ada.member.click(blow, label="Escape handle")
    assert hideout(table).handles == 1
    assert table.sheet("Ada")["condition"] == "unhurt"


async def test_undo_takes_a_siege_back_step_by_step(table):
    gm = table.gm
    await gm.run("armies hideout", rating=60)
    await gm.run("armies horde", rating=71)
    await gm.press(horde_card(table), "GM: Ten minutes", 5)
    assert walls(table) == 52
    await gm.undo()
    assert (walls(table), horde(table).rating) == (60, 71)
    assert "GM: Ten minutes" in labels(horde_card(table))
    await gm.undo()
    assert not [each for each in table.public() if "GM: Ten minutes" in labels(each)]


async def test_a_hordes_steps_push_no_headline_out_of_the_recap(table):
    await table.volt.run("armies search", 34, name="Fairview")
    await table.gm.run("armies horde", rating=20)
    for _ in range(12):
        await table.gm.press(horde_card(table), "GM: Ten minutes", 99)
    assert horde(table).steps == 12
    assert mentions(await table.volt.run("session recap"), "Fairview")


async def test_a_press_in_a_dm_acts_in_the_thread_where_the_shot_was_fired(table):
    thread = await table.thread()
    await table.volt.at(thread).run("armies attack", 90, weapon="shotgun")
    await table.gm.press(table.gm.dms[-1], "With fresh blood (+30)", 5, 2, 1)
    await table.wait(seconds=11)
    assert event(table.public(thread)[-2], Arrived).count == 2
    assert "Shambler 2" in text(table.public(thread)[-1])
    assert not showing(table.public(), Arrived)


async def test_days_in_a_hideout(table):
    gm, ada = table.gm, table.volt
    await gm.run("armies hurt", character="Ada", damage=1)
    await ada.run("armies search", 56, name="<@1> **mall**")
    assert mentions(hideout_card(table), r"\*\*mall\*\*", 56)
    await ada.run("armies feature", kind="weakness", name="Glass front")
    assert (hideout(table).weaknesses, hideout(table).unnamed_weaknesses) == (["Glass front"], 2)
    await ada.press(hideout_card(table), "Work", 77)
    assert hideout(table).rating == 56
    assert shown(table, Rolled).roll.check.matched
    await ada.press(roll_card(table, "Ada", "failure"), "Keep 77")
    assert hideout(table).rating == 42
    assert "has worked today" in await ada.refused("armies work")
    await gm.press(hideout_card(table), "GM: Next day")
    dawn = card_of(table, DayPassed)
    assert (event(dawn, DayPassed).day, event(dawn, Healed).conditions) == (2, {"Ada": "unhurt"})
    await gm.run("armies intrude", 41, rating=60)
    assert not event(table.public()[-1], Intruded).got_in
    await gm.press(hideout_card(table), "GM: Abandon")
    assert "no hideout here" in await ada.refused("armies hideout")


async def test_fleeing_asks_only_about_what_is_still_on_its_way(table):
    gm = table.gm
    await gm.run("armies hideout", rating=10)
    await gm.run("armies horde", 9, rating=60)
    await gm.run("armies noise", 30, 3, 12)
    answer = await gm.run("armies flee")
    assert event(answer, StillInbound).count == 1
    await gm.press(answer, "Drop")
    assert table.sql("SELECT count(*) FROM timer") == [(0,)]


async def test_the_party_shares_a_card_for_a_check_or_a_stress(table):
    gm = table.gm
    await gm.run("gm ask", attribute="Charm", difficulty="major")
    await table.volt.press(card_of(table, Asked), "Roll", 31)
    ada, _ = shown(table, Asked).group.answers.values()
    assert (ada.checks[0].grade, ada.flipped) == ("strong", True)
    assert line_with(card_of(table, Asked), 13, 15)
    assert "needs a rank" in await gm.refused("gm ask", attribute="Stress: Violence")
    await gm.run("gm ask", attribute="Stress: Violence", difficulty="rank 3")
    await gm.press(card_of(table, Asked), "GM: roll the rest", 10, 90)
    assert "has to choose" in text(await table.volt.press(card_of(table, Asked), "Frenzy"))
    await table.brick.press(card_of(table, Asked), "Frenzy")
    stress = shown(table, Asked)
    reactions = {stress.names[key]: each.reaction for key, each in stress.group.answers.items()}
    assert reactions == {"Ada": None, "Bo": "frenzy"}
    assert line_with(card_of(table, Asked), 90, 65)
    marks = {
        stress.names[key]: (each.hardened, each.failed) for key, each in stress.notches.items()
    }
    assert (stress.group.meter, marks["Bo"]) == ("violence", (0, 1))
    assert labels(card_of(table, Asked)) == ["Why?"]


async def test_a_gms_own_npc_joins_a_fight(table):
    await table.gm.run("gm npc", name="Butcher", like="Raider", field="body", value="20")
    await table.gm.run("armies fight", foe="Butcher")
    await table.volt.run("armies attack", 16, weapon="rifle")
    struck = shown(table, Struck)
    assert (struck.name, struck.down, sum(struck.parts.values())) == ("Butcher", True, 16)
    assert mentions(card_of(table, Struck), 16)


@pytest.mark.parametrize("private", [False, True])
async def test_a_gms_blow_falls_in_the_survivors_scene_unless_it_is_private(table, private):
    cellar = await table.thread("cellar", table.brick)
    await table.gm.at(cellar).run("gm scene", name="Cellar", who="Bo")
    await table.gm.at(cellar).run("armies hideout", rating=40, handles=1)
    typed_in = await table.thread("aside", table.brick, private=True) if private else table.channel
    await table.gm.at(typed_in).run("armies hurt", character="Bo", damage=10, dodge=True)
    card = table.public(typed_in if private else cellar)[-1]
    assert ("Dodge" in labels(card), "Escape handle" in labels(card)) == (True, not private)
