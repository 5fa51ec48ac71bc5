"""Every condition against every way to act. No command or button may judge for itself."""

import json

import pytest

from rules.games.superdead.combat.battlefield.events import Attacked
from rules.games.superdead.harm.treatment import Treated
from rules.games.superdead.heroes.powers import PowerUsed
from rules.games.superdead.rolls.saves import Saved
from tests.cogs.games.superdead.shown import happened, hero, state
from tests.support.meaning import event, events

# What is set on Volt's fighter and sheet, the acts that it bars, and what it adds to a die.
CONDITIONS = {
    "well": ({}, {}, "", 0),
    "reckless": ({"reckless": True}, {}, "", 2),
    "under fire": ({"under_fire": 4}, {}, "", 4),
    "hurt": ({}, {"wounds": 1}, "", 1),
    "disfigured, and counted": ({"counted": ["disfigured"]}, {"disfigurements": ["Scar"]}, "", 1),
    "driven back": ({"retreated": True}, {}, "move", 0),
    "netted": ({"netted": True}, {}, "task power attack treat move", 0),
    "treating": ({"treating": True}, {}, "task power attack treat move", 0),
    "has acted": ({"acted_in": ["movement", "shooting"]}, {}, "power attack treat move", 0),
    "incapacitated": ({}, {"incapacitated": True}, "save task power attack treat move", 0),
    "dying": ({}, {"dying": True, "wounds": 4}, "save task power attack treat move", 0),
    "dead": ({}, {"end": "dead"}, "save task power attack treat move", 0),
}


def typed(command, **options):
    return lambda table, _: table.volt.run(command, **options)


def on_the_board(label):
    return lambda table, _: table.volt.press(table.board, label)


WAYS = {
    "/save": ("save", typed("save", attribute="courage")),
    "the sheet's save": ("save", lambda table, sheet: table.volt.press(sheet, "Courage")),
    "/save skill": ("task", typed("save", attribute="courage", skill="fighting")),
    "/power use": ("power", typed("power use")),
    "/power surge": ("power", typed("power surge")),
    "/power stunt": ("power", typed("power stunt", stunt="Trick")),
    "the sheet's power": ("power", lambda table, sheet: table.volt.pick(sheet, "Energy Control")),
    "/treat": ("treat", typed("treat", patient="Brick")),
    "/attack": ("attack", typed("attack")),
    "/attack difficulty": ("attack", typed("attack", difficulty="normal")),
    "Attack": ("attack", on_the_board("Attack")),
    "Surge": ("attack", on_the_board("Surge")),
    "Advance": ("move", on_the_board("Advance")),
    "/combat set move": ("move", typed("combat set", who="Volt", name="move", value="advance")),
}


def impose(table, fighter, sheet):
    stored = state(table).model_dump(mode="json")
    [fight] = stored["fights"].values()
    [(key,)] = table.sql("SELECT id FROM character WHERE name = 'Volt'")
    fight["heroes"][key].update(fighter)
    table.sql("UPDATE campaign SET state = ?", json.dumps(stored))
    changed = json.dumps({**table.sheet("Volt"), **sheet})
    table.sql("UPDATE character SET sheet = ? WHERE name = 'Volt'", changed)


async def modifier(table, act):
    if act == "attack":
        await table.gm.run("combat resolve")
        [attack] = [each for each in happened(table, Attacked) if each.name == "Volt"]
        return attack.used.difficulty.modifier
    card = table.public()[-1]
    if act == "treat":
        return event(card, Treated).saved.difficulty.modifier
    return events(card, (Saved, PowerUsed))[-1].difficulty.modifier


@pytest.mark.parametrize("condition", CONDITIONS)
async def test_a_condition_holds_by_every_road(table, condition):
    fighter, sheet, barred, penalty = CONDITIONS[condition]
    table.dice.free = True
    await table.gm.run(
        "character set", character="Volt", name="skills", value="fighting, first aid"
    )
    await table.gm.run("character set", character="Brick", name="wounds", value="3")
    await table.brick.run("gear add", item="Handgun")
    sheets, found = table.sql("SELECT sheet, name FROM character"), {}
    for way, (act, attempt) in WAYS.items():
        await table.wait(seconds=30)
        await table.gm.run("combat start", foes="shambler", feet=200)
        if act == "attack":
            await table.gm.run("combat next")
        shown = await table.volt.run("character show")
        impose(table, fighter, sheet)
        before = table.journal_length()
        await attempt(table, shown)
        allowed = table.journal_length() > before
        found[way] = "barred" if not allowed else act == "move" or await modifier(table, act)
        await table.gm.run("combat end")
        for each in sheets:
            table.sql("UPDATE character SET sheet = ? WHERE name = ?", *each)
    assert found == {
        way: "barred" if act in barred.split() else act == "move" or penalty
        for way, (act, _) in WAYS.items()
    }


@pytest.mark.parametrize(("who", "modifier"), [("volt", 1), ("gm", -1)])
async def test_only_a_gms_difficulty_replaces_the_penalties(table, who, modifier):
    await table.gm.run("character set", character="Volt", name="wounds", value="3")
    await table.gm.run("combat start", foes="scientist")
    await table.gm.run("combat next")
    await getattr(table, who).run("attack", character="Volt", difficulty="easy")
    await table.gm.press(table.board, "GM: Resolve", 1, 1, 1)
    assert happened(table, Attacked)[0].used.difficulty.modifier == modifier


async def test_a_burden_shows_on_the_board_and_a_gm_counts_it(table):
    await table.volt.run("gear add", item="Rope", count=20)
    await table.gm.run("combat start", foes="scientist")
    [burden] = hero(table, "Volt").marks
    await table.gm.run("combat set", who="Volt", name="counts", value=burden)
    saved = event(await table.volt.run("save", 5, attribute="athletics"), Saved)
    assert (saved.save.modifier, saved.save.passed) == (1, False)


async def test_one_press_counts_a_background(table):
    await table.volt.run("character set", name="background", value="Nurse")
    card = await table.volt.run("save", 6, attribute="athletics")
    assert (await table.volt.press(card, "GM: Background -1")).ephemeral
    await table.gm.press(card, "GM: Background -1")
    assert event(table.public()[-1], Saved).save.passed
