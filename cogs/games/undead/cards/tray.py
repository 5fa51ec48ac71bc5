"""The roll tray: a private card of menus. It stores nothing, since its ids carry every pick."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from bot.ui.cards import MAX_OPTIONS, Button, Card, Menu, Option, Rows
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions
from cogs.games.undead.cards.pickers import USES_OF_ACTIONS, emerge
from cogs.kit.boards import reusable_button
from rules.campaigns import characters
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.undead.model import book
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import rolls
from rules.games.undead.rolls.twists import Attempt

T = TypeVar("T")

_KINDS: dict[str, book.Kind] = {
    "action": "action",
    "resist": "resist",
    "death": "resist",
    "knell": "knell",
}
_TITLES = {
    "action": "acts",
    "resist": "resists",
    "death": "resists death",
    "knell": "acts once more",
}
_TOGGLES = list(book.TWISTS)
_POSITIONS = {
    "dominant": "Little can go wrong",
    "dire": "Consequences are worse",
    "deadly": "Anything short of a success destroys you",
}


@dataclass(frozen=True)
class Tray:
    character_id: str
    kind: str = "action"
    action: book.Action | None = None
    position: book.Position | None = None
    effect: book.Effect = "default"
    barred: book.Action | None = None  # it caused what is being resisted
    body: int = 0  # the character, then each of their packs
    toggles: int = 0  # a bit for each twist

    def packed(self) -> str:
        places = [
            _place(self.kind, list(_KINDS)),
            _place(self.action, book.ACTIONS),
            _place(self.position, book.POSITIONS),
            _place(self.effect, book.EFFECTS),
            _place(self.barred, book.ACTIONS),
        ]
        return f"{self.character_id},{''.join(places)}{self.body},{self.toggles:x}"

    @classmethod
    def read(cls, packed: str) -> Self:
        character_id, places, toggles = packed.split(",")
        kind, action, position, effect, barred, body = list(places)
        return cls(
            character_id,
            _at(kind, list(_KINDS)) or "action",
            _at(action, book.ACTIONS),
            _at(position, book.POSITIONS),
            _at(effect, book.EFFECTS) or "default",
            _at(barred, book.ACTIONS),
            int(body),
            int(toggles, 16),
        )

    def but(self, part: str, picked: Sequence[str]) -> Self:
        match part:
            case "a":
                return replace(self, action=choose(picked[0], book.ACTIONS, "action"))
            case "p":
                return replace(self, position=choose(picked[0], book.POSITIONS, "position"))
            case "e":
                return replace(self, effect=choose(picked[0], book.EFFECTS, "effect"))
            case "t":
                return replace(self, toggles=sum(1 << _TOGGLES.index(name) for name in picked))
        return self

    def limited(self, who: Awakened) -> Self:
        """A sheet's Resist button answers the last bad roll, as that roll's own button does."""
        stumble = who.sheet.stumble
        if not (stumble and self.kind == "resist" and self.barred is None):
            return self
        body = next((n for n, p in enumerate(who.sheet.packs, 1) if p.name == stumble.host), 0)
        kind = "death" if stumble.deadly else "resist"
        return replace(self, kind=kind, barred=stumble.action, body=body)

    def attempt(self, play: UndeadPlay, who: Awakened) -> Attempt:
        if self.body > len(who.sheet.packs):
            raise Refusal("That pack is gone. Start again with /undead roll.")
        plain = Attempt(
            self.action or book.ACTIONS[0],
            _KINDS[self.kind],
            self.position,
            self.effect,
            pack=who.sheet.packs[self.body - 1].name if self.body else None,
            against_death=self.kind == "death",
        )
        offered = rolls.toggles(play, who, plain)
        return replace(plain, using=[n for n in offered if self.toggles >> _TOGGLES.index(n) & 1])


def tray_card(play: UndeadPlay, tray: Tray) -> Card:
    who = characters.acting_id(play, tray.character_id)
    if tray.kind == "action" and who.sheet.zombie and not who.sheet.zombie.best:
        return emerge(play, who)
    tray = tray.limited(who)
    sheet, attempt = who.sheet, tray.attempt(play, who)

    def menu(part: str, placeholder: str, options: list[Option], most: int = 1) -> Menu:
        picks = (int(part != "t"), most)
        args = f"{part};{tray.packed()}"
        return Menu(
            placeholder=placeholder,
            action=actions.TRAY,
            args=args,
            options=options,
            picks=picks,
            prompt="",
        )

    def scale(values: Sequence[str], noun: str, chosen: str | None) -> list[Option]:
        return [
            Option(
                label=f"{v.title()} {noun}", value=v, note=_POSITIONS.get(v, ""), chosen=v == chosen
            )
            for v in values
        ]

    on_offer = [
        Option(
            label=f"{action.title()} {rolls.rating(who, replace(attempt, action=action))}d",
            value=action,
            note=dotted(
                USES_OF_ACTIONS[action],
                "shocked: -1d" if book.ATTRIBUTE_OF[action] in sheet.shock else None,
            ),
            chosen=action == tray.action,
        )
        for action in book.ACTIONS
        if action != tray.barred
    ]
    toggles = [
        Option(label=name, value=name, note=_note(book.TWISTS[name]), chosen=name in attempt.using)
        for name in rolls.toggles(play, who, attempt)[:MAX_OPTIONS]
    ]
    rows: Rows = [menu("a", "Which action?", on_offer)]
    if tray.kind == "action" and not sheet.zombie:
        rows.append(menu("p", "Default position", scale(book.POSITIONS, "position", tray.position)))
        rows.append(menu("e", "Default effect", scale(book.EFFECTS, "effect", tray.effect)))
    rows += (
        [menu("t", "Essence, a bargain, abilities…", toggles, len(toggles))]
        if toggles and tray.action
        else []
    )
    last = _last_row(who, tray)
    name, stakes = attempt.pack or who.name, f"Stress {sheet.stress}/6 · Essence {sheet.essence}"
    if sheet.zombie and tray.kind == "action":
        name, stakes = f"{who.name}'s zombie", "A failure destroys it."
    return Card(
        title=f"{escape(name)} {_TITLES[tray.kind]}",
        lines=[stakes],
        rows=[*rows, *([last] if last else [])],
    )


def _last_row(who: Awakened, tray: Tray) -> list[Button]:
    sheet = who.sheet
    roll = Button(label="Roll", action=actions.THROW, args=tray.packed(), style="primary")
    able = [(n, p.name) for n, p in enumerate(sheet.packs, 1) if p in sheet.standing or p.last_act]
    bodies = [*([] if sheet.hive else [(0, who.name)]), *able]
    others = [
        reusable_button(f"As {name}", actions.TRAY, f";{replace(tray, body=n).packed()}")
        for n, name in bodies
        if n != tray.body and not sheet.zombie and (tray.kind == "action" or sheet.hive)
    ]
    return [*([roll] if tray.action else []), *others[:4]]


def _note(twist: book.Twist) -> str:
    return dotted(
        f"+{twist.dice}d" if twist.dice else None,
        f"{twist.stress} stress" if twist.stress else None,
        f"{twist.essence} essence" if twist.essence else None,
        twist.hint
        or (None if twist.ability == "Basics" else book.ABILITIES[twist.ability].summary),
    )


def _place(value: T | None, values: Sequence[T]) -> str:
    return "-" if value is None else str(values.index(value))


def _at(place: str, values: Sequence[T]) -> T | None:
    return None if place == "-" else values[int(place)]
