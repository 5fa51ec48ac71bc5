import json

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
    sheet = text(table.latest("Cy joins"))
    assert "Radio repair\xa020⭐" in sheet
    assert "Fear: Water · isolation" in sheet
    assert r"\*Liars\*" in sheet
    assert "(25 in the pool)" in sheet
    rolled = await cy.pick(await cy.run("character show"), "Firearms", 55)
    assert "matched strong success" in text(rolled)


async def test_a_random_survivor_and_a_start_from_a_scenario(empty_table):
    table = empty_table
    table.dice.free = True
    await table.gm.run("campaign start", game="armies", opening="doomsday")
    assert "Obsession" in text(await table.volt.run("character random", name="Ada"))
    assert "1d10 minutes" in text(await table.volt.run("help", topic="rule:siege"))
    levels = json.loads(table.sql("SELECT state FROM campaign")[0][0])["supplies"].values()
    assert sum(each["level"] for each in levels) == 17


async def test_a_passion_changes_a_roll_once_and_returns_next_session(table):
    ada = table.volt
    card = await ada.run("armies check", 72, skill="notice", kind="major")
    assert "flip it to 27" in text(card)
    assert "isn't yours" in text(await table.brick.press(card, "Rage: flip"))
    async with table.all_at_once():
        await ada.member.click(card, label="Rage: flip")
        await ada.member.click(card, label="Fear: flip")
    assert "flipped 72 to 27" in text(table.latest("Ada: success"))
    assert len(table.sheet("Ada")["used"]["passions"]) == 1
    await table.gm.undo()
    await ada.press(table.latest("Ada: failure"), "Noble: reroll", 100)
    assert labels(table.latest("Ada: fumble")) == ["Why?"]
    assert "Noble: reroll" not in labels(await ada.run("armies check", 98, skill="notice"))
    await table.gm.run("session end")
    assert "Noble: reroll" in labels(await ada.run("armies check", 98, skill="notice"))


async def test_relationships_are_named_moved_bought_and_added(table):
    ada = table.volt
    await ada.run("armies feel", feeling="owes me", points=20, about="Bo")
    greedy = {"feeling": "too loud", "points": 5, "about": "Bo"}
    assert "the pool has 3" in await ada.refused("armies feel", **greedy)
    assert "owes me 15" in text(await ada.run("armies feel", **greedy, **{"from": "owes"}))
    await table.gm.run("gm xp", amount=2)
    assert "now 7" in text(await ada.run("armies improve", what="Relationship pool", times=2))
    assert list(await ada.suggestions("armies check", "feeling")) == ["Bo: owes me", "Bo: too loud"]
    card = await ada.run("armies check", 54, skill="Notice", shift=-10, feeling="Bo: owes me")
    assert "strong success" in text(card)
    assert "shift -10 · Bo: owes me +15" in text(card)


async def test_a_fight_from_the_board(table):
    gm, ada, bo = table.gm, table.volt, table.brick
    await gm.run("armies noise", 40, 2, 3)
    await table.wait(seconds=31)
    await ada.run("character set", name="weapon", value="fire axe")
    await bo.press(table.board, "Roll initiative", 80)
    assert "Shambler 2\n▫️ Bo · initiative 80 · failed" in text(table.board)
    await ada.pick(table.board, "Shambler 2", 44)
    assert "44 damage" in text(table.latest("Ada's Struggle is now 46"))
    assert "has acted this round" in text(await ada.press(table.board, "Attack"))
    await gm.press(table.board, "GM: Foes attack", 1, 90, 2, 22)
    assert "has acted" in text(await gm.press(table.board, "GM: Foes attack"))
    await bo.press(table.latest("catches Bo"), "Dodge", 91)
    await bo.press(table.latest("Bo: failure"), "Fear: flip", 10)
    assert "it is a bite" in text(table.latest("Bo is bruised"))
    assert "Bo: 58 of 60" in text(await gm.run("gm screen"))
    await gm.press(table.board, "GM: Next round")
    await ada.press(table.board, "Attack", 1)
    await bo.press(table.board, "Attack", 39)
    assert "Over after 2 rounds" in text(table.board)
    await gm.undo()
    assert "Shambler 2 · barely standing" in text(table.board)


async def test_a_horde_on_table_time_stops_for_a_pause_and_ends_with_its_kills(table):
    gm = table.gm
    await gm.run("armies hideout", rating=80)
    await gm.run("armies horde", rating=60)
    await gm.press(table.latest("Horde:"), "GM: Start clock")
    await gm.fill(table.latest("Horde:"), "GM: Kills", "21", "yes")
    await table.volt.run("session pause")
    await table.wait(minutes=30)
    await gm.run("session resume")
    with table.rolling(99):
        await table.wait(minutes=10, seconds=1)
    assert "rating 68" in text(table.latest("Horde:"))
    await gm.run("armies kills", count=135)
    assert "destroyed" in text(table.latest("Horde:"))
    assert table.sql("SELECT count(*) FROM timer") == [(0,)]


async def test_a_gms_copy_of_a_survivor_keeps_their_secrets(table):
    await table.gm.run("armies hurt", 99, character="Ada", damage=20, contact="bite")
    for seat, name in [(table.gm, "Twin"), (table.volt, "Copy")]:
        (file,) = (await seat.run("character export", character="Ada")).attachments
        data = table.env.backend.cdn.get(file.url)
        await seat.run("character import", file=("ada.json", data), name=name)
    screen = text(await table.gm.run("gm screen"))
    assert "Twin: 40 of 60" in screen
    assert "Twin: infected" in screen
    assert "Copy: 45 of 60" in screen
    assert "Copy: infected" not in screen


async def test_the_command_fits_discords_limit(table):
    def size(node):
        own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, [*node.get("options", []), *node.get("choices", [])]))

    tree = table.env.bot.tree
    command = tree.get_command("armies").to_dict(tree)
    assert size(command) <= 8000
    assert "…" not in json.dumps(command, ensure_ascii=False)
