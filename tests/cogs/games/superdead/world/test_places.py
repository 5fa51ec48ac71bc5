"""Two fights at once, encounters, the safe house, and a broken rest."""

from rules.campaigns.sessions import KickoffDrafted
from rules.games.superdead.combat.battlefield.board import Board
from rules.games.superdead.combat.battlefield.noise import NoiseMade
from rules.games.superdead.world.rest import RestEnded
from rules.games.superdead.world.safe_house import Fed
from tests.cogs.games.superdead.shown import foes, state
from tests.support.meaning import event, mentions, showing, shown
from tests.support.table import labels
from tests.support.tour import tour
from tests.support.twins import play_twins


def gm_card(table, label):
    return [e for e in [*table.messages(), *table.gm.dms] if label in labels(e)][-1]


async def test_two_fights_in_two_threads_never_touch_each_others_heroes(table):
    roof, cellar = [await table.thread(n, table.volt, table.brick) for n in ("Roof", "Cellar")]
    began, gm = state(table).time, table.gm
    await gm.at(roof).run("combat start", foes="scientist", who="Volt")
    await gm.at(cellar).run("combat start", 1, foes="25 shamblers", range="far", who="Brick")
    boards = [showing(table.public(each), Board)[-1] for each in (roof, cellar)]
    assert [[hero.name for hero in event(each, Board).heroes] for each in boards] == [
        ["Volt"],
        ["Brick"],
    ]
    assert [table.sheet(name)["stress"] for name in ("Volt", "Brick")] == [0, 1]
    assert (await table.volt.press(boards[1], "Run")).ephemeral
    assert "fight" in await gm.at(cellar).refused("combat add", hero="Volt")

    await gm.run("character set", character="Brick", name="wounds", value="1")
    await gm.at(roof).run("combat next")
    await gm.at(roof).run("combat next")
    await gm.at(cellar).run("combat next", 10, 1)
    assert state(table).time == began + 1
    await gm.at(roof).run("combat end")
    assert (table.sheet("Brick")["wounds"], list(state(table).fights)) == (1, [cellar.id])


async def test_a_rolled_encounter_is_one_press_from_a_fight(table):
    card = await table.gm.run("table roll", 8, 4, name="Encounters")
    assert labels(card)[:2] == ["Show the table", "Fight"]
    await table.gm.press(card, "Fight")
    assert foes(table) == {"Shamblers": 4}


async def test_a_safe_house_from_setting_it_up_to_breakfast(table):
    gm = table.gm
    await gm.run("map add", name="Mill")
    await gm.run("map here", place="Mill")
    await gm.run("gm npc", name="Ada", like="scientist")
    await table.volt.refused("map safehouse", place="Mill")
    await gm.run("map safehouse", place="Mill", residents="Ada", stock="7 rations, rope", food=True)
    await table.volt.pick(await table.volt.run("map safehouse"), "Rope")
    assert table.sheet("Volt")["gear"][-1]["name"] == "Rope"
    await table.volt.run("gear stash", item="Rope")
    await table.brick.run("gear stash", item="Rations", take=True)
    await gm.press(await gm.run("time advance", by="1 day"), "Run through")
    assert (shown(table, Fed).eaten, shown(table, Fed).left) == (3, 4)
    draft = await gm.run("session start")
    assert event(draft, KickoffDrafted)
    assert mentions(draft, "Mill")


async def test_a_rest_is_broken_and_resumed(table):
    await table.gm.run("character set", character="Volt", name="stress", value="2")
    await table.gm.press(await table.gm.run("time rest"), "Run through")
    await table.gm.fill(gm_card(table, "Wake them…"), "Wake them…", "3h20m")
    assert (shown(table, RestEnded).hours, table.sheet("Volt")["stress"]) == (3, 2)
    resume = next(each for each in table.gm.dms + table.messages() if "Resume" in str(labels(each)))
    await table.gm.press(resume, labels(resume)[0])
    await table.gm.press(await table.gm.run("time rest"), "End the rest", 1)
    assert (shown(table, RestEnded).in_all, table.sheet("Volt")["stress"]) == (8, 1)


async def test_waking_for_a_turning_looks_like_waking_for_anything_else(tmp_path):
    async def game(table, fate):
        await table.gm.run("zombie bite", 1, target="Volt")
        await table.gm.fill(table.gm.dms[-1], "Change", fate)
        await table.gm.press(await table.gm.run("time rest"), "Run through")
        planned = await table.gm.run("time rest")
        if fate == "safe":
            await table.gm.fill(planned, "Wake them…", "3h17m")
        else:
            await table.gm.press(planned, "Stop at the turning")
        await tour(table)

    await play_twins(tmp_path, game, "safe", "3h17m")


async def test_gunfire_is_heard_afresh_after_a_rest_and_in_each_fight(table):
    table.dice.free = True
    await table.volt.run("gear add", item="Handgun")

    def heard():
        return len(showing(table.public(), NoiseMade))

    await table.volt.run("gear fire")
    await table.volt.run("attack", **{"with": "Handgun"})
    assert heard() == 1
    await table.gm.press(await table.gm.run("time rest"), "Run through")
    await table.gm.press(await table.gm.run("time rest"), "End the rest")
    await table.volt.run("gear fire")
    await table.gm.run("combat start", foes="scientist")
    await table.volt.run("gear fire")
    assert heard() == 3
