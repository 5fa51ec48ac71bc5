"""`/play` in Undead Awakening."""

from rules.games.undead.conquest.desk import Desk
from tests.support.games.undead import (
    FIRST_DEFENSES,
    GRIST,
    VESPER,
    board,
    gather,
    on_board,
    report,
    throw,
)
from tests.support.meaning import event, mentions
from tests.support.offers import odds, presser_of, private_messages, take_each, typed_commands
from tests.support.table import labels
from tests.support.twins import play_twins


async def test_an_evening(empty_table):
    table = empty_table
    gm, desk = table.gm, await table.gm.run("play")
    await gm.take(desk, "Run Undead Awakening")
    hers, his = [await seat.press(table.public()[-1], "Play") for seat in (table.volt, table.brick)]
    at_the_desk = presser_of(gm, desk)
    vesper, grist = presser_of(table.volt, hers), presser_of(table.brick, his)
    await vesper("Take a rolled character", *VESPER, name="Vesper")
    await grist("Take a rolled character", *GRIST, name="Grist")
    await at_the_desk("Begin: Doom", *FIRST_DEFENSES)
    await at_the_desk("The next raid")
    await gm.press(desk, "GM: Horde raid…")
    await gm.pick(desk, "Strike", 4, 4)
    assert on_board(table).phase == "raid"

    await grist("Smash ·", 1, 2, 3)
    await grist("A consequence")
    assert {"Resist…", "Harm…"} < {*labels(his)}
    await grist("Resist with Command", 6, 1)
    assert throw(report(table, "Grist", "resists")).result == "success"
    assert not mentions(his, "Waiting for you")

    await vesper("Roll…")
    await table.volt.pick(hers, "Invoke")
    await table.volt.press(hers, "More…")
    await table.volt.pick(hers, "Grist")
    await table.volt.press(hers, "Roll")
    await grist("An assist")
    await table.brick.press(his, "Assist", 6, 1, 1)
    assert mentions(report(table, "Vesper", "Invoke"), "Grist")

    await at_the_desk("Ask a roll…", attribute="scan")
    for seat, card, take in [(table.volt, hers, vesper), (table.brick, his, grist)]:
        await take("The Scan roll")
        await seat.press(card, "Roll", 6)
    await at_the_desk("Run the raid…")
    await gm.press(desk, "They won")
    await at_the_desk("The aftermath")
    await gm.press(desk, "GM: Aftermath 2d", 6, 6)

    await vesper("My move…")
    await table.volt.press(hers, "Summon", 6, 1, 1)
    table.dice.free = True
    for domain in ("Horde", "Horror", "Corruption"):
        await grist(f"Roll {domain}", 6)
    await gm.press(board(table), "GM: End the phase")
    assert on_board(table).phase == "planning"
    assert (typed_commands(table), private_messages(table)) == (1, 3)


async def test_each_roll_has_its_chance(table):
    await table.volt.run("undead harm", kind="brains")
    chances = odds(await table.volt.run("play"))
    # Three dice, two less one for shock, and the worse of two.
    assert [chances[each] for each in ("Invoke", "Trick", "Smash")] == [88, 50, 25]


async def test_nothing_on_offer_is_refused(table):
    await table.gm.run("conquest raid", 4, domain="horror", plan="strike")
    await table.brick.run("undead roll", 1, 1, 1, action="smash", position="deadly")
    card = await table.brick.run("play")
    assert {"A grave blow", "Resist death…", "Take the blow"} < {*labels(card)}
    assert not {"Resist with Smash", "Smash"} & odds(card).keys()
    assert len(await take_each(table.brick, "undead resist")) == 8
    assert len(await take_each(table.volt, "undead", but=["undead roll"])) > 4
    assert "Turn the tide…" in await take_each(table.gm, ("undead", "conquest"))


async def test_a_gms_press_on_the_board_leaves_nothing_behind(table):
    await table.gm.run("conquest raid", 4, domain="horror", plan="strike")
    assert event(await table.gm.press(board(table), "GM: Run the raid…"), Desk).obstacles
    await table.gm.run("conquest end", won=False)
    before = private_messages(table)
    await table.gm.press(board(table), "GM: Aftermath 1d", 4, 1)
    assert (on_board(table).phase, private_messages(table)) == ("conquest", before)


async def test_a_players_card_tells_no_secret(tmp_path):
    async def game(table, face):
        gm = table.gm
        await gm.run("conquest setup", *[1, face] * 3, theme="Wrath")
        await gm.run("undead adventurer", face, name="Aldric", slashes=1)
        await gm.run("conquest raid", 4, domain="horror", plan="strike")
        await table.volt.run("play")
        await gm.run("conquest end", won=False)
        await gm.run("conquest aftermath", 4, face, dice=1)
        card = await table.volt.run("play")
        assert "Roll Horde" in odds(card)
        await table.volt.press(card, "The conquest phase")

    await play_twins(tmp_path, game, 1, 3, begin=gather)
