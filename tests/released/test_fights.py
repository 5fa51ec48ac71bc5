"""A fight that a release left under way is played to its end, from the board that it posted."""

import json

from rules.games.armies.combat.fights import FightEnded
from rules.games.superdead.model.ranges import band_at
from tests.support.meaning import card_of
from tests.support.record import export
from tests.support.releases import RELEASES, each_of, holding
from tests.support.table import labels, text

_GO_ON = ["GM: Zombies' turn", "GM: Foes attack", "GM: Next round"]


def state(table):
    [(stored,)] = table.sql("SELECT state FROM campaign WHERE channel_id = ?", table.channel.id)
    return json.loads(stored)


async def fight_it_out(table, fights):
    """Whoever is up attacks, and every blow is taken."""
    for _ in range(100):
        if not state(table)[fights]:
            return
        await table.wait(seconds=10)  # past the rate limits
        board = table.board
        if blows := [each for each in table.public() if "Take it" in labels(each)]:
            await table.gm.press(blows[0], "Take it")
        elif "Attack" in labels(board):
            bo_is_up = "Bo" in board.embeds[0].title
            await (table.brick if bo_is_up else table.volt).press(board, "Attack")
        else:
            await table.gm.press(board, next(each for each in _GO_ON if each in labels(board)))
    raise AssertionError(text(table.board))


@each_of(RELEASES[:2])
async def test_a_fight_in_range_bands_plays_on_in_feet(old, release):
    old.sit_in("superdead")
    [was] = json.loads((release / "superdead.campaign.json").read_bytes())["state"][
        "fights"
    ].values()
    [now] = json.loads((await export(old.gm))[1])["state"]["fights"].values()
    for key, foe in was["foes"].items():
        converted = now["foes"][key]
        assert {band_at(abs(converted["at"] - e["at"])) for e in now["heroes"].values()} == {
            foe["ranges"].get(hero, foe["band"]) for hero in was["heroes"]
        }
        assert (converted["npc"] or {"wounds": 0})["wounds"] == foe["wounds"]
    old.dice.free = True
    for _ in range(4):
        await old.gm.run("combat resolve")
    [later] = json.loads((await export(old.gm))[1])["state"]["fights"].values()
    assert later["round"] > was["round"]


async def test_a_squad_fights_to_the_end(old):
    old.sit_in("squad")
    await old.brick.press(old.board, "Attack", 8, 10)
    [battle] = state(old)["battles"].values()
    assert battle["round"] == 2
    assert [each["hp"] for each in battle["zombies"].values() if each["hp"]] == [4]
    await fight_it_out(old, "battles")
    assert old.latest("The fight is over")


async def test_survivors_fight_to_the_end(old):
    old.sit_in("armies")
    await old.gm.press(holding(old, "GM: Stop clock"), "GM: Stop clock")
    await old.volt.press(old.board, "Attack", 40)
    [fight] = state(old)["fights"].values()
    assert any(each["damage"] for each in fight["foes"].values())
    await fight_it_out(old, "fights")
    assert card_of(old, FightEnded)


async def test_a_raid_is_played_to_its_end(old):
    old.sit_in("undead")
    board = holding(old, "GM: Run the raid…")
    tray = await old.brick.pick(await old.brick.press(board, "Roll…"), "Smash")
    await old.brick.press(tray, "Roll", 6, 1, 1)
    assert old.latest("Grist, Smash")
    await old.gm.press(await old.gm.press(board, "GM: Run the raid…"), "They won")
    await old.volt.pick(holding(old, "GM: Aftermath 2d"), "Spawning Pit")
    await old.gm.press(holding(old, "GM: Aftermath 2d"), "GM: Aftermath 2d", 6, 1)
    assert state(old)["conquest"]["raid"] is None
    assert holding(old, "My move…")
