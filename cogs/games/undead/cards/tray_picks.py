"""What has been picked on a roll tray. Nothing is stored, since its ids carry all of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from rules.campaigns import characters
from rules.campaigns.whereabouts import EVERYONE
from rules.core.parsing import choose, fingerprint
from rules.core.refusal import Refusal
from rules.games.undead.model import book
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import throws
from rules.games.undead.rolls.twists import Attempt

T = TypeVar("T")

TO_THE_RESCUE = "r"  # in place of a menu's letter: opened from an ally's consequence
NONE = "-"
CRAFTS: dict[book.Kind, book.Action] = {"spell": "invoke", "concoction": "tinker"}
# A posted tray numbers these, so a new one goes at the end.
_KINDS: dict[str, book.Kind] = {
    "action": "action",
    "resist": "resist",
    "death": "resist",
    "knell": "knell",
    "spell": "spell",
    "concoction": "concoction",
    "team": "action",
    "join": "action",
}
_TOGGLES = list(book.TWISTS)
_TAG_LENGTH = 6


def tag(name: str) -> str:
    """Short enough that an id has room for two beside the rest."""
    return fingerprint(name)[:_TAG_LENGTH]


def tagged(wanted: str, names: Iterable[str], what: str) -> str:
    if (found := next((name for name in names if tag(name) == wanted), None)) is None:
        raise Refusal(f"That {what} is gone. Start again from the board or /character show.")
    return found


@dataclass(frozen=True)
class Tray:
    character_id: str
    kind: str = "action"
    action: book.Action | None = None
    position: book.Position | None = None
    effect: book.Effect = "default"
    tier: int | None = None  # counts only for a spell or a concoction
    body: int = 0  # the character, then each of their packs
    toggles: int = 0  # a bit for each twist
    bonus: int = 0
    other: str = ""  # the tag of their helper, or of whom they resist for
    task: str = ""  # the tag of a clock, or the id of the roll that they join

    def packed(self) -> str:
        places = [
            _place(self.kind, list(_KINDS)),
            _place(self.action, book.ACTIONS),
            _place(self.position, book.POSITIONS),
            _place(self.effect, book.EFFECTS),
            NONE if self.tier is None else str(self.tier),
            str(self.body),
        ]
        extras = [str(self.bonus or ""), self.other, self.task]
        parts = [self.character_id, "".join(places), f"{self.toggles:x}", *extras]
        return ",".join(parts).rstrip(",")

    @classmethod
    def read(cls, packed: str) -> Self:
        character_id, places, toggles, bonus, other, task = f"{packed},,,".split(",")[:6]
        kind, action, position, effect, tier, body = list(places)
        return cls(
            character_id,
            _at(kind, list(_KINDS)) or "action",
            _at(action, book.ACTIONS),
            _at(position, book.POSITIONS),
            _at(effect, book.EFFECTS) or "default",
            None if tier == NONE else int(tier),
            int(body),
            int(toggles, 16),
            int(bonus or 0),
            other,
            task,
        )

    @property
    def resists(self) -> bool:
        return _KINDS[self.kind] == "resist"

    @property
    def acts(self) -> bool:
        """Whether it has a position and an effect of its own."""
        return self.kind in ("action", *CRAFTS)

    def but(self, part: str, picked: Sequence[str]) -> Self:
        value = next(iter(picked), "")
        match part:
            case "a":
                return self._rolling(*value.split())
            case "p":
                return replace(self, position=choose(value, book.POSITIONS, "position"))
            case "e":
                return replace(self, effect=choose(value, book.EFFECTS, "effect"))
            case "t":
                return replace(self, toggles=sum(1 << _TOGGLES.index(name) for name in picked))
            case "h" | "f":
                return replace(self, other=value.strip(NONE))
            case "c":
                return replace(self, task=value.strip(NONE))
            case "b":
                return replace(self, bonus=int(value))
            case "w":
                return self.by(int(value))
        return self

    def by(self, body: int) -> Self:
        """What one body can cast or brew, the next may not."""
        plain = replace(self, kind="action", action=None) if self.kind in CRAFTS else self
        return replace(plain, body=body)

    def _rolling(self, name: str, tier: str = "") -> Self:
        if tier:
            kind = choose(name, list(CRAFTS), "craft")
            return replace(self, kind=kind, action=CRAFTS[kind], tier=int(tier))
        action = choose(name, book.ACTIONS, "action")
        return replace(self, kind="action" if self.acts else self.kind, action=action)

    def attempt(self, play: UndeadPlay, who: Awakened) -> Attempt:
        if self.body > len(who.sheet.packs):
            raise Refusal("That pack is gone. Start again with /undead roll.")
        names = [EVERYONE, *(each.name for each in characters.everyone(play))]
        other = tagged(self.other, names, "character") if self.other else None
        clocks = (each.name for each in play.state.clocks.values())
        plain = Attempt(
            self.action or book.ACTIONS[0],
            _KINDS[self.kind],
            self.position,
            self.effect,
            pack=who.sheet.packs[self.body - 1].name if self.body else None,
            bonus=self.bonus,
            tier=self.tier if self.tier and self.kind in CRAFTS else 1,
            helper=None if self.resists else other,
            clock=tagged(self.task, clocks, "clock") if self.task and self.kind != "join" else None,
            against_death=self.kind == "death",
            ally=other if self.resists else None,
        )
        offered = throws.toggles(play, who, plain)
        return replace(plain, using=[n for n in offered if self.toggles >> _TOGGLES.index(n) & 1])


def _place(value: T | None, values: Sequence[T]) -> str:
    return NONE if value is None else str(values.index(value))


def _at(place: str, values: Sequence[T]) -> T | None:
    return None if place == NONE else values[int(place)]
