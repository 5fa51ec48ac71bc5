"""Restart and undo at every point of a fight that passes through every phase."""

import json

from tests.cogs.games.superdead.shown import board, results, stage
from tests.support.table import labels, text

MISS = [1, 1, 1]
STEPS = [
    ("volt", "Hold", [], (1, "movement")),
    ("gm", "GM: Next", [], (1, "melee")),
    ("brick", "One exchange at a time", [], (1, "melee")),
    ("gm", "GM: Resolve", MISS, (1, "melee", 2)),
    ("gm", "GM: Resolve", MISS, (1, "melee", 3)),
    ("gm", "GM: Resolve", MISS, (1, "melee", "Brick")),
    ("brick", "Dodge", [1], (1, "shooting")),
    ("volt", "Attack", [], (1, "shooting")),
    ("gm", "GM: Resolve", [*MISS, 6, 6, 6, 5, 5], (1, "shooting", "Volt")),
    ("volt", "Volt: Take it: 2 wounds, hurt", [], (1, "super")),
    ("brick", "Pass", [], (1, "super")),
    ("gm", "GM: Resolve", [*MISS, 6, 6, 6], (1, "super", "Volt")),
    ("gm", "GM: Go on", [], (2, "movement")),
]


def stored(table):
    rows = table.sql("SELECT state FROM campaign") + table.sql("SELECT sheet FROM character")
    return [json.loads(row) for (row,) in rows]


def progress(table):
    """The round and the phase, then whose decision it waits for, or which exchange is next."""
    shown = board(table)
    if shown.resolving:
        return *stage(table), *shown.waiting_for
    return (*stage(table), shown.exchange + 1) if shown.exchange else stage(table)


def card_with(table, label):
    return table.board if label in labels(table.board) else results(table)


async def test_every_step_survives_a_restart_and_can_be_undone(table):
    await table.gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await table.gm.run("combat start", foes="Vibora, zombie")
    for who, name, value in [
        ("Shamblers", "feet", "60"),
        ("Vibora", "feet", "150"),
        ("Volt", "feet", "160"),
        ("Vibora", "target", "Volt"),
    ]:
        await table.gm.run("combat set", who=who, name=name, value=value)
    await table.volt.press(await table.volt.press(table.board, "More…"), "Call a Super Phase")

    for seat, label, dice, then in STEPS:
        before = stored(table), text(table.board), labels(table.board)
        await getattr(table, seat).press(card_with(table, label), label, *dice)
        await table.gm.undo()
        assert (stored(table), text(table.board), labels(table.board)) == before, label
        await table.restart(minutes=30)
        await getattr(table, seat).press(card_with(table, label), label, *dice)
        assert progress(table) == then, label
