"""`/play` in Unknown Armies."""

from rules.games.armies.combat.fights import Board, FightEnded, Screened
from rules.games.armies.combat.wounds import Hurt
from rules.games.armies.rolls.groups import Asked
from rules.games.armies.world.hordes import GotAway, HordeEnded
from rules.games.armies.world.noise import Arrived
from tests.support.games.armies import (
    STOCKED,
    begin,
    blow_card,
    hideout,
    horde_card,
    notches,
    whose_turn,
)
from tests.support.meaning import event, mentions, shown
from tests.support.offers import (
    odds,
    offers,
    presser_of,
    private_messages,
    take_each,
    typed_commands,
)
from tests.support.twins import play_twins


async def test_an_evening(empty_table):
    table = empty_table
    table.dice.free = True
    gm, desk = table.gm, await table.gm.run("play")
    await gm.take(desk, "Run Unknown Armies")
    card = await table.volt.press(table.public()[-1], "Play")
    at_the_desk, ada = presser_of(gm, desk), presser_of(table.volt, card)
    await ada("Take a rolled character", name="Ada")
    await at_the_desk("Track supplies…", scenario="action")

    await ada("Look for a hideout", 1, name="The school")
    assert mentions(card, "The school", "Day 1")
    await ada("Name a defense…", name="Iron fence")
    assert hideout(table).defenses == ["Iron fence"]
    await ada("Go out")
    await ada("Change weapon…", value="fire axe")

    await at_the_desk("Ask a roll…", attribute="Stress: Violence", difficulty="rank 3")
    await ada("The violence stress")
    await table.volt.press(card, "Roll", 98)
    await ada("The violence stress")
    await table.volt.press(card, "Frenzy")
    assert [each.reaction for each in shown(table, Asked).group.answers.values()] == ["frenzy"]

    await at_the_desk("Fight…", foe="Wild dog")
    if whose_turn(table) != ["Ada"]:
        await gm.press(table.board, "GM: Foes attack", 99)
    await ada("Attack Wild dog", 1)
    assert shown(table, FightEnded)

    await at_the_desk("Bite or hurt…", character="Ada", damage="4", contact="bite", dodge="Yes")
    await ada("A blow")
    await table.volt.press(card, "Take it", 98)
    assert (shown(table, Hurt).contact, notches(table)) == ("bite", {"Ada": 1})

    await at_the_desk("Noise…", 60, 1, sound="gunshot")
    await table.wait(seconds=11)
    assert shown(table, Arrived).size == "huge"
    await ada("Run ·", 1)
    assert shown(table, GotAway).name == "Ada"
    await at_the_desk("The party flees")
    assert shown(table, HordeEnded).how == "left behind"
    await ada("The flight")
    await table.volt.press(card, "Roll", 2, 3)
    assert not mentions(card, "Waiting for you")
    assert (typed_commands(table), private_messages(table)) == (1, 2)


async def test_each_roll_has_its_chance(table):
    peace = odds(await table.volt.run("play"))
    # A significant check passes up to its stat. Charm is the obsession, and flips for free.
    assert [peace[each] for each in ("Notice", "Soul", "Look for a hideout")] == [65, 45, 65]
    assert peace["Charm"] == 66
    await table.gm.run("armies horde", rating=60)
    chances = odds(await table.volt.run("play"))
    assert (chances["Attack the horde"], chances["Run"]) == (45, 45)
    assert "Look for a hideout" not in chances


async def test_nothing_on_offer_is_refused(table):
    gm, ada, but = table.gm, table.volt, ["armies check"]
    await gm.run("armies hideout", rating=50, handles=0)
    await gm.run("armies hurt", character="Bo", damage=9)
    assert any(each.startswith("Lead the work") for each in await take_each(ada, "armies", but))
    await ada.run("armies move", where="outside")
    await gm.run("armies horde", rating=20)
    await gm.run("armies fight", foe="Shambler")
    taken = await take_each(ada, "armies", but)
    assert ("Pass" in taken, "Go in" in taken) == (True, False)
    assert "Pass" not in offers(await table.brick.run("play"))
    assert "The party flees" in await take_each(gm, "armies")


async def test_a_roll_waits_on_the_card_until_it_is_kept(table):
    await table.volt.run("character set", name="obsession skill", value="Notice")
    await table.volt.run("armies search", 34)
    card = await table.volt.run("play")
    assert "Look for a hideout" not in odds(card)
    await table.volt.press(card, "A roll to keep")
    await table.volt.press(card, "Keep 34")
    assert hideout(table).rating == 34


async def test_a_wait_opens_no_card_of_another_scene(table):
    cellar = await table.thread("cellar", table.brick, private=True)
    await table.gm.at(cellar).run("gm scene", name="Cellar", who="Bo")
    await table.gm.at(cellar).run("armies fight", foe="Wild dog")
    await table.gm.run("armies fight", foe="Shambler")
    card = await table.volt.press(await table.volt.run("play"), "The fight")
    assert (mentions(card, "Shambler"), mentions(card, "Wild dog")) == (True, False)


async def test_a_gms_presses_on_the_boards_leave_nothing_behind(table):
    gm = table.gm
    await gm.run("armies fight", foe="Wild dog")
    await gm.run("armies horde", rating=20, clear="Bo")
    before = private_messages(table)
    await gm.pick(table.board, "Bo", 23)
    await gm.press(horde_card(table), "GM: Ten minutes", 99)
    await gm.fill(horde_card(table), "GM: Kills", "2", "no")
    assert private_messages(table) == before
    view = event(await gm.press(table.board, "GM: View"), Screened)
    assert [(name, blow.damage) for name, blow in view.blows] == [("Bo", 5), ("Ada", 20)]
    assert mentions(await gm.press(horde_card(table), "GM: View"), 19)


async def test_by_post_the_foes_and_the_round_can_go_on_by_themselves(table):
    await table.gm.run("campaign settings", pace="by post", auto_resolve=True)
    await table.gm.run("armies fight", foe="Shambler")
    for seat in (table.volt, table.brick):
        await seat.press(table.board, "Pass")
    with table.rolling(1, 23):
        await table.wait(seconds=61)
    await table.wait(minutes=5)
    assert shown(table, Board).round == 1
    await table.volt.press(blow_card(table, "Ada"), "Take it", 2)
    await table.wait(seconds=61)
    assert (shown(table, Board).round, whose_turn(table)) == (2, ["Ada"])


async def test_a_players_card_tells_no_secret(tmp_path):
    async def game(table, secret):
        left, face, damage, rating = secret
        gm = table.gm
        await gm.run("supplies start", scenario="action", **STOCKED)
        await table.volt.run("character set", name="weapon", value="rifle")
        for track in ("ammunition", "medicine"):
            await gm.run("supplies change", track=track, to=left)
        await gm.run("armies hurt", face, character="Ada", damage=damage, contact="bite")
        await gm.run("armies horde", rating=rating)
        await gm.run("armies hurt", character="Ada", damage=damage, dodge=True)
        for wait in ("A blow", "The horde"):
            card = await table.volt.run("play")
            assert {"Attack the horde", "First aid for Ada", "Run"} < odds(card).keys()
            await table.volt.press(card, wait)

    await play_twins(tmp_path, game, (0, 2, 3, 30), (5, 100, 9, 45), begin=begin)
