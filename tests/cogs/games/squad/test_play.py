"""`/play` in Zombie Squad."""

from rules.games.squad.combat.attacks import Attacked
from rules.games.squad.combat.battles import Ended
from rules.games.squad.combat.board import Board, Screened
from rules.games.squad.combat.turning import Turned
from rules.games.squad.harm.bites import Diagnosis
from rules.games.squad.harm.wounds import Healed, Rested
from rules.games.squad.rolls.tasks import Asked, Tried
from tests.support.games.squad import ADA, BO, begin, countdowns, whose_turn
from tests.support.meaning import event, mentions, shown
from tests.support.offers import (
    odds,
    offers,
    presser_of,
    private_messages,
    take_each,
    typed_commands,
)
from tests.support.table import labels
from tests.support.twins import play_twins


async def test_an_evening(empty_table):
    table = empty_table
    gm, desk = table.gm, await table.gm.run("play")
    await gm.take(desk, "Run Zombie Squad")
    cards = [await seat.press(table.public()[-1], "Play") for seat in (table.volt, table.brick)]
    at_the_desk = presser_of(gm, desk)
    ada, bo = presser_of(table.volt, cards[0]), presser_of(table.brick, cards[1])
    await ada("Take a rolled character", *ADA, name="Ada")
    await bo("Take a rolled character", *BO, name="Bo")
    await at_the_desk("Roll how it began", 2)

    await ada("Intellect ·", 5)
    assert shown(table, Tried).check.passed
    assert mentions(cards[0], "After the bomb")
    await at_the_desk("Ask a roll…", attribute="survival")
    await bo("The Survival roll")
    await table.brick.press(cards[1], "Roll", 6)
    await at_the_desk("The Survival roll")
    await gm.press(desk, "GM: roll the rest", 2)
    assert [check.passed for _, check in shown(table, Asked).results.values()] == [False, True]

    await at_the_desk("Fight…", 9, 2, zombie="Typical")
    await ada("Attack Typical zombie", 4, 6)
    assert shown(table, Attacked).damage.face == 6
    await gm.press(table.board, "GM: Zombies' turn", 5, 4, 2, 3)
    await bo("Attack Typical zombie", 8, 10)
    assert shown(table, Ended).rounds == 1

    await ada("Treat Ada", 2)
    assert shown(table, Healed).patient.hp == 12
    await at_the_desk("Rounds pass…")
    assert countdowns(table) == {"Ada": 2}
    await at_the_desk("Rest the night", 2)
    assert shown(table, Rested).sleepers
    await at_the_desk("Reveal: Ada turns", 5)
    assert shown(table, Turned).name == "Ada"
    await table.volt.press(cards[0], "Refresh")
    assert "Take a rolled character" in labels(cards[0])
    assert (typed_commands(table), private_messages(table)) == (1, 3)


async def test_only_what_can_succeed_is_offered_and_each_has_its_chance(table):
    chances = odds(await table.volt.run("play"))
    assert {what: n for what, n in chances.items() if what.startswith(("Surv", "Pers"))} == {
        "Survival": 70,
        "Survival, easy": 90,
        "Survival, hard": 50,
        "Survival, extreme": 30,
        "Persona": 25,
        "Persona, easy": 75,
    }
    await table.gm.run("campaign rules", name="headshots", value="on")
    await table.gm.run("squad fight", 10, 8, zombie="Unique")
    await table.volt.press(table.board, "Pass")
    chances = odds(await table.brick.run("play"))
    assert (chances["Attack Unique zombie"], "Head shot: Unique zombie" in chances) == (12, False)
    assert "Pass" not in offers(await table.volt.run("play"))


async def test_nothing_on_offer_is_refused(table):
    gm, ada = table.gm, table.volt
    await gm.run("squad vehicle", name="Sedan")
    await gm.run("squad vehicle", name="Van")
    await ada.run("squad ride", vehicle="Sedan")
    await ada.run("squad hurt", damage=3)
    await ada.run("character set", name="xp", value="300")
    await gm.run("squad fight", 9, 2, zombie="Typical")
    taken = await take_each(ada, "squad", but=["squad task"])
    assert {"Raise Persona to d6", "Treat Ada", "Run", "Get in Van", "Drop something…"} < {*taken}
    assert "End the fight" in await take_each(gm, "squad")
    await ada.run("character set", name="hp", value="0")
    card = await ada.run("play")
    assert (odds(card), "Play someone else…" in labels(card)) == ({}, True)


async def test_a_gms_presses_on_the_board_leave_nothing_behind(table):
    await table.gm.run("squad fight", 9, 2, zombie="Typical")
    before = private_messages(table)
    for label, dice in [("Pass", []), ("GM: Zombies' turn", [5, 4, 2, 3]), ("GM: Skip", [])]:
        await table.gm.press(table.board, label, *dice)
    assert (shown(table, Board).round, private_messages(table)) == (2, before)
    assert event(table.gm.dms[-1], Diagnosis).name == "Ada"
    assert event(await table.gm.press(table.board, "GM: View"), Screened).zombies


async def test_by_post_the_zombies_can_take_their_own_turns(table):
    await table.gm.run("campaign settings", pace="by post", auto_resolve=True)
    await table.gm.run("squad fight", 3, 2, zombie="Typical")
    with table.rolling(1):
        await table.wait(seconds=61)
    assert whose_turn(table) == "Ada"


async def test_a_players_card_tells_no_secret(tmp_path):
    async def game(table, secret):
        bite, hp, move = secret
        await table.volt.run("squad hurt", *bite, damage=4, bite="average")
        await table.gm.run("gm npc", name="Stray", like="Typical zombie", field="hp", value=hp)
        await table.gm.run("gm npc", name="Stray", field="move", value=move)
        await table.gm.run("squad fight", 9, 2, zombie="Stray", killed_by=f"spell {hp}")
        card = await table.volt.run("play")
        assert {"Run", "Attack Stray · 70%"} < offers(card).keys()
        await table.volt.press(card, "The fight")

    await play_twins(tmp_path, game, ([8], "5", "2"), ([1, 1], "30", "9"), begin=begin)
