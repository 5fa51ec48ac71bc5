import json

from rules.games.armies.combat.infection import Diagnosis, Rose, Succumbed
from rules.games.armies.combat.wounds import Hurt
from rules.games.armies.rolls.groups import Asked
from rules.games.armies.world.hideouts import Fell
from rules.games.armies.world.hordes import HordeShown, Stepped
from rules.games.armies.world.noise import Arrived
from rules.supplies.scarcity import Crisis, Inspected
from rules.supplies.wording import WORDING
from tests.support.games.armies import (
    blow_card,
    hideout,
    hideout_card,
    horde,
    horde_card,
    notches,
    roll_card,
    walls,
)
from tests.support.meaning import (
    assert_only_in,
    card_of,
    event,
    line_with,
    mentions,
    showing,
    shown,
)
from tests.support.record import export, log
from tests.support.table import labels, text


async def test_from_a_gunshot_to_a_fallen_hideout(table):
    gm, ada, bo = table.gm, table.volt, table.brick
    await gm.run("supplies start", scenario="action", nourishment=3, ammunition=3, gasoline=4)
    await ada.run("armies feel", feeling="steady hands", points=10, about="Bo")

    await bo.run("armies search", 34, name="The school")
    await bo.fill(hideout_card(table), "Name a defense", "Barred windows")
    await ada.press(hideout_card(table), "Lead all", 43)
    assert line_with(roll_card(table, "Ada", "strong"), 43, 50)
    school = hideout(table)
    assert (school.rating, school.defenses, school.handles) == (41, ["Barred windows"], 2)
    assert mentions(hideout_card(table), 41, "Barred windows", 2)

    await ada.run("armies attack", 12, weapon="handgun")
    await gm.press(gm.dms[-1], "Roll for a horde", 71, 6)
    await table.wait(seconds=59)
    assert not showing(table.public(), Arrived)
    await table.wait(seconds=2)
    assert table.pinged(card_of(table, Arrived)) >= {ada.id, bo.id}
    assert (shown(table, Arrived).count, shown(table, Arrived).size) == (0, "huge")
    assert (horde(table).rating, shown(table, HordeShown).siege) == (71, "wearing down")
    assert mentions(horde_card(table), "huge")

    await gm.press(horde_card(table), "GM: Ten minutes", 35, 4)
    step = shown(table, Stepped)
    assert (step.minutes, step.worn, step.grew) == (10, True, True)
    assert (walls(table), hideout(table).rating, horde(table).rating) == (33, 41, 79)
    assert hideout(table).doomed
    await table.restart(minutes=3)
    assert not showing(table.public(), Fell)
    await table.wait(seconds=61)
    assert shown(table, Fell).name == "The school"
    assert hideout(table).fallen
    assert shown(table, HordeShown).caught == ["Ada", "Bo"]

    await gm.press(horde_card(table), "GM: Ten minutes", 90)
    await bo.press(blow_card(table, "Bo"), "Escape handle")
    await ada.press(blow_card(table, "Ada"), "Dodge", 20)
    assert labels(blow_card(table, "Ada")) == ["Escape handle", "Take it", "Why?"]
    await ada.press(blow_card(table, "Ada"), "Take it", 55)
    hurt = shown(table, Hurt)
    assert (hurt.name, hurt.condition, hurt.contact) == ("Ada", "badly hurt", "bite")
    assert table.sheet("Bo")["condition"] == "unhurt"
    screen = await gm.run("gm screen")
    assert line_with(screen, "Ada", 21, 60)
    assert notches(table) == {"Ada": 2}
    assert line_with(screen, "Ada", 2, 5)

    await gm.run("armies flee")
    await ada.press(card_of(table, Asked), "Roll", 10, 20)
    await bo.press(card_of(table, Asked), "Roll", 77, 20)
    rest = await gm.press(gm.dms[-1], "Ammunition")
    await gm.press(rest, "Medicine")
    assert event(gm.dms[-1], Crisis).track == "medicine"
    found = event(await bo.run("supplies check", track="ammunition"), Inspected).findings
    assert found == {"ammunition": WORDING["ammunition"].findings[2]}
    stress = shown(table, Asked).group
    assert (stress.meter, stress.rank_is_secret) == ("helplessness", True)
    await bo.press(card_of(table, Asked), "Roll", 90)
    await bo.press(card_of(table, Asked), "Panic")
    assert table.sheet("Bo")["meters"] == {"helplessness": {"hardened": 0, "failed": 1}}

    await gm.run("armies fester", 41)
    diagnosis = table.env.bot.registry.draw(event(showing(gm.dms, Diagnosis)[-1], Diagnosis))
    await gm.run("armies expose", 88, 45, character="Ada", exposure="scratch")
    await gm.press(gm.dms[-1], "Reveal: Ada dies")
    death = card_of(table, Succumbed)
    assert event(death, Succumbed).name == event(death, Rose).name == "Ada"
    assert "Ada" in text(table.board)
    record, secrets = await log(bo), await log(gm, secrets=True)
    assert table.env.bot.registry.draw(shown(table, Fell)).title in record
    for secret in (diagnosis.title, diagnosis.status):
        assert_only_in(secrets, secret, hidden_from=[record])


async def test_a_campaign_moves_in_the_middle_of_a_siege(table):
    gm, ada = table.gm, table.volt
    await gm.run("supplies start", scenario="doomsday", nourishment=5, ammunition=4, gasoline=4)
    await gm.run("armies hideout", rating=30, handles=1)
    await ada.press(hideout_card(table), "Go out")
    await gm.run("armies horde", 9, rating=64)
    await gm.press(horde_card(table), "GM: Start clock")
    await gm.run("armies hurt", character="Bo", damage=9, dodge=True)
    await gm.run("armies hurt", 99, character="Ada", damage=9, contact="bite")
    await gm.run("armies fight", count=2)
    await gm.run("gm ask", attribute="Notice")
    await gm.run("armies noise", 30, 2, 12)
    await ada.run("armies check", 90, skill="Notice")
    name, data = await export(gm)

    table.channel = table.guild.create_text_channel("elsewhere")
    heir = table.seat("heir")
    await heir.run("campaign import", file=(name, data))
    before, after = (json.loads(each) for each in [data, (await export(heir))[1]])
    assert {**after, "record": []} == {**before, "record": []}
    await gm.run("session pause")
    await heir.run("session resume")
    await heir.press(blow_card(table, "Bo"), "Escape handle")
    await heir.press(roll_card(table, "Ada", "failure"), "Fear: reroll", 5)
    await heir.press(card_of(table, Asked), "GM: roll the rest", 5, 6)
    await table.wait(minutes=9, seconds=1)
    assert "Shambler 4" in text(table.board)
    assert hideout(table).fallen

    before["state"]["wounds"] = {"nobody": 3}
    lost = heir.at(table.guild.create_text_channel("third"))
    broken = ("broken.json", json.dumps(before).encode())
    assert "no survivor “nobody”" in await lost.refused("campaign import", file=broken)
