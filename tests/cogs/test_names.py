import pytest

from rules.campaigns.characters import Edited, SheetShown
from rules.games.superdead.combat.battlefield.board import Board
from tests.support.meaning import event, mentions
from tests.support.table import labels, text
from tests.support.twins import play_twins


def foes_on(card):
    """Each foe's name, with the count of a group of zombies."""
    return {foe.name: foe.count for foe in event(card, Board).foes}


@pytest.mark.parametrize(
    ("typed", "meant"), [("Sledgehammer", "Sledge"), ("pistol", "Handgun"), ("bat", "Baseball Bat")]
)
async def test_a_near_miss_for_gear_is_offered_and_taken_once(table, typed, meant):
    before = table.journal_length()
    offer = await table.volt.run("gear add", item=typed, count=2)
    assert offer.ephemeral
    assert (labels(offer), table.journal_length()) == ([meant, "Keep as typed"], before)
    await table.restart()
    assert meant in text(await table.volt.press(offer, meant))
    assert "pressed already" in text(await table.volt.press(offer, "Keep as typed"))
    assert [item["name"] for item in table.sheet("Volt")["gear"][-2:]] == [meant, meant]


async def test_a_name_that_was_kept_is_not_asked_about_again(table):
    offer = await table.volt.run("gear add", item="Lucky bat")
    await table.volt.press(offer, "Keep as typed")
    await table.volt.run("gear add", item="lucky bat")
    await table.volt.run("gear add", item="“pistol”")
    await table.volt.run("gear add", item="Teddy bear")
    held = {item["name"] for item in table.sheet("Volt")["gear"]}
    assert held >= {"Lucky bat", "pistol", "Teddy bear"}


async def test_each_near_miss_in_a_list_of_foes_is_settled_in_turn(table):
    table.dice.free = True
    first = await table.gm.run("combat start", foes="2 thugs, cop, 3 walkers")
    assert mentions(first, "Survivor")
    second = await table.gm.press(first, "Criminal")
    third = await table.gm.press(second, "Keep as typed")
    await table.gm.press(third, "shambler")
    foes = foes_on(table.public()[-1])
    assert foes.items() >= {"Criminal B": None, "cop A": None, "Shamblers": 3}.items()


@pytest.mark.parametrize(
    ("game", "command", "option", "meant"),
    [
        ("squad", "squad fight", "zombie", "Typical zombie"),
        ("armies", "armies fight", "foe", "Shambler"),
    ],
)
@pytest.mark.parametrize("keep", [True, False])
async def test_the_other_games_foes(empty_table, game, command, option, meant, keep):
    table = empty_table
    table.dice.free = True
    await table.gm.run("campaign start", name="Night", game=game)
    await table.volt.run("character random", name="Ada")
    offer = await table.gm.run(command, **{option: "Walker"})
    await table.gm.press(offer, "Keep as typed" if keep else meant)
    assert ("Walker" if keep else meant) in text(table.public()[-1])


async def test_skills_and_powers(table):
    offer = await table.volt.run("character set", name="skills", value="repair, guns")
    assert labels(offer) == ["shooting"]
    assert event(await table.volt.press(offer, "shooting"), Edited).after == "repair, shooting"
    offer = await table.volt.run(
        "character set", name="powers", value="Lightning +3, Telekenesis +1"
    )
    assert "Telekinesis +1" in text(await table.volt.press(offer, "Telekinesis"))
    offer = await table.volt.run("power use", power="Lightening")
    table.dice.free = True
    assert "Lightning" in text(await table.volt.press(offer, "Lightning"))


async def test_a_view_is_offered_too(table):
    offer = await table.volt.run("character show", character="Birck")
    assert event(await table.volt.press(offer, "Brick"), SheetShown).character.name == "Brick"


async def test_a_meaning_and_a_gms_leave_add_up(table):
    await table.gm.run("gear invent", name="Excalibur", rarity="unique")
    offer = await table.gm.run("gear scavenge", item="Excalibre", character="Volt")
    barred = await table.gm.press(offer, "Excalibur")
    table.dice.free = True
    await table.gm.press(barred, "Allow anyway")
    assert "Excalibur" in text(table.public()[-1])


async def test_a_name_in_two_options_is_asked_about_in_words(table):
    refusal = await table.gm.run("gm npc", name="Thug", like="Thug")
    assert ("Did you mean Criminal?" in text(refusal), labels(refusal)) == (True, [])


async def test_a_guess_never_names_a_secret_invention(tmp_path):
    async def game(table, invention):
        await table.gm.run("gear invent", name=invention)
        for typed in ["Plasma rifel", "plasma", "rifle"]:
            await table.volt.run("gear add", item=typed)

    await play_twins(tmp_path, game, "Plasma Rifle", "Moon Rock")


async def test_a_plain_keyboard_finds_what_is_there_and_makes_no_double(table):
    gm = table.gm
    await gm.run("gm npc", name="Renée “Doc” O’Hara", field="notes", value="Owes Volt")
    shown = text(await gm.run("gm npc", name='renee "doc" o\'hara', like="Soldier"))
    assert all(words in shown for words in ["Renée “Doc” O’Hara", "Owes Volt"])
    assert len(await gm.suggestions("gm npc", "name", "renee")) == 1
    await gm.run("map add", name="Café")
    await gm.run("map add", name="cafe", note="Locked")
    assert list(await gm.suggestions("map here", "place", "cafe")) == ["Café"]
    await gm.submit(await gm.invoke("table add", name="Rêves"), "Rêves", "Falling\nTeeth")
    assert "set replace" in await gm.refused("table add", name="reves")
    await gm.submit(await gm.invoke("table add", name="Night"), "Night", "[[reves]]\nCalm")
    assert "Teeth" in text(await gm.run("table roll", 1, 2, name="night"))
    van = await gm.submit(await gm.invoke("table add", name="Van"), "Van", "[[Loot d6]]\nEmpty")
    assert "neither a table nor dice" in text(van)
    await table.volt.run("macro save", name="Épée", dice="1d8")
    assert "Épée" in text(await table.volt.run("roll", 4, dice="epee+1"))


@pytest.mark.parametrize("double", ["Vo\u200blt", "Volt\u3164", "V\u034folt\ufe0f", "\u202eVolt"])
async def test_no_character_can_look_like_another(table, double):
    table.dice.free = True
    assert "already has a Volt" in await table.brick.refused("character random", name=double)


@pytest.mark.parametrize(
    ("typed", "dice", "foes"),
    [
        ("2 criminals and 4 shamblers", [], {"Criminal B": None, "Shamblers": 4}),
        ("4 shamblers + 2 poppers", [], {"Shamblers": 4, "Poppers": 2}),
        ("4 shamblers 2 poppers", [], {"Shamblers": 4, "Poppers": 2}),
        (
            "a soldier, two criminals, and a dozen crickets",
            [],
            {"Criminal B": None, "Crickets": 12},
        ),
        ("2d6 shamblers", [3, 4], {"Shamblers": 7}),
        ("Bonnie and Clyde, Two Face", [], {"Bonnie and Clyde": None, "Two Face": None}),
        ('3 "dogs"', [], {"dogs C": None}),
    ],
)
async def test_no_foe_and_no_count_is_dropped(table, typed, dice, foes):
    for name in ["Bonnie and Clyde", "Two Face"]:
        await table.gm.run("gm npc", name=name, like="Criminal")
    table.dice.free = True
    await table.gm.run("combat start", *dice, foes=typed)
    assert foes_on(table.public()[-1]).items() >= foes.items()


async def test_a_foe_that_is_like_no_other_can_be_kept(table):
    offer = await table.gm.run("combat start", foes="some shamblers")
    assert ("Choose from" in text(offer), labels(offer)) == (True, ["Keep as typed"])


@pytest.mark.parametrize(
    ("typed", "meant", "count"),
    [
        ("3 rations", None, 3),
        ("Rope x2", None, 2),
        ("two knives", "Knife", 2),
        ("50 ft rope", "Rope", 1),
    ],
)
async def test_a_count_of_gear_is_read(table, typed, meant, count):
    before = len(table.sheet("Volt")["gear"])
    answer = await table.volt.run("gear add", item=typed)
    if meant:
        await table.volt.press(answer, meant)
    assert len(table.sheet("Volt")["gear"]) == before + count


@pytest.mark.parametrize("typed", ["Vol", "Vlot"])
async def test_a_slip_bites_no_stranger(table, typed):
    offer = await table.gm.run("zombie bite", target=typed)
    assert labels(offer) == ["Volt", "Keep as typed"]
    await table.gm.press(offer, "Volt", 9)
    assert table.sheet("Volt")["bitten_at"] is not None


async def test_a_slip_makes_no_second_npc_or_place(table):
    for name in ["Doctor Vance", "Guard 1", "Guard 2", "Old Guard"]:
        await table.gm.run("gm npc", name=name, like="Scientist")
    offer = await table.gm.run("gm npc", name="Vance", field="athletics", value="8")
    assert "Doctor Vance" in text(await table.gm.press(offer, "Doctor Vance"))
    assert len(await table.gm.suggestions("gm npc", "name")) == 4
    await table.gm.run("map add", name="Hospital")
    assert labels(await table.gm.run("map add", name="Hosptal")) == ["Hospital", "Keep as typed"]


async def test_a_name_with_a_comma_is_replaced_whole(table):
    await table.gm.run("gm npc", name="Vance, MD", like="Scientist")
    offer = await table.gm.run("gm npc", name="Vanse, MD")
    assert "Vance, MD" in text(await table.gm.press(offer, "Vance, MD"))
