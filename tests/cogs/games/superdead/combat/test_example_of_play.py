"""The library raid from the book, from the first sneak to the rescue."""

from rules.campaigns.timers import Countdown
from rules.games.superdead.combat.battlefield.events import Attacked, Lunged, ZombiesHit
from rules.games.superdead.combat.lone_attacks import LoneAttack
from rules.games.superdead.combat.rounds.attacks import THRESHOLDS
from rules.games.superdead.harm.bites import Bitten, FateTold
from rules.games.superdead.harm.damage import FoeHarmed
from rules.games.superdead.harm.wounds import Wounded
from rules.games.superdead.heroes.npcs import NpcSeen
from rules.games.superdead.heroes.powers import PowerUsed
from rules.games.superdead.model.clock import HOUR
from rules.games.superdead.rolls.saves import Saved
from tests.cogs.games.superdead.shown import arrivals, board, fate, happened, report, results
from tests.support.meaning import event


def total(card):
    return event(card, PowerUsed).roll.total


def attacks(table, name):
    return [each for each in happened(table, Attacked) if each.name == name]


def thrown(rolled):
    """Each die as it fell, and the total."""
    return [face for pool in rolled.pools for face in pool.faces], rolled.total


def downed(table):
    return [each.name for each in happened(table, FoeHarmed) if each.condition == "down"]


async def test_the_example_of_play(empty_table):
    table = empty_table
    gm, emily, kyle = table.gm, table.volt, table.brick
    await gm.run("campaign start")
    switches = {"zombie_tally": "phase", "bite_seen_by": "gm_and_victim", "auto_noise": "manual"}
    for name, value in switches.items():
        await gm.run("campaign rules", name=name, value=value)
    for seat, name, powers in [
        (emily, "Emily", "Lightning +3, Teleport +2"),
        (kyle, "Max", "Mice +2, Mouse Form +1"),
    ]:
        await seat.submit(
            await seat.invoke("character create", paper=True), name, "5 5 5 5", powers, "", ""
        )
    await kyle.run("character set", name="Mice drawback", value="Build Up +1")
    await kyle.run("gear add", item="Baseball Bat")
    await emily.run("character set", name="Teleport attack", value="elemental melee")

    answers = ["The Botanist", "bystander", "Scientist", "", "Powers: Plant Control +1"]
    await gm.fill(await gm.run("gm npc"), "New NPC…", *answers)

    # The sneak, the garden, and the two guards at the door.
    assert event(await emily.run("save", 3, attribute="intelligence"), Saved).save.passed
    assert total(await emily.run("power use", 7, 4, 2, power="Lightning")) == 4
    await gm.run("combat start", foes="2 criminals", feet=60)
    for guard in ["Criminal A", "Criminal B"]:
        await gm.run("combat opportunity", who=guard)
    await emily.press(table.board, "Opportunity fire", 8, 9, 4, 6, 8, 1)
    [shot] = attacks(table, "Emily")
    assert (shot.used.roll.total, thrown(shot.damage)) == (5, ([6, 8], 14))
    assert downed(table) == ["Criminal A"]
    await emily.press(table.board, "Opportunity fire", 2, 3, 1, 1)
    shot = attacks(table, "Emily")[-1]
    assert (shot.arm, shot.targets, shot.hit) == ("Lightning", ["Criminal B"], False)
    assert total(await kyle.run("power use", 6, 9, 8, power="Mice")) == 4

    # She teleports in. The guard shoots her as he falls.
    await emily.press(table.board, "Advance")
    await gm.press(table.board, "GM: Next")
    await emily.run("attack", **{"with": "Teleport"})
    await gm.press(table.board, "GM: Resolve", 2, 2, 8, 10, 5, 3, 7, 10, 6)
    assert thrown(attacks(table, "Emily")[0].damage) == ([10, 5], 15)
    assert downed(table) == ["Criminal B"]
    assert attacks(table, "Criminal B")[0].dealt == 21
    assert [(each.name, each.hit.wounds) for each in report(table).hits] == [("Emily", 4)]
    await emily.pick(await emily.press(results(table), "Emily: Soak…"), "Lightning −1, Teleport −1")
    assert [(each.name, each.met.track) for each in happened(table, Wounded)] == [("Emily", 2)]
    await gm.press(table.board, "GM: End fight")
    assert table.sheet("Emily")["wounds"] == 0

    # Noise, the mice, and the guard who goes through the window.
    secrets = {}
    for level, dice, count in [("gunfire", [10, 2], 12), ("shout", [10], 8), ("window", [3], 4)]:
        await gm.run("zombie noise", *dice, 10, level=level)
        secrets[count] = gm.dms[-1]
        assert event(secrets[count], Countdown).cue.count == count
    totals = [total(await kyle.run("power use", 6, 9, 8, power="Mice")) for _ in range(5)]
    assert totals[-1] == 8
    card = await kyle.run("attack", 3, 6, 8, 8, 4, 3, target="Guard", **{"with": "Mice"})
    attack = event(card, LoneAttack)
    assert (attack.attacked.used.roll.rank, attack.attacked.used.roll.total) == (5, 7)
    assert (attack.attacked.damage.total, attack.wounds) == (15, 3)

    # A dozen zombies downstairs: she stings them all, and everyone jumps.
    await gm.press(secrets[12], "Now")
    await gm.press(arrivals(table)[0], "GM: Fight")
    await gm.run("combat add", bystanders="The Botanist")
    assert [each.name for each in board(table).allies] == ["The Botanist"]
    await emily.run("combat set", who="Emily", name="spread", value="all")
    await gm.run("attack", 4, 10, 9, 8, 7, character="Emily", now=True, **{"with": "Lightning"})
    [sting], [stung] = attacks(table, "Emily"), happened(table, ZombiesHit)
    assert (sting.used.roll.rank, sting.used.roll.total) == (2, 4)
    assert (stung.killed, THRESHOLDS[stung.kills_by], stung.left) == (0, 15, 12)
    await gm.run("combat end")
    assert total(await emily.run("power use", 6, 10, 10, power="Teleport")) == 4
    assert total(await kyle.run("power use", 2, 8, 10, power="Mouse Form")) == 3
    assert total(await emily.run("power use", 6, 6, 8, power="Lightning")) == 5

    # Four more in the street.
    await gm.run(
        "character set", character="Emily", name="Lightning attack", value="elemental melee"
    )
    await gm.press(secrets[4], "Now")
    await gm.press(arrivals(table)[1], "GM: Fight")
    await gm.run("combat add", bystanders="The Botanist")
    for seat in (emily, kyle):
        await seat.press(table.board, "Advance")
    await gm.press(table.board, "GM: Next")
    assert [list(each.gaps) for each in [*board(table).foes, *board(table).allies]] == [[30], [60]]
    for seat in (emily, kyle):
        await seat.press(table.board, "Fight")
    exchanges = [1, 5, 7, 6, 1, 6], [6, 7, 8, 5, 3, 3, 8], [7, 8, 8, 5, 6, 7]
    await gm.press(table.board, "GM: Resolve", *(die for dice in exchanges for die in dice), 1)
    rolls = [each.used.roll for each in attacks(table, "Emily")]
    assert [(roll.hits, roll.target, roll.rank, roll.total) for roll in rolls] == [
        (1, 7, 2, 3),
        (2, 7, 2, 4),
        (3, 6, 2, 5),
    ]
    assert [each.killed for each in happened(table, ZombiesHit) if each.killed] == [1, 1, 1]
    assert [each.counts for each in happened(table, Lunged)] == [{"Emily": 1}]

    # The bite, and Max's answer to it.
    await emily.press(results(table), "Dodge", 6, 8, 5)
    assert [each.name for each in happened(table, Bitten)] == ["Emily"]
    assert fate(emily.dms[-1], FateTold) == ("Emily", 44 * HOUR)
    assert kyle.dms == []
    await gm.press(table.board, "GM: Next")
    await emily.press(table.board, "Pass")
    await gm.press(table.board, "GM: Resolve", 2, 5)
    [swing], [last] = attacks(table, "Max"), happened(table, ZombiesHit)
    assert thrown(swing.damage) == ([5], 4)
    assert (last.name, last.killed, last.left) == ("Shamblers", 1, 0)
    assert (board(table).phase, board(table).waiting_for) == ("over", [])

    # Max leads her away.
    await gm.press(table.board, "GM: End fight")
    botanist = event(await kyle.run("character show", character="The Botanist"), NpcSeen)
    assert (botanist.condition, botanist.bitten) == ("healthy", False)
