from rules.campaigns.characters import Introduced
from rules.games.superdead.heroes.bonds import BondPrompted
from rules.games.superdead.heroes.creation import Drafted, Made, ScoresRolled
from rules.games.superdead.model.sheet import Bond
from rules.games.superdead.rolls.saves import Saved
from tests.support.meaning import event, line_with, mentions, missing
from tests.support.table import VOLT, labels, text

# The package and its powers, background, flaws, relief, gear, and a bond with Brick and another.
THE_REST = [2, 3, 18, 7, 2, 17, 4, 2, 1, 2, 1, 2, 8]


async def test_a_legal_hero_in_two_presses_and_a_name(table):
    new = table.seat("new")
    builder = await new.press(table.public()[0], "Make a character", 3, 3, 2, 4)
    assert builder.ephemeral
    assert event(table.public()[-1], ScoresRolled).scores == [5, 5, 4, 6]
    with table.rolling(*THE_REST):
        await new.fill(builder, "Roll everything", "Spark")
    assert event(builder, Made).name == "Spark"
    sheet = table.public()[-1]
    assert event(sheet, Introduced).character.name == "Spark"
    assert line_with(sheet, "Energy Control", 3)
    assert mentions(sheet, "Baseball Bat", "Backpack", "Brick")
    assert [bond["name"] for bond in table.sheet("Spark")["bonds"]] == ["Brick", "A survivor"]
    saved = event(await new.run("save", 1, attribute="courage"), Saved)
    assert (saved.name, saved.save.passed) == ("Spark", True)


async def test_every_step_by_hand_across_a_restart(table):
    volt = table.volt
    builder = await volt.run("character create", 3, 3, 2, 6)
    await volt.pick(builder, "Athletics: 8")
    await volt.press(builder, "Next")
    await volt.pick(builder, "+3, +1")
    await volt.pick(builder, "Power +3: Speed")
    assert "already" in text(await volt.pick(builder, "Power +1: Speed"))
    await volt.fill(builder, "Write in", "Mice", "Mouse Form")
    await table.restart(minutes=600)
    builder = await volt.run("character create")
    await volt.press(builder, "Next")
    await volt.pick(builder, "Mice: precise ranged")
    await volt.press(builder, "Next")
    await volt.pick(builder, "Mice: Build Up +1")
    assert "already" in text(await volt.pick(builder, "Mouse Form: Build Up +2"))
    for answers in [["Exterminator"], ["Shy", "Greedy"], ["Whittling"], ["crowbar, handgun"]]:
        await volt.press(builder, "Next")
        asked = await volt.fill(builder, "Write in", *answers)
    builder = await volt.press(asked, "Keep as typed")
    await volt.press(builder, "Next")
    await volt.fill(builder, "Write in", "Brick", "Cellmates", "The Botanist", "")
    assert "already has" in text(await volt.fill(builder, "Finish", "volt"))
    await volt.fill(builder, "Finish", "Mouse")

    sheet = table.sheet("Mouse")
    assert list(sheet["scores"].values()) == [8, 5, 4, 5]
    assert [(p["name"], p["base_rank"], p["attack"]) for p in sheet["powers"]] == [
        ("Mice", 4, "precise ranged"),
        ("Mouse Form", 1, "elemental ranged"),
    ]
    assert (sheet["background"], sheet["flaws"]) == ("Exterminator", ["Shy", "Greedy"])
    assert [item["name"] for item in sheet["gear"]] == ["crowbar", "Handgun"]
    assert [bond["name"] for bond in sheet["bonds"]] == ["Brick", "The Botanist"]


async def test_every_step_can_be_rolled(table):
    builder = await table.volt.run("character create", 1, 2, 3, 4)
    rolls = [
        ([4, 3, 2], ["Athletics 6", "Intelligence 5"]),
        ([1, 12, 12, 13], ["Strength +2"]),
        ([1, 5], ["Strength +2"]),
        ([2, 1], ["Strength +3", "Activation"]),
        ([12], ["Law"]),
        ([4, 5], ["Clumsy", "Cold"]),
        ([6], ["Socializing"]),
        ([1, 1, 3], ["Axe", "Backpack", "Camera"]),
        ([1, 2, 8], ["Brick"]),
    ]
    for dice, facts in rolls:
        await table.volt.press(builder, "Roll for me", *dice)
        assert missing(builder, *facts) == []
        if "Next" in labels(builder):
            await table.volt.press(builder, "Next")
    draft = event(builder, Drafted).draft
    assert "precise ranged" in [power.attack for power in draft.powers]
    assert draft.bonds[0] == Bond(name="Brick", story="They are alive because of you")


async def test_rolled_scores_cannot_be_rolled_again(table):
    builder = await table.volt.run("character create", 1, 1, 1, 2)
    await table.volt.press(builder, "Start over")
    assert event(await table.volt.run("character create"), Drafted).draft.scores == [3, 3, 3, 4]
    await table.volt.run("character random", *VOLT[4:], name="Dodger")
    assert list(table.sheet("Dodger")["scores"].values()) == [3, 3, 3, 4]


async def test_builder_clicks_do_not_get_in_undos_way(table):
    await table.volt.run("power surge", 1, 2, 3, 4, 1)
    builder = await table.brick.run("character create", 1, 2, 3, 4)
    await table.brick.press(builder, "Next")
    await table.gm.undo()
    assert table.sheet("Volt")["stress"] == 0
    assert event(await table.brick.run("character create"), Drafted).draft.step == 1


async def test_a_paper_hero_is_typed_in_and_the_gm_equips_them(table):
    async def submit(scores):
        form = await table.volt.invoke("character create", paper=True)
        answers = ["Doc", scores, "Healing +2, Senses 1", "Cold", "Healthcare, Play Games"]
        return await table.volt.submit(form, *answers)

    assert "four numbers" in text(await submit("4 8 6"))
    await submit("4/8/6/5")
    assert "paper" in event(table.public()[-1], Introduced).origin
    presented = table.gm.dms[-1]
    await table.gm.fill(presented, "Skills and gear", "First aid", "handgun, Knife")
    sheet = await table.volt.run("character show")
    assert table.sheet("Doc")["skills"] == ["first aid"]
    assert mentions(sheet, "2/9", "Knife")
    assert line_with(sheet, "Handgun", 15)

    await table.gm.press(presented, "Roll bonds", 1, 2, 3)
    prompt = table.public()[-1]
    assert event(prompt, BondPrompted).name == "Volt"
    assert "isn't yours" in text(await table.brick.press(prompt, "Write it"))
    await table.volt.fill(prompt, "Write it", "brick", "Cellmates")
    sheet = await table.volt.run("character show", character="Volt")
    assert line_with(await table.volt.press(sheet, "Bonds"), "Brick", "Cellmates")


async def test_a_step_that_needs_powers_says_so(table):
    builder = await table.volt.run("character create", 3, 3, 2, 4)
    for _ in range(2):
        builder = await table.volt.press(builder, "Next")
    assert "needs powers" in text(builder)
