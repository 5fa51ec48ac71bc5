"""Pressing everything that a card offers, to find what nobody can use."""

from tests.support.meaning import showing
from tests.support.table import controls

_READ_ONLY = ("Why?", "GM: View")


async def dead_ends(table, *kinds):
    """The controls on the newest card of each kind that refuse all whom they are for."""
    table.dice.free = True
    count = len(_offers(table, kinds))
    assert count
    found = []
    for place in range(count):
        card, control, option = _offers(table, kinds)[place]
        for seat in [table.gm] if _label(control).startswith("GM") else [table.volt, table.brick]:
            if await _works(table, seat, card, control, option):
                break
        else:
            found.append((_label(control), option and option["label"]))
    return found


def _offers(table, kinds):
    live = [each for each in table.public() if controls(each)]
    return [
        (card, control, option)
        for card in (showing(live, kind)[-1] for kind in kinds)
        for control in controls(card)
        for option in control.get("options", [None])
        if _label(control) not in _READ_ONLY
    ]


def _label(control):
    return control.get("label") or control["placeholder"]


async def _works(table, seat, card, control, option):
    """It acts, and is undone, or else it leads a player to a form or a picker."""
    before, key = table.journal_length(), control["custom_id"]
    if option:
        result = await seat.member.select(card, [option["value"]], custom_id=key)
    else:
        result = await seat.member.click(card, custom_id=key)
    if table.journal_length() > before:
        await table.gm.undo()
        return True
    return bool(result.modal or (seat is not table.gm and not option and controls(result.response)))
