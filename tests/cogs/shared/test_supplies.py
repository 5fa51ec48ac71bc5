import re

from tests.support.table import text

LEVELS = {"nourishment": 2, "ammunition": 3, "gasoline": 4, "medicine": 5}


async def test_a_player_gets_words_and_the_gm_numbers_in_any_game(table):
    assert "/supplies start" in await table.volt.refused("supplies check")
    started = await table.gm.run("supplies start", scenario="action", **LEVELS)
    assert started.ephemeral
    assert "No medicine left: a crisis is due" in text(started)
    found = await table.volt.run("supplies check")
    assert "Ammunition: What is in the magazine." in text(found)
    assert not re.search(r"\d", text(found))
    assert "Only this campaign's GMs" in await table.volt.refused("supplies show")
    assert "ammunition 3 · gasoline 4" in text(await table.gm.run("gm screen"))


async def test_the_gm_moves_a_track_in_secret_and_can_describe_it(table):
    gm, posts = table.gm, len(table.public())
    await gm.run("supplies start", scenario="action", **LEVELS)
    card = await gm.pick(await gm.run("supplies show"), "Ammunition +1")
    assert "4 Ammunition · not noticed yet" in text(card)
    assert "0 Medicine" in text(await gm.run("supplies change", track="medicine", to=0))
    await gm.undo()
    assert "4 Medicine" in text(await gm.run("supplies change", track="medicine", by=-1))
    assert "either" in await gm.refused("supplies change", track="medicine")
    assert len(table.public()) == posts
    card = await gm.run("supplies show")
    menu = card.components[2]["components"][0]["custom_id"]
    await gm.member.select(card, ["ammunition"], custom_id=menu)
    assert text(table.public()[-1]) == "What is left\nAmmunition: A last round."


async def test_travel_offers_one_dot_and_only_once(table):
    gm = table.gm
    await gm.run("supplies start", scenario="action", **LEVELS)
    answer = await gm.run("supplies travel", days=3)
    assert "3 Nourishment" in text(await gm.press(answer, "Nourishment +1"))
    assert "pressed already" in text(await gm.press(gm.dms[-1], "Nourishment +1"))
    assert text(table.public()[-1]) == "3 days on the road"
