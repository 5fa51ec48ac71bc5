import pytest

from rules.games.superdead.combat.battlefield.events import Dodged
from rules.games.superdead.combat.roster import FightEnded
from rules.games.superdead.harm.bites import Bitten, Diagnosis, FateTold
from rules.games.superdead.rolls.difficulty import Source
from tests.cogs.games.superdead.shown import fate, happened, report, results
from tests.support.meaning import card_of, event, events, line_with, mentions
from tests.support.table import labels

MISS = [1, 1, 1]
CAUGHT, CLEAR = 10, 1
HOURS, MINUTES, SECONDS, SAFE = [7, 7], [2, 10], [1], [9]


async def three_lunge_at_volt(table):
    await table.brick.run("character away")
    await table.gm.run("campaign rules", name="auto_noise", value="manual")
    await table.gm.run("combat start", foes="3 zombies", range="immediate")
    await table.gm.run("combat next")
    await table.volt.press(table.board, "Fight")
    await table.gm.press(table.board, "GM: Resolve", *MISS * 3)


@pytest.mark.parametrize(
    ("second", "third", "minutes"), [(MINUTES, SAFE, 50), (MINUTES, SECONDS, 0)]
)
async def test_several_bites_at_once_are_one_secret_that_says_how_they_ended(
    table, second, third, minutes
):
    await table.gm.run("campaign rules", name="bite_seen_by", value="gm_and_victim")
    await three_lunge_at_volt(table)
    await table.volt.press(results(table), "Dodge", CAUGHT, *HOURS, CAUGHT, *second, CAUGHT, *third)
    secret = table.gm.dms[-1]
    assert fate(secret) == ("Volt", minutes)
    assert [bite.die for bite in event(secret, Diagnosis).infection.bites] == [7, 2, third[0]]
    assert labels(secret).count("Reveal") == 1
    assert ("Turn now" in labels(secret)) == (third is SECONDS)
    assert not table.last_post(secret).get("flags"), "a silent DM would tell a voice call"
    [told] = table.volt.dms
    assert len(events(told, FateTold)) == 1
    assert fate(told, FateTold) == ("Volt", minutes)
    screen = await table.gm.run("gm screen")
    assert [mentions(each, 14) for each in (secret, told, screen)] == [True, False, False]


async def test_each_dodge_is_told_with_its_modifiers_named(table):
    await table.volt.run("character set", name="wounds", value="1")
    await three_lunge_at_volt(table)
    assert report(table).lunges == {"Volt": 3}
    await table.volt.press(results(table), "Dodge", CAUGHT, *SAFE, CLEAR, CAUGHT, *SAFE)
    dodges = happened(table, Dodged)
    assert [(each.save.die, each.save.passed) for each in dodges] == [
        (10, False),
        (1, True),
        (10, False),
    ]
    for each in dodges:
        assert (each.name, each.save.modifier, each.save.score) == ("Volt", 1, 5)
        assert each.difficulty.sources == [Source(name="hurt", modifier=1)]
    assert [each.name for each in happened(table, Bitten)] == ["Volt", "Volt"]


async def test_the_recap_tells_of_them(table):
    await three_lunge_at_volt(table)
    await table.volt.press(results(table), "Dodge", CAUGHT, *SAFE, CLEAR, CLEAR)
    await table.gm.run("combat end")
    ending = card_of(table, FightEnded)
    assert event(ending, FightEnded).bitten == ["Volt"]
    assert line_with(await table.brick.run("session recap"), "Volt was bitten.")
