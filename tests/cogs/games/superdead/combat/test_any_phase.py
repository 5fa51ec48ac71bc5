"""Restart and undo at every point of a fight that passes through every phase."""

import json

from tests.support.table import labels, text

MISS = [1, 1, 1]
STEPS = [
    ("volt", "board", "Hold", [], "Round 1, movement"),
    ("gm", "board", "GM: Next", [], "Round 1, melee"),
    ("brick", "board", "One exchange at a time", [], "Round 1, melee"),
    ("gm", "board", "GM: Resolve", MISS, "exchange 2 of 3"),
    ("gm", "board", "GM: Resolve", MISS, "exchange 3 of 3"),
    ("gm", "board", "GM: Resolve", MISS, "Waiting for Brick"),
    ("brick", "results", "Dodge", [1], "Round 1, shooting"),
    ("gm", "board", "GM: Resolve", [*MISS, 6, 6, 6, 5, 5], "Waiting for Volt"),
    ("volt", "results", "Volt: Take it: 2 wounds, hurt", [], "Round 1, Super Phase"),
    ("brick", "board", "Pass", [], "Round 1, Super Phase"),
    ("gm", "board", "GM: Resolve", [*MISS, 6, 6, 6], "Waiting for Volt"),
    ("gm", "board", "GM: Go on", [], "Round 2, movement"),
]


def stored(table):
    rows = table.sql("SELECT state FROM campaign") + table.sql("SELECT sheet FROM character")
    return [json.loads(row) for (row,) in rows]


async def test_every_step_survives_a_restart_and_can_be_undone(table):
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await table.gm.run("combat start", foes="Vibora, zombie")
    for who, name, value in [
        ("Volt", "range", "near"),
        ("Vibora", "range", "close"),
        ("Vibora", "target", "Volt"),
    ]:
        await table.gm.run("combat set", who=who, name=name, value=value)
    await table.volt.press(await table.volt.press(table.board, "More…"), "Call a Super Phase")

    for seat, card, label, dice, then in STEPS:
        before = stored(table), text(table.board), labels(table.board)
        await getattr(table, seat).press(getattr(table, card), label, *dice)
        await table.gm.undo()
        assert (stored(table), text(table.board), labels(table.board)) == before, label
        await table.restart(minutes=30)
        await getattr(table, seat).press(getattr(table, card), label, *dice)
        assert then in text(table.board), label
