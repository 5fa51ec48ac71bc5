import json

from rules.campaigns.characters import Introduced
from rules.games.armies.combat.fights import Board, Struck
from rules.games.armies.combat.wounds import Hurt
from rules.games.armies.heroes.advancement import Improved
from rules.games.armies.heroes.relationships import Felt
from rules.games.armies.rolls.rolls import Rolled
from rules.games.armies.world.hordes import HordeShown
from tests.support.games.armies import blow_card, horde, horde_card, notches, roll_card
from tests.support.meaning import card_of, event, line_with, mentions, shown
from tests.support.table import labels, text

SKILLS = ["Struggle 55\nConstruction 20", "Firearms 55", "Notice 50\nRadio repair 20", "Charm 40"]


async def test_the_builder_takes_two_forms_and_counts_the_points(table):
    cy = table.seat("cy")
    card = await cy.run("character create")
    passions = ["Water", "*Liars*", "Dogs"]
    assert "add up to 230" in text(await cy.fill(card, "Isolation", "Cy", "70 60 50 50", *passions))
    card = await cy.fill(card, "Isolation", "Cy", "60 55 55 50", *passions)
    greedy = ["Struggle 55, Construction 55", *SKILLS[1:]]
    assert "35 points past" in text(await cy.fill(card, "Choose skills", *greedy, "Home, Notice"))
    await cy.fill(card, "Choose skills", *SKILLS, "Getting home, radio")
    card, sheet = card_of(table, Introduced), shown(table, Introduced).character.sheet
    assert (sheet.obsession_skill, sheet.pool) == ("Radio repair", 25)
    assert (sheet.fear, sheet.fear_meter) == ("Water", "isolation")
    assert line_with(card, "Radio repair", 20)
    assert mentions(card, "Cy", "Water", r"\*Liars\*", 25)
    rolled = await cy.pick(await cy.run("character show"), "Firearms", 55)
    check = event(rolled, Rolled).roll.check
    assert (check.kind, check.grade, check.matched) == ("significant", "strong", True)


async def test_a_random_survivor_and_a_start_from_a_scenario(empty_table):
    table = empty_table
    table.dice.free = True
    await table.gm.run("campaign start", game="armies", opening="doomsday")
    card = await table.volt.run("character random", name="Ada")
    assert event(card, Introduced).character.sheet.obsession
    assert mentions(await table.volt.run("help", topic="rule:siege"), "1d10")
    levels = json.loads(table.sql("SELECT state FROM campaign")[0][0])["supplies"].values()
    assert sum(each["level"] for each in levels) == 17


async def test_a_passion_changes_a_roll_once_and_returns_next_session(table):
    ada = table.volt
    card = await ada.run("armies check", 72, skill="notice", kind="major")
    assert event(card, Rolled).offers.flip_passes
    assert mentions(card, 27)
    assert "isn't yours" in text(await table.brick.press(card, "Rage: flip"))
    async with table.all_at_once():
        await ada.member.click(card, label="Rage: flip")
        await ada.member.click(card, label="Fear: flip")
    assert line_with(roll_card(table, "Ada", "strong"), 72, 27)
    assert len(table.sheet("Ada")["used"]["passions"]) == 1
    await table.gm.undo()
    await ada.press(roll_card(table, "Ada", "failure"), "Noble: reroll", 100)
    assert labels(roll_card(table, "Ada", "fumble")) == ["Why?"]
    assert "Noble: reroll" not in labels(await ada.run("armies check", 98, skill="notice"))
    await table.gm.run("session end")
    assert "Noble: reroll" in labels(await ada.run("armies check", 98, skill="notice"))


async def test_relationships_are_named_moved_bought_and_added(table):
    ada = table.volt
    await ada.run("armies feel", feeling="owes me", points=20, about="Bo")
    greedy = {"feeling": "too loud", "points": 5, "about": "Bo"}
    assert "the pool has 3" in await ada.refused("armies feel", **greedy)
    moved = await ada.run("armies feel", **greedy, **{"from": "owes"})
    assert event(moved, Felt).points == {"Bo: owes me": 15, "Bo: too loud": 5}
    await table.gm.run("gm xp", amount=2)
    bought = await ada.run("armies improve", what="Relationship pool", times=2)
    assert event(bought, Improved).rating == 7
    assert list(await ada.suggestions("armies check", "feeling")) == ["Bo: owes me", "Bo: too loud"]
    card = await ada.run("armies check", 54, skill="Notice", shift=-10, feeling="Bo: owes me")
    roll = event(card, Rolled).roll
    assert (roll.check.grade, roll.modifiers) == ("strong", {"shift": -10, "Bo: owes me": 15})
    assert mentions(card, -10, "Bo", 15)


async def test_a_fight_from_the_board(table):
    gm, ada, bo = table.gm, table.volt, table.brick
    await gm.run("armies noise", 40, 2, 3)
    await table.wait(seconds=31)
    await ada.run("character set", name="weapon", value="fire axe")
    await bo.press(table.board, "Roll initiative", 80)
    *_, foe, last = shown(table, Board).order
    assert (foe.name, last.name, last.passed) == ("Shambler 2", "Bo", False)
    assert line_with(table.board, "Bo", 80)
    await ada.pick(table.board, "Shambler 2", 44)
    hit = card_of(table, Improved)
    assert line_with(hit, "Ada", "Struggle", 46)
    assert sum(event(hit, Struck).parts.values()) == 44
    assert "has acted this round" in await ada.refused("armies attack")
    await gm.press(table.board, "GM: Foes attack", 1, 90, 2, 22)
    assert "GM: Foes attack" not in labels(table.board)
    await bo.press(blow_card(table, "Bo"), "Dodge", 91)
    await bo.press(roll_card(table, "Bo", "failure"), "Fear: flip", 10)
    hurt = shown(table, Hurt)
    assert (hurt.name, hurt.condition, hurt.contact) == ("Bo", "bruised", "bite")
    assert line_with(await gm.run("gm screen"), "Bo", 58, 60)
    await gm.press(table.board, "GM: Next round")
    await ada.press(table.board, "Attack", 1)
    await bo.press(table.board, "Attack", 39)
    assert (shown(table, Board).over, shown(table, Board).round) == (True, 2)
    await gm.undo()
    foe = shown(table, Board).order[-1]
    assert (foe.name, foe.condition) == ("Shambler 2", "barely standing")


async def test_a_horde_on_table_time_stops_for_a_pause_and_ends_with_its_kills(table):
    gm = table.gm
    await gm.run("armies hideout", rating=80)
    await gm.run("armies horde", rating=60)
    await gm.press(horde_card(table), "GM: Start clock")
    await gm.fill(horde_card(table), "GM: Kills", "21", "yes")
    await table.volt.run("session pause")
    await table.wait(minutes=30)
    await gm.run("session resume")
    with table.rolling(99):
        await table.wait(minutes=10, seconds=1)
    assert horde(table).rating == 68
    await gm.run("armies kills", count=135)
    assert shown(table, HordeShown).ended == "destroyed"
    assert table.sql("SELECT count(*) FROM timer") == [(0,)]


async def test_a_gms_copy_of_a_survivor_keeps_their_secrets(table):
    await table.gm.run("armies hurt", 99, character="Ada", damage=20, contact="bite")
    for seat, name in [(table.gm, "Twin"), (table.volt, "Copy")]:
        (file,) = (await seat.run("character export", character="Ada")).attachments
        data = table.env.backend.cdn.get(file.url)
        await seat.run("character import", file=("ada.json", data), name=name)
    screen = await table.gm.run("gm screen")
    assert line_with(screen, "Twin", 40, 60)
    assert line_with(screen, "Twin", 2, 5)
    assert line_with(screen, "Copy", 45, 60)
    assert notches(table) == {"Ada": 2, "Twin": 2}


async def test_the_command_fits_discords_limit(table):
    def size(node):
        own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, [*node.get("options", []), *node.get("choices", [])]))

    tree = table.env.bot.tree
    command = tree.get_command("armies").to_dict(tree)
    assert size(command) <= 8000
    assert "…" not in json.dumps(command, ensure_ascii=False)
