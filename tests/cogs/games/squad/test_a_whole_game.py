from rules.campaigns.characters import Introduced
from rules.campaigns.members import Started
from rules.games.squad.combat.attacks import Attacked
from rules.games.squad.combat.battles import Appeared, Ended
from rules.games.squad.combat.board import Board
from rules.games.squad.combat.turning import Turned
from rules.games.squad.combat.zombie_turns import Lunged
from rules.games.squad.harm.bites import Diagnosis
from rules.games.squad.heroes.advancement import Earned
from rules.games.squad.model.book import ABILITIES
from rules.games.squad.world.origins import Outbreak
from tests.support.games.squad import BO, whose_turn, zombies
from tests.support.meaning import (
    assert_only_in,
    card_of,
    event,
    line_with,
    mentions,
    showing,
    shown,
)
from tests.support.table import labels


async def test_from_creation_to_a_turning(empty_table):
    table = empty_table
    gm, ada, bo = table.gm, table.volt, table.brick
    await gm.run("campaign start", game="squad")
    await gm.run("squad origin", 2, roll=True)
    assert shown(table, Outbreak).origin == "After the bomb"

    card = await ada.press(card_of(table, Started), "Make a character")
    for pick in ["Survival", "Health", "Persona", "Weapon", "Medicine"]:
        card = await ada.press(card, pick)
    await ada.fill(card, "Finish", "Ada", "Shotgun", "Bandages")
    sheet = shown(table, Introduced).character.sheet
    assert ([*map(sheet.die, ABILITIES)], sheet.hp, sheet.max_hp) == ([10, 8, 4, 6], 14, 14)
    assert mentions(card_of(table, Introduced), "Ada", "d10", "d8", "d4", "d6", 14)
    await bo.run("character random", *BO, name="Bo")

    await gm.run("squad fight", 9, 2, zombie="Typical", count=2)
    assert whose_turn(table) == "Ada"
    hit = event(await ada.press(table.board, "Attack", 4, 6), Attacked)
    assert (hit.name, hit.target) == ("Ada", "Typical zombie 1")
    assert (hit.check.passed, hit.destroyed) == (True, False)
    assert zombies(table.board)["Typical zombie 1"].wear == "falling apart"

    await table.restart(minutes=30)
    await gm.press(table.board, "GM: Zombies' turn", 5, 4, 2, 1, 3)
    lunge = shown(table, Lunged).lunges[0]
    assert (lunge.prey, lunge.bites, lunge.harm.lost) == ("Ada", True, 4)
    [bite] = event(gm.dms[-1], Diagnosis).infection.bites
    assert (bite.save.die, bite.save.face, bite.save.target) == (8, 2, 4)
    assert (bite.countdown.die, bite.countdown.face) == (8, 1)
    await bo.pick(table.board, "Typical zombie 2", 8, 10)
    kill = card_of(table, Attacked)
    assert (event(kill, Attacked).name, event(kill, Attacked).destroyed) == ("Bo", True)
    assert (event(kill, Earned).name, event(kill, Earned).amount) == ("Bo", 10)

    assert shown(table, Board).round == 2
    await ada.run("squad heal", 3)
    await gm.press(table.board, "GM: Zombies' turn", 1)
    await bo.press(table.board, "Attack", 4, 4)
    assert shown(table, Ended).rounds == 2
    assert not showing(table.public(), Board)
    assert event(gm.dms[-1], Diagnosis).infection.rounds == 0
    assert not showing(table.public(), Diagnosis)
    assert_only_in(gm.dms[-1], line_with(gm.dms[-1], "d8", 1), hidden_from=table.public())

    await gm.press(gm.dms[-1], "Reveal: Ada turns", 7)
    turning = card_of(table, Turned)
    assert event(turning, Turned).name == event(turning, Appeared).name == "Ada"
    assert not event(turning, Turned).was_dead
    assert zombies(table.board)["Ada"].number == 4
    assert "is turned" in await ada.refused("squad task", ability="persona")
    assert labels(await ada.run("character show")) == []
