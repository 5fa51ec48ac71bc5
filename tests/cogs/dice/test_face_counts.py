from tests.support.meaning import assert_only_in, line_with, missing
from tests.support.table import text


async def test_the_table_sees_its_faces_beside_the_expected(empty_table):
    table = empty_table
    await table.gm.run("campaign start")
    await table.volt.run("roll", 1, 1, 3, dice="3d3")
    await table.brick.run("roll", 1, 2, 1, dice="3d3")
    card = await table.brick.run("campaign dice", sides=3)
    assert line_with(card, "d3", 6, "1.50", "2.0")
    assert [line for line in text(card).splitlines() if "█" in line] == [
        "   1      4      2.0 ██████████",
        "   2      1      2.0 ██",
        "   3      1      2.0 ██",
    ]
    own = await table.gm.run("campaign dice", sides=3, player=table.volt.member)
    assert line_with(own, "d3", 3, "1.67")


async def test_a_games_rolls_count_too(empty_table):
    await empty_table.gm.run("campaign start")
    before = await empty_table.gm.run("campaign dice")
    await empty_table.volt.run("power use", 7, 4, 2, rank=1)
    after = await empty_table.gm.run("campaign dice")
    assert line_with(after, "d10", 3, "4.33")
    assert_only_in(after, "d10", hidden_from=[before])


async def test_secret_undone_and_other_campaigns_dice_do_not_count(table):
    before = text(await table.volt.run("campaign dice"))
    await table.volt.press(await table.volt.run("roll", 1, dice="d6", private=True), "Reveal")
    await table.volt.run("roll", 1, dice="d6", to_gm=True)
    await table.volt.run("zombie bite", 9)
    await table.volt.run("roll", 1, dice="d6")
    await table.gm.undo()
    elsewhere = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await elsewhere.run("campaign start")
    await elsewhere.run("roll", 1, dice="d6")
    assert text(await table.volt.run("campaign dice")) == before


async def test_cursed_dice_are_told_from_fair_ones(empty_table):
    table = empty_table
    await table.gm.run("campaign start")
    await table.volt.run("roll", 1, dice="d4")
    assert "Too few" in text(await table.volt.run("campaign dice", sides=4))
    await table.volt.run("roll", *[1] * 15, *[2] * 13, dice="28d2")
    assert missing(await table.volt.run("campaign dice", sides=2), "71%", "Unusual") == ["Unusual"]
    await table.volt.run("roll", *[1] * 15, dice="15d3")
    assert "Unusual" in text(await table.volt.run("campaign dice", sides=3))


async def test_many_kinds_of_dice_fit_one_card(table):
    sizes = [1000000, *range(5, 40)]
    await table.volt.run("roll", *[1] * len(sizes), dice="+".join(f"d{each}" for each in sizes))
    assert line_with(await table.volt.run("campaign dice"), "d7", "d8", "…")
    biggest = text(await table.volt.run("campaign dice", sides=1000000))
    assert "900001–1000000      0      0.1" in biggest
