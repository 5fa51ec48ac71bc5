from rules.campaigns.gm import Whispered
from rules.campaigns.overrides import Overridden
from rules.games.superdead.heroes.powers import PowerUsed
from rules.games.superdead.model.state import Save
from rules.games.superdead.rolls.group_saves import Asked
from rules.games.superdead.rolls.saves import Saved
from tests.support.meaning import event, line_with, mentions, missing
from tests.support.table import labels, text


async def test_a_group_save_fills_one_card(table):
    await table.gm.run("gm ask", attribute="int", difficulty="hard")
    card, posted = table.public()[-1], len(table.public())
    await table.volt.press(card, "Roll", 4)
    assert "no hero left" in text(await table.volt.press(card, "Roll"))
    assert "GMs" in text(await table.volt.press(card, "GM: roll the rest"))
    await table.gm.press(card, "GM: roll the rest", 3)
    asked = event(card, Asked)
    assert (asked.group.attribute, asked.group.difficulty) == ("intelligence", "hard")
    assert asked.results == {
        "Brick": Save(die=3, modifier=1, score=3, passed=False),
        "Volt": Save(die=4, modifier=1, score=5, passed=True),
    }
    assert line_with(card, "Brick", 3, 1, 4)
    assert line_with(card, "Volt", 4, 1, 5)
    assert (labels(card), len(table.public())) == (["Why?"], posted)


async def test_presses_at_once_all_show_on_the_card(table):
    await table.gm.run("gm ask", attribute="courage")
    card = table.public()[-1]
    with table.rolling(1, 1):
        async with table.all_at_once():
            for seat in (table.volt, table.brick):
                await seat.member.click(card, label="Roll")
    assert [save.passed for save in event(card, Asked).results.values()] == [True, True]


async def test_a_whisper_reaches_one_player_and_the_screen(table):
    await table.gm.run("gm whisper", character="Volt", text="The *door* is ajar")
    whisper = table.volt.dms[-1]
    assert event(whisper, Whispered).text == "The *door* is ajar"
    assert "The \\*door\\*" in text(whisper)
    assert table.brick.dms == []
    assert mentions(await table.gm.pick(await table.gm.run("gm screen"), "For Volt"), "ajar")


async def test_physical_dice_are_the_gms_and_are_marked(table):
    card = await table.gm.run("power surge", 4, character="Brick", rolled="0, 7 2 5 8")
    assert event(card, PowerUsed).roll.total == 6
    assert (event(card, Overridden).physical_dice, missing(card, 6, "GM")) == (True, [])
    assert "GM" in await table.volt.refused("save", attribute="courage", rolled="1")
    for rolled, cause in [("11", "can't show 11"), ("1 2", "to spare: 2"), ("six", "like 7 4 2")]:
        assert cause in await table.gm.refused("save", score=5, rolled=rolled)


async def test_a_gm_overrules_a_refusal_after_a_restart_and_only_once(table):
    refusal = await table.volt.run("save", skill="science")
    assert (labels(refusal), "A GM can allow it" in text(refusal)) == ([], True)
    offer = await table.gm.run("save", skill="science", character="Volt")
    await table.restart()
    card = await table.gm.press(offer, "Allow anyway", 5)
    saved = event(card, Saved)
    assert (saved.name, saved.attribute, saved.skill) == ("Volt", "intelligence", "science")
    assert (saved.save.passed, event(card, Overridden).overruled) == (True, True)
    assert "pressed already" in text(await table.gm.press(offer, "Allow anyway"))


async def test_a_refused_button_can_be_overruled_too(table):
    await table.volt.run("character set", name="disfigurements", value="a, b, c")
    await table.volt.press(
        await table.volt.run("damage", amount=25), "Take it: 5 wounds, disfigured or dead"
    )
    offer = await table.gm.press(table.public()[-1], "Survive, disfigured (0 left)")
    await table.gm.press(offer, "Allow anyway", 1)
    assert table.sheet("Volt")["disfigurements"] == ["a", "b", "c", "Blinded"]


async def test_a_group_save_names_hindrances_unless_the_gm_named_a_difficulty(table):
    await table.volt.run("character set", name="wounds", value="3")
    for options, save, hindrances in [
        ({}, Save(die=6, modifier=2, score=6, passed=False), ["wounded"]),
        ({"difficulty": "easy"}, Save(die=6, modifier=-1, score=6, passed=True), []),
    ]:
        await table.gm.run("gm ask", attribute="courage", **options)
        await table.volt.press(table.public()[-1], "Roll", 6)
        asked = event(card := table.public()[-1], Asked)
        assert (asked.results["Volt"], asked.hindrances["Volt"]) == (save, hindrances)
        assert line_with(card, "Volt", save.die + save.modifier, *hindrances)


async def test_undoing_the_last_roll_reopens_a_group_save(table):
    await table.gm.run("gm ask", attribute="courage")
    card = table.public()[-1]
    await table.gm.press(card, "GM: roll the rest", 1, 1)
    await table.gm.undo()
    assert event(card, Asked).results == {"Brick": None, "Volt": None}
    assert "Roll" in labels(card)
