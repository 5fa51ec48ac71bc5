"""What a survivor's file needs beyond the sheet: in a GM's copy, any bite."""

from typing import Any

from rules.core.json_input import checking
from rules.games.squad.model.state import Illness, Infection, SquadPlay, Survivor


def secrets(play: SquadPlay, survivor: Survivor) -> dict[str, Any] | None:
    infection = play.state.victims.get(survivor.id)
    return infection.model_dump(mode="json", exclude={"channel_id"}) if infection else None


def unpack(
    play: SquadPlay, survivor: Survivor, _written: dict[str, Any], hidden: dict[str, Any] | None
) -> None:
    if hidden is None:
        return
    with checking("secrets"):
        illness = Illness.model_validate(hidden)
    play.state.victims[survivor.id] = Infection(**dict(illness), channel_id=play.channel_id)
