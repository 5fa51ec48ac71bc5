"""The GM's raid desk, and the board's side doors."""

import pytest

from rules.games.undead.model.reports import Narrated
from tests.support.games.undead import board, fronts, on_board, report, throw
from tests.support.meaning import event, line_with, mentions
from tests.support.table import labels, options, text


@pytest.fixture
async def desk(table):
    await table.gm.run("conquest raid", 4, domain="horror", plan="strike")
    return await table.gm.press(board(table), "GM: Run the raid…")


async def reach_conquest(table, *aftermath):
    await table.gm.run("conquest raid", 4, domain="horror", plan="strike")
    await table.gm.run("conquest end", won=False)
    await table.gm.run("conquest aftermath", *aftermath, dice=1)


async def test_the_desk_compels_everyone_at_once_or_one(table, desk):
    gm = table.gm
    await gm.press(await gm.press(desk, "Compel…"), "Hunger")
    compelled = report(table, "Hunger")
    assert table.pinged(compelled) == {table.volt.id, table.brick.id}
    for seat in (table.volt, table.brick):
        await seat.press(compelled, "Refuse (1 stress)")
    await gm.press(await gm.pick(await gm.press(desk, "Compel…"), "Grist"), "Torment")
    sheets = [table.sheet(name) for name in ("Vesper", "Grist")]
    assert [(each["stress"], each["compel"]) for each in sheets] == [(1, None), (1, "torment")]


async def test_the_desk_runs_an_adventurer(table, desk):
    gm, listed = table.gm, await table.gm.press(desk, "Adventurers…")
    with table.rolling(1):
        card = await gm.fill(listed, "New adventurer…", "Aldric")
    await gm.press(card, "Defend", 6)
    assert throw(report(table, "Aldric")).sources == {"Tier": 1}
    for _ in range(2):
        await gm.press(card, "2 slashes")
    assert mentions(report(table, "Aldric"), "falls", 4)
    assert labels(card) == ["Heal a slash"]


async def test_clocks_are_started_on_the_desk_and_ticked_from_the_board(table, desk):
    gm, vesper = table.gm, table.volt
    refused = await gm.fill(await gm.press(desk, "Clocks…"), "New clock…", "Alarm", "40")
    assert mentions(refused, 1, 12)
    await gm.press(
        await gm.fill(await gm.press(desk, "Clocks…"), "New clock…", "Alarm", "6"), "Tick"
    )
    assert line_with(board(table), "Alarm", 1, 6)
    await gm.fill(await gm.press(desk, "Clocks…"), "New ritual…", "Fog", "1")
    card = await vesper.pick(await vesper.press(board(table), "Clocks…"), "Fog")
    for label in ("Tick", "Requirement met"):
        await vesper.press(card, label)
    assert (labels(card), len(on_board(table).clocks), len(on_board(table).marks)) == ([], 1, 1)
    desk = await gm.press(board(table), "GM: Run the raid…")
    await gm.pick(await gm.press(desk, "End a mark…"), "Fog")
    assert on_board(table).marks == []


async def test_the_desk_confronts_any_factions_defense_and_stops_offering_it(table, desk):
    await table.gm.pick(desk, "Gatehouse bridges")
    assert "Gatehouse bridges" not in dict(options(desk))
    await table.gm.press(desk, "They won")
    assert fronts(table)["horde"].defenses == []


async def test_the_planner_can_aim_at_another_faction(table):
    planner = await table.gm.press(board(table), "GM: Horror raid…")
    await table.gm.pick(await table.gm.press(planner, "Hit The Well Sisters"), "Strike", 4)
    assert (on_board(table).raid.domain, on_board(table).raid.target) == ("horror", "corruption")


async def test_the_defense_that_falls_is_picked_on_the_board_or_by_command(table):
    assert "No defense waits" in await table.volt.refused("conquest breach", defense="Gate")
    await reach_conquest(table, 6)
    for domain in ("horror", "corruption"):
        await table.volt.run("conquest roll", 6, domain=domain)
    await table.brick.pick(board(table), "A ball every night")
    await table.volt.run("conquest breach", defense="secret")
    left = [(len(front.defenses), front.secrets) for front in on_board(table).fronts]
    assert (left, on_board(table).breaches) == ([(1, 1), (0, 1), (1, 0)], [])


async def test_incant_begins_a_ritual_and_then_works_on_it(table):
    vesper = table.volt
    await reach_conquest(table, 6)
    rituals = await vesper.press(await vesper.press(board(table), "My move…"), "Incant")
    with table.rolling(6, 1, 1):
        await vesper.fill(rituals, "New, tier 3…", "Long night")
    rituals = await vesper.press(await vesper.press(board(table), "My move…"), "Incant")
    await vesper.pick(rituals, "Long night", 4, 1, 1)
    assert line_with(board(table), "Long night", 3, 8)


async def test_the_atmosphere_is_asked_for_and_heads_a_raid(table):
    form = await table.volt.invoke("conquest atmosphere")
    await table.volt.submit(form, "Rats in armor", "", "")
    await table.brick.fill(board(table), "Atmosphere…", "Rats in armor", "Mirrors lie", "")
    assert mentions(board(table), "Rats in armor", "Mirrors lie")
    await table.gm.run("conquest raid", 4, domain="horror", plan="strike")
    assert event(report(table, "Strike"), Narrated).verdict == "Mirrors lie"


async def test_a_themed_candle_opens_a_discovery_raid(table):
    gm = table.gm
    for name, value in {"theme": "eclipse", "advancement": "discovery", "candle": "6+4+2"}.items():
        await gm.run("campaign rules", name=name, value=value)
    assert line_with(board(table), "Eclipse", 0, 6, 1, 3)
    await gm.run("campaign rules", name="candle", value="6")
    table.dice.free = True
    await reach_conquest(table, 1)
    await gm.press(await gm.run("conquest next"), "Allow anyway")
    await gm.fill(board(table), "GM: Discovery raid…", "Vesper's true name")
    assert (on_board(table).phase, mentions(board(table), "true name")) == ("discovery", True)
    await gm.press(await gm.press(board(table), "GM: Run the raid…"), "They won")
    assert (on_board(table).phase, table.sheet("Grist")["advancements"]) == ("planning", 1)
    assert "No discovery raid" in await gm.refused("conquest discovery", seeking="More")
    assert "Eclipse" in text(board(table))
