"""Shortcuts: buttons and menu options that run a command, so that the two can never differ."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl

from bot.ui.cards import MAX_OPTIONS, Button, ButtonAction, Menu, Option, Rows, Style
from rules.core.parsing import fingerprint

RUN = ButtonAction("run")
ANSWERED = ButtonAction("run.form")

PICK, TYPE = "?", "??"  # how a form asks for an option: from its suggestions if few, or typed
NEEDED = "!"  # before either: the form can't be sent without it
EVERY_OPTION = "*"
DRAWN_FOR = "@"  # among the given: the mark of the character whose card it is on
_MARK = 4  # letters, since an id has little room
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
    needs: Sequence[str] = ()  # those that the command can do without, but this use of it can't

    @property
    def code(self) -> str:
        given = (f"{name}={str(value).translate(_ESCAPED)}" for name, value in self.given.items())
        asked = (
            f"{name}{NEEDED * (name in self.needs)}{TYPE if name in self.typed else PICK}"
            for name in self.asks
        )
        return "&".join([self.command, *given, *asked])

    @classmethod
    def read(cls, code: str) -> "Shortcut":
        command, *parts = code.split("&")
        asked = {part: part.rstrip(NEEDED + PICK) for part in parts if part.endswith(PICK)}
        return cls(
            label="",
            command=command,
            given=dict(parse_qsl("&".join(part for part in parts if part not in asked))),
            asks=list(asked.values()),
            typed=[name for part, name in asked.items() if part.endswith(TYPE)],
            needs=[name for part, name in asked.items() if NEEDED in part],
        )

    def drawn_for(self, name: str) -> "Shortcut":
        """Refused once its presser plays someone else, who would otherwise act in their place."""
        return replace(self, given={**self.given, DRAWN_FOR: mark_of(name)})

    def button(self) -> Button:
        return Button(label=self.label, action=RUN, args=self.code, style=self.style)


def mark_of(name: str) -> str:
    return fingerprint(name)[:_MARK]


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
