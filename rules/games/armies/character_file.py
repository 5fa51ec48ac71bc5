"""What a survivor's file needs beyond the sheet: in a GM's copy, wounds and infection."""

from typing import Any

from rules.core.json_input import checking
from rules.core.model import Model
from rules.games.armies.combat import wounds
from rules.games.armies.model.state import ArmiesPlay, Illness, Infection, Size, Survivor


class Hidden(Model):
    damage: Size = 0
    illness: Illness | None = None


def secrets(play: ArmiesPlay, survivor: Survivor) -> dict[str, Any]:
    infection = play.state.infections.get(survivor.id)
    return {
        "damage": play.state.wounds.get(survivor.id, 0),
        "illness": infection and infection.model_dump(mode="json", exclude={"channel_id"}),
    }


def unpack(
    play: ArmiesPlay, survivor: Survivor, _written: dict[str, Any], hidden: dict[str, Any] | None
) -> None:
    """A player's copy has only a word for its wounds, and gets the least that fits the word."""
    sheet = survivor.sheet
    fitting = (n for n in range(sheet.body) if wounds.condition(sheet.body, n) == sheet.condition)
    with checking("secrets"):
        known = Hidden.model_validate(
            hidden or {"damage": next(fitting, 0 if sheet.alive else sheet.body)}
        )
    if known.damage:
        play.state.wounds[survivor.id] = known.damage
    if known.illness:
        infection = Infection(**dict(known.illness), channel_id=play.channel_id)
        play.state.infections[survivor.id] = infection
