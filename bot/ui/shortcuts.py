"""Shortcuts: buttons and menu options that run a command, so that the two can never differ."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from bot.ui.cards import MAX_OPTIONS, Button, ButtonAction, Menu, Option, Rows, Style

RUN = ButtonAction("run")
ANSWERED = ButtonAction("run.form")

PICK, TYPE = "?", "??"  # how a form asks for an option: from its suggestions if few, or typed
EVERY_OPTION = "*"
_LONGEST = 100  # of a menu option's value
_ESCAPED = str.maketrans({char: f"%{ord(char):02X}" for char in "%&=+?"})


@dataclass(frozen=True)
class Shortcut:
    """`given` holds options by the names that people see. Its id shows them, so none is secret."""

    label: str
    command: str
    given: Mapping[str, object] = field(default_factory=dict)
    asks: Sequence[str] = ()  # the options that a form asks for first
    typed: Sequence[str] = ()  # those of them that may be anything, and not only a suggestion
    note: str = ""
    style: Style = "secondary"

    @property
    def code(self) -> str:
        given = (f"{name}={str(value).translate(_ESCAPED)}" for name, value in self.given.items())
        asked = (f"{name}{TYPE if name in self.typed else PICK}" for name in self.asks)
        return "&".join([self.command, *given, *asked])

    @classmethod
    def read(cls, code: str) -> "Shortcut":
        command, *parts = code.split("&")
        asked = [part for part in parts if part.endswith(PICK)]
        return cls(
            label="",
            command=command,
            given=dict(parse_qsl("&".join(part for part in parts if part not in asked))),
            asks=[part.rstrip(PICK) for part in asked],
            typed=[part.rstrip(PICK) for part in asked if part.endswith(TYPE)],
        )

    def button(self) -> Button:
        return Button(label=self.label, action=RUN, args=self.code, style=self.style)


def menu(placeholder: str, shortcuts: Iterable[Shortcut]) -> Rows:
    """As rows: none if there is nothing to choose."""
    by_code = {each.code: each for each in shortcuts if len(each.code) <= _LONGEST}
    options = [Option(label=e.label, value=code, note=e.note) for code, e in by_code.items()]
    return (
        [Menu(placeholder=placeholder, action=RUN, options=options[:MAX_OPTIONS])]
        if options
        else []
    )


@dataclass(frozen=True)
class Moves:
    """What a game adds to the card of /play, for a player or for a GM."""

    lines: Sequence[str] = ()
    buttons: Sequence[Shortcut] = ()  # the first five get a row, and the rest join `more`
    menus: Mapping[str, Sequence[Shortcut]] = field(default_factory=dict)  # a player's, up to two
    more: Sequence[Shortcut] = ()
    own: Sequence[Button] = ()  # the game's own, for what no command opens, as far as they fit
