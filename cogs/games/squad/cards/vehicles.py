"""The cards for vehicles."""

from bot.ui.cards import Card, Tone
from bot.ui.markdown import clip, dotted, escape
from rules.games.squad.model.state import SquadPlay, Vehicle
from rules.games.squad.world import vehicles

_RIDERS = 300


def parked(event: vehicles.Parked) -> Card:
    vehicle = event.vehicle
    if event.removed:
        return Card(title=f"{escape(vehicle.name)} is gone", tone=Tone.SPENT)
    sizes = dotted(
        f"Top speed {vehicle.top} mph" if vehicle.top else None,
        f"cruising at {vehicle.cruise} mph" if vehicle.cruise else None,
        f"{vehicle.weight:,} lb" if vehicle.weight else None,
    )
    aboard = escape(clip(", ".join(event.aboard), _RIDERS)) or "nobody"
    lacking = not (vehicle.handling and vehicle.protection)
    return Card(
        title=escape(vehicle.name) + (" is wrecked" if vehicle.wrecked else ""),
        lines=[_dice(vehicle), *filter(None, [sizes]), f"Aboard: {aboard}"],
        status="A GM sets the missing dice with `/squad vehicle`." if lacking else "",
        tone=Tone.BAD if vehicle.wrecked else Tone.PLAIN,
        why=["vehicle"],
    )


def garage(play: SquadPlay) -> Card:
    lines = [
        dotted(f"**{escape(each.name)}**", _dice(each), f"{len(each.aboard)} aboard")
        for each in play.state.vehicles.values()
    ]
    return Card(title="Vehicles", lines=lines or ["None yet. A GM adds one with the name option."])


def _dice(vehicle: Vehicle) -> str:
    dice = {"Handling": vehicle.handling, "Protection": vehicle.protection}
    return dotted(
        *(f"{name} **d{die}**" if die else f"{name} not set" for name, die in dice.items()),
        f"damage {vehicle.damage} of {2 * vehicle.protection}" if vehicle.protection else None,
    )
