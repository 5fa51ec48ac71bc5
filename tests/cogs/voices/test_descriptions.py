import pytest

from rules.voices.descriptions import Described
from tests.support.games import armies, squad, undead
from tests.support.meaning import card_of, event, showing
from tests.support.table import Table, text

LINE = "Vaults the *counter*"


async def a_showdown(table):
    await table.begin()
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await table.gm.run("showdown start", foes="Vibora", first="Volt")


async def a_squad_fight(table):
    await squad.begin(table)
    await table.gm.run("squad fight", 9, 8, zombie="Typical")


async def a_ride(table):
    await squad.begin(table)
    await table.gm.run("squad vehicle", name="Bus", handling=4, protection=8, weight=9000)
    await table.volt.run("squad ride", vehicle="Bus")


@pytest.mark.parametrize(
    ("begin", "command", "options", "name"),
    [
        (Table.begin, "attack", {}, "Volt"),
        (Table.begin, "power stunt", {"stunt": "Arc"}, "Volt"),
        (a_showdown, "showdown act", {}, "Volt"),
        (a_showdown, "showdown flee", {}, "Volt"),
        (a_squad_fight, "squad attack", {}, "Ada"),
        (a_ride, "squad drive", {}, "Ada"),
        (armies.begin, "armies attack", {"target": "Bo"}, "Ada"),
        (undead.begin, "undead roll", {"action": "smash"}, "Vesper"),
        (undead.begin, "undead cast", {}, "Vesper"),
    ],
)
async def test_an_action_carries_its_line(empty_table, begin, command, options, name):
    await begin(table := empty_table)
    table.dice.free = True
    answer = await table.volt.run(command, doing=LINE, **options)
    assert showing(table.public(), Described), text(answer)
    line = event(card := card_of(table, Described), Described)
    assert (line.name, line.text) == (name, LINE)
    assert r"\*counter\*" in text(card)


async def test_it_shares_the_message_of_its_result(table):
    table.dice.free = True
    before = len(table.public())
    answer = await table.volt.run("power stunt", stunt="Arc", doing=LINE)
    assert "Arc" in answer.embeds[0].title
    assert (showing([answer], Described), len(table.public())) == ([answer], before + 1)


async def test_a_declared_attack_posts_its_line_at_once(table):
    table.dice.free = True
    await table.gm.run("combat start", foes="2 zombies")
    await table.volt.run("attack", doing=LINE)
    assert event(card_of(table, Described), Described).name == "Volt"


async def test_the_line_of_an_action_behind_the_screen_stays_there(table):
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    table.dice.free = True
    answer = await table.gm.run("power stunt", stunt="Spit", character="Vibora", doing=LINE)
    assert answer.ephemeral
    assert (showing([answer], Described), showing(table.public(), Described)) == ([answer], [])
