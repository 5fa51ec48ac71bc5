"""A GM's word over the bot's: physical dice, and refusals waved through."""

import re
from collections import deque
from collections.abc import Sequence
from random import Random

from rules.core.events import Audience, Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

_FACES = re.compile(r"[0-9]{1,7}(?:[\s,;+]+[0-9]{1,7})*")


class Overridden(Event, kind="Overridden"):
    physical_dice: bool
    overruled: bool


class PhysicalDice(Random):
    """The faces that a GM typed, in order. The bot throws any more that the rule needs."""

    def __init__(self, typed: str, rng: Random) -> None:
        super().__init__()
        if not _FACES.fullmatch(typed.strip(" ,;")):
            raise Refusal(f"I can't read “{typed}” as dice. Give their faces in order, like 7 4 2.")
        self.faces = deque(map(int, re.findall("[0-9]+", typed)))
        self._rng = rng

    def randint(self, a: int, b: int) -> int:
        if not self.faces:
            return self._rng.randint(a, b)
        face = self.faces.popleft()
        if face == 0 and b == 10:  # as most d10s print it
            return 10
        if not a <= face <= b:
            raise Refusal(f"A d{b} can't show {face}. Give the faces in the order they are rolled.")
        return face

    def check_all_used(self) -> None:
        if self.faces:
            left = " ".join(map(str, self.faces))
            raise Refusal(f"The roll ended with dice to spare: {left}. Leave those out.")


def disclose(play: AnyPlay, events: Sequence[Event], *, physical_dice: bool) -> list[Event]:
    """Mark an override on the table's card. One behind a secret stays secret."""
    physical_dice = physical_dice and bool(play.dice.thrown)
    seen = next((event for event in events if event.audience is Audience.TABLE), None)
    if seen is None or not (physical_dice or play.overruled):
        return [*events]
    mark = Overridden(
        channel_id=seen.channel_id, physical_dice=physical_dice, overruled=bool(play.overruled)
    )
    return [*events, mark]
