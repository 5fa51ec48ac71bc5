import pytest

from tests.support.table import labels, text

MISS = [1, 1, 1]
CAUGHT, CLEAR = 10, 1
HOURS, MINUTES, SECONDS, SAFE = [7, 7], [2, 10], [1], [9]


async def three_lunge_at_volt(table):
    await table.brick.run("character away")
    await table.gm.run("campaign rules", name="auto_noise", value="manual")
    await table.gm.run("combat start", foes="3 zombies", range="immediate")
    await table.gm.run("combat next")
    await table.gm.press(table.board, "GM: Resolve", *MISS * 3)


@pytest.mark.parametrize(
    ("second", "third", "outcome"),
    [(MINUTES, SAFE, "Volt turns in 50 minutes"), (MINUTES, SECONDS, "Volt turns in seconds")],
)
async def test_several_bites_at_once_are_one_secret_that_says_how_they_ended(
    table, second, third, outcome
):
    await table.gm.run("campaign rules", name="bite_seen_by", value="gm_and_victim")
    await three_lunge_at_volt(table)
    await table.volt.press(table.results, "Dodge", CAUGHT, *HOURS, CAUGHT, *second, CAUGHT, *third)
    secret = table.gm.dms[-1]
    assert text(secret).startswith(outcome)
    assert text(secret).count("Bite 🎲") == 3
    assert labels(secret).count("Reveal") == 1
    assert ("Turn now" in labels(secret)) == (third is SECONDS)
    assert not table.last_post(secret).get("flags"), "a silent DM would tell a voice call"
    assert text(table.volt.dms[-1]).count("What Volt knows") == 1
    assert "14 hours" not in text(table.volt.dms[-1]) + text(await table.gm.run("gm screen"))


async def test_each_dodge_is_a_line_with_its_modifiers_named(table):
    await table.volt.run("character set", name="wounds", value="1")
    await three_lunge_at_volt(table)
    results = table.results
    assert "Waiting for Volt to dodge 3 times" in text(results)
    await table.volt.press(results, "Dodge", CAUGHT, *SAFE, CLEAR, CAUGHT, *SAFE)
    assert text(results).splitlines()[-4:-1] == [
        "🩸 Volt is bitten · 🎲 10 + 1 = 11 vs 5 (hurt +1)",
        "Volt dodges · 🎲 1 + 1 = 2 vs 5 (hurt +1)",
        "🩸 Volt is bitten · 🎲 10 + 1 = 11 vs 5 (hurt +1)",
    ]


async def test_the_recap_tells_of_them(table):
    await three_lunge_at_volt(table)
    await table.volt.press(table.results, "Dodge", CAUGHT, *SAFE, CLEAR, CLEAR)
    await table.gm.run("combat end")
    assert "The fight is over, with Volt bitten" in text(await table.brick.run("session recap"))
