"""A phase's report: its events, kept with the fight so that one card can grow as it goes on."""

from collections.abc import Iterable
from typing import Any

from rules.core.events import Audience, Event, event_kinds
from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.combat.battlefield.events import Tried
from rules.games.superdead.harm.death import Dying
from rules.games.superdead.model.fight import Fight, Fighter
from rules.games.superdead.model.state import SuperPlay

_KEPT = 2000  # more than the largest fight makes in a round
_PHASES = {"super": "Super Phase", "over": "aftermath"}


def title(fight: Fight) -> str:
    if fight.phase == "showdown":
        return "Showdown"
    return f"Round {fight.round}, {_PHASES.get(fight.phase, fight.phase)}"


def note(fight: Fight, events: Iterable[Event]) -> list[Event]:
    """Takes the table's events onto the card, and returns those that need messages of their own."""
    others = []
    for event in events:
        if event.audience is not Audience.TABLE or event.alert or isinstance(event, Dying):
            others.append(event)
        else:
            _open(fight)
            append(fight, [event])
    return others


def append(fight: Fight, events: Iterable[Event]) -> None:
    """To the latest card, even if its phase is over."""
    _extend(fight.report, events)


def forget(fight: Fight, *kinds: type[Event]) -> None:
    names = {kind.KIND for kind in kinds}
    _open(fight)
    fight.report = [entry for entry in fight.report if entry["kind"] not in names]


def tell(play: SuperPlay, fight: Fight, fighter: Fighter, tried: Tried) -> None:
    if positions.is_screened(play, fighter):
        note_secretly(fight, [tried])
        tried = tried.model_copy(update={"saves": []})
    note(fight, [tried])


def widen(fight: Fight) -> None:
    """By post, one card tells of several phases."""
    _open(fight)
    fight.report_title = f"Round {fight.round}"


def note_secretly(fight: Fight, events: Iterable[Event]) -> None:
    _open(fight)
    append_secretly(fight, events)


def append_secretly(fight: Fight, events: Iterable[Event]) -> None:
    """Without opening a card for this phase, which the table would notice."""
    _extend(fight.gm_report, events)


def read(stored: Iterable[dict[str, Any]]) -> list[Event]:
    kinds = event_kinds("superdead")
    return [kinds[entry["kind"]].model_validate(entry["event"]) for entry in stored]


def _open(fight: Fight) -> None:
    if fight.report_serial != fight.serial:
        fight.report_serial, fight.report_title = fight.serial, title(fight)
        fight.report, fight.gm_report = [], []


def _extend(report: list[dict[str, Any]], events: Iterable[Event]) -> None:
    """In place, since an assignment would check the whole report again."""
    report.extend(map(_stored, events))
    del report[:-_KEPT]


def _stored(event: Event) -> dict[str, Any]:
    return {
        "kind": event.KIND,
        "event": event.model_dump(mode="json", exclude_defaults=True),
    }
