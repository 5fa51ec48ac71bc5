"""The secret records of who is infected. Each has a live card, which only the GMs get."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.core.events import Event
from rules.core.play import AnyPlay

RecordT = TypeVar("RecordT")


@dataclass(frozen=True, kw_only=True)
class Afflictions(Generic[RecordT]):
    """One game's records, kept in its state by a key: the victim's id, or their own."""

    field: str
    urgency: Callable[[Any, str, RecordT], Any]  # sorts the worst first
    diagnosis: Callable[[Any, str], Event]  # a secret with a `closed` field

    def held(self, play: AnyPlay) -> dict[str, RecordT]:
        records: dict[str, RecordT] = getattr(play.state, self.field)
        return records

    def worst_first(self, play: AnyPlay) -> list[str]:
        records = self.held(play)
        return sorted(records, key=lambda key: self.urgency(play, key, records[key]))

    def card(self, play: AnyPlay, key: str, *, quiet: bool = True, silent: bool = False) -> Event:
        event = self.diagnosis(play, key)
        event.subject, event.quiet, event.silent = f"state/{self.field}/{key}", quiet, silent
        return event

    def cards(self, play: AnyPlay) -> dict[str, Event]:
        return {key: self.card(play, key) for key in self.worst_first(play)}

    def status(self, play: AnyPlay, key: str) -> list[Event]:
        return [self.card(play, key)] if key in self.held(play) else []

    def close(self, play: AnyPlay, key: str, how: str) -> Event:
        """The sheet keeps its mark, or the table would learn something."""
        last = self.card(play, key).model_copy(update={"closed": how})
        del self.held(play)[key]
        return last
