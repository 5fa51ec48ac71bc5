"""The supplies that a flight costs, which the GMs place a dot at a time."""

from rules.core.events import Event, Secret
from rules.core.refusal import Refusal
from rules.core.stock import EMPTY, Track
from rules.games.armies.model.state import MAX_GROUPS, ArmiesPlay
from rules.supplies import scarcity


class Toll(Secret, kind="armies.Toll", record="none"):
    ALWAYS_SENT = True

    flight_id: str
    dots: int  # below 0 when a passion has saved some that were already placed
    levels: dict[Track, int]


def charge(play: ArmiesPlay, flight_id: str, dots: int) -> list[Event]:
    if not (play.state.supplies and dots):
        return []
    _set(play, flight_id, play.state.tolls.get(flight_id, 0) + dots)
    return [shown(play, flight_id, quiet=False)]


def place(play: ArmiesPlay, flight_id: str, track: Track) -> list[Event]:
    owed = _owed(play, flight_id)
    dot = 1 if owed > 0 else -1
    if not 0 <= _levels(play)[track] + dot <= EMPTY:
        raise Refusal(f"The {track} track can't move any further. Pick another.")
    _set(play, flight_id, owed - dot)
    crises = (e for e in scarcity.move(play, track, dot) if isinstance(e, scarcity.Crisis))
    return [shown(play, flight_id), *crises]


def waive(play: ArmiesPlay, flight_id: str) -> list[Event]:
    _owed(play, flight_id)
    _set(play, flight_id, 0)
    return [shown(play, flight_id)]


def shown(play: ArmiesPlay, flight_id: str, *, quiet: bool = True) -> Toll:
    return Toll(
        subject=f"state/tolls/{flight_id}",
        quiet=quiet,
        pinned=not quiet,
        flight_id=flight_id,
        dots=play.state.tolls.get(flight_id, 0),
        levels=_levels(play),
    )


def _owed(play: ArmiesPlay, flight_id: str) -> int:
    if not (owed := play.state.tolls.get(flight_id)):
        raise Refusal("Those dots are all placed. /supplies change moves a track.")
    return owed


def _set(play: ArmiesPlay, flight_id: str, dots: int) -> None:
    others = [each for each in play.state.tolls.items() if each[0] != flight_id]
    play.state.tolls = dict([*others, (flight_id, dots)][-MAX_GROUPS:] if dots else others)


def _levels(play: ArmiesPlay) -> dict[Track, int]:
    stocks = scarcity.stocktake(play).stocks if play.state.supplies else {}
    return {track: stock.level for track, stock in stocks.items()}
