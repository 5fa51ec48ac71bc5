"""No card offers what is certain to be refused, and nobody is left without a button."""

from random import Random

import pytest
from simcord.components import walk_components

from bot.interactions import responder
from rules.games.undead.model.book import RULINGS
from rules.games.undead.model.reports import Narrated
from rules.games.undead.model.sheet import LEARNABLE
from tests.support.games.undead import board, on_board, report
from tests.support.meaning import events, mentions
from tests.support.table import controls, labels, text

# What a form needs, by a word of its question. Any other is given a new name.
ANSWERS = {
    "actions": "smash, scan",
    "segments": "4",
    "Its tier": "1",
    "feature": "gear",
    "upgrade": "",
}


@pytest.fixture
def refusals(monkeypatch):
    seen, draw = [], responder.refusal_card
    monkeypatch.setattr(responder, "refusal_card", lambda no: (seen.append(str(no)), draw(no))[1])
    return seen


def answers(form, rng):
    for row in form["components"]:
        [box] = (each for each in walk_components([row]) if "custom_id" in each)
        known = (answer for word, answer in ANSWERS.items() if word in row["label"])
        if "replaces" in row["label"]:
            yield box.get("placeholder") or ""
        else:
            yield next(known, f"{rng.getrandbits(64):x}")


async def wander(seat, card, rng, *, mine):
    """Press something, and go on through the private cards that it brings."""
    for depth in range(8):
        open_to_them = [each for each in controls(card) if depth or mine(each.get("label", ""))]
        if not (choices := [each for each in open_to_them if each.get("label") != "Why?"]):
            return
        control = next(
            (c for c in choices if c.get("label") == "Roll" and rng.random() < 0.6), None
        )
        control = control or rng.choice(choices[:1] * 2 * bool(depth) + choices)
        if "options" in control:
            if not (unpicked := [each for each in control["options"] if not each.get("default")]):
                continue
            values = [rng.choice(unpicked)["value"]]
            result = await seat.member.select(card, values, custom_id=control["custom_id"])
        else:
            result = await seat.member.click(card, custom_id=control["custom_id"])
        before = card
        card = await seat.submit(result, *answers(result.modal, rng)) if result.modal else None
        card = card or seat.table.answer_to(result)
        acted = control["custom_id"].split(":")[1] in ("undead.do", "conquest.do", "undead.throw")
        if not (card and card.ephemeral) or (card.id == before.id and (acted or result.modal)):
            return


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_a_fresh_card_offers_goes_through(table, refusals, seed):
    rng, hive = Random(seed), table.seat("hive")
    table.dice.free = True
    table.dice.seed(seed)
    form = await hive.invoke("character create", paper=True)
    await hive.submit(form, "Mould", "Hivemind, fungal, Venom", "scan, smash, trick", "", "")
    players = [table.volt, table.brick, hive]
    for seat in players:
        await seat.run("character set", name="abilities", value=", ".join(rng.sample(LEARNABLE, 9)))
        await seat.run("character set", name="picks", value="2")
    for _ in range(60):
        seat = rng.choice([table.gm, *players])
        if seat is table.gm:
            await wander(seat, board(table), rng, mine=lambda label: label.startswith("GM:"))
        elif rng.random() < 0.5:
            await wander(seat, board(table), rng, mine=lambda label: not label.startswith("GM:"))
        else:
            sheet = await seat.run("character show")
            assert labels(sheet)
            await wander(seat, sheet, rng, mine=lambda _label: True)
        assert refusals == []
    told = [each for message in table.public() for each in events(message, Narrated)]
    assert {key for each in told for key in each.why} <= RULINGS.keys()


async def test_a_button_that_is_not_for_them_offers_those_that_are(table):
    await table.gm.run("conquest raid", 4, domain="horror", plan="strike")
    await table.brick.run("undead harm", kind="destroyed")
    for label in ("Roll…", "Resist…", "Use…", "Harm…"):
        card = await table.brick.press(board(table), label)
        assert mentions(card, "Grist", "destroyed")
        assert labels(card) == ["Death knell…", "Rise as a zombie…"]


async def test_the_board_offers_each_step_only_once_it_can_be_taken(table):
    gm = table.gm
    await gm.run("conquest raid", 4, domain="horror", plan="strike")
    await gm.run("conquest end", won=False)
    await gm.press(board(table), "GM: Aftermath 1d", 6)
    for domain, dice in {"Horde": [6, 1], "Horror": [6], "Corruption": [6]}.items():
        assert "GM: End the phase" not in labels(board(table))
        await gm.press(board(table), f"Roll {domain}", *dice)
    await gm.press(board(table), "GM: End the phase")
    await gm.run("conquest raid", 4, domain="horror", plan="strike")
    await gm.run("conquest end", won=True)
    assert on_board(table).powers
    assert "GM: Aftermath 1d" not in labels(board(table))


async def test_foul_harvest_is_offered_as_the_blow_falls(table):
    vesper = table.volt
    for name, value in {"abilities": "Foul Harvest", "picks": "1"}.items():
        await vesper.run("character set", name=name, value=value)
    await vesper.run("undead minions", name="Rats")
    falling = await vesper.run("undead harm", kind="destroyed")
    await vesper.pick(await vesper.press(falling, "Foul Harvest…"), "Destroyed")
    sheet = table.sheet("Vesper")
    assert (sheet["fate"], sheet["essence"]) == ("awake", 2)
    assert "Rats: Roll…" in labels(report(table, "Foul Harvest"))


async def test_a_summoner_with_the_fallen_legion_can_raise_a_pack_or_improve_either(table):
    seat = table.seat("knight")
    form = await seat.invoke("character create", paper=True)
    actions = "command, scan, invoke, finesse, smash"
    await seat.submit(form, "Aldous", "Revenant, rotten, Fallen Legion", actions, "", "")
    await seat.run("character set", name="picks", value="3")

    async def minions():
        return await seat.press(await seat.run("character show"), "Minions…")

    await seat.fill(await minions(), "Raise a pack…", "Hounds", "scan")
    await seat.pick(await seat.press(await minions(), "Fallen Legion…"), "Equipped")
    await seat.press(await seat.press(await minions(), "Hounds…"), "Give morale")
    legion, hounds = table.sheet("Aldous")["packs"]
    assert (legion["upgrades"][-1], hounds["morale"]) == ("equipped", True)
    assert "Raise a pack…" not in labels(await minions())


async def test_a_scattered_hivemind_spawns_a_host_from_its_card(table):
    seat = table.seat("hive")
    form = await seat.invoke("character create", paper=True)
    await seat.submit(form, "Mould", "Hivemind, fungal, Venom", "scan, smash, trick", "", "")
    hosts = await seat.press(await seat.run("undead harm", kind="destroyed"), "Hosts…")
    assert "Rampage" not in text(hosts)
    await seat.fill(hosts, "Spawn…", "Baker", "finesse", "")
    assert [host["name"] for host in table.sheet("Mould")["packs"]] == ["Baker"]


async def test_a_host_that_falls_resisting_death_offers_its_spores_once(table):
    seat = table.seat("hive")
    form = await seat.invoke("character create", paper=True)
    await seat.submit(form, "Mould", "Hivemind, fungal, Spore Bearer", "scan, smash, trick", "", "")
    fallen = await seat.run("undead resist", 1, action="smash", death=True)
    assert labels(fallen).count("Fill in the mark…") == 1
