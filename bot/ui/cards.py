"""A message as plain data, so that it can be stored, merged and sent again."""

import secrets
from collections.abc import Sequence
from enum import IntEnum
from typing import Literal, NewType, Self

from pydantic import Field

from bot.ui.drawings import Picture
from rules.core.model import Model

MAX_ROWS = 5
ROW_LENGTH = 5
MAX_OPTIONS = 25
MAX_QUESTIONS = 5
MAX_PINGS = 40  # a message, which leaves room for its words

# Names what a button, a menu or a form does. Posted messages hold these, so one never changes.
ButtonAction = NewType("ButtonAction", str)
Style = Literal["primary", "secondary", "danger"]
DISMISS = ButtonAction("dismiss")
PLAY = ButtonAction("play")
WHY = ButtonAction("why")
DETAILS = ButtonAction("details")


def new_prompt() -> str:
    return secrets.token_hex(8)


class Tone(IntEnum):
    PLAIN = 0x5865F2
    GOOD = 0x2E9E5B
    BAD = 0xC0392B
    WARNING = 0xE0A030
    SECRET = 0x7B4FA3
    SPENT = 0x747F8D


class Button(Model):
    label: str
    action: ButtonAction
    args: str = ""  # anyone who sees the button can read these: ids only, never a secret
    style: Style = "secondary"
    # Spent by the action that it starts, so a double tap acts once. It is left empty on a
    # button that many people press, whose rule must then make a repeat harmless.
    prompt: str = Field(default_factory=new_prompt)
    # A private card is replaced by the answer to its button, unless the button keeps it.
    keeps_card: bool = False


PLAY_BUTTON = Button(label="Play", action=PLAY, style="primary", prompt="")
DISMISS_ROW = [Button(label="Dismiss", action=DISMISS, prompt="")]


class Option(Model):
    label: str
    value: str
    note: str = ""
    chosen: bool = False


class Menu(Model):
    placeholder: str
    action: ButtonAction
    options: list[Option]
    picks: tuple[int, int] = (1, 1)  # at least, at most
    args: str = ""
    prompt: str = Field(default_factory=new_prompt)
    keeps_card: bool = False


Rows = list[list[Button] | Menu]


class Pings(Model):
    members: list[int] = Field(default_factory=list)
    role_id: int | None = None
    here: bool = False


class Voice(Model):
    """Whose name a post appears under. Its card's lines are the words, and its status the dice."""

    name: str
    as_card: bool  # and not through a webhook


class Card(Model):
    """A message. `title`, `lines` and `status` are markdown, so escape users' text in them."""

    title: str = ""
    lines: list[str] = Field(default_factory=list)
    status: str = ""  # the last line, kept when a long card shrinks
    details: list[str] = Field(default_factory=list)  # more lines, for a Dice button and the log
    tone: Tone = Tone.PLAIN
    rows: list[list[Button] | Menu] = Field(default_factory=list)
    why: list[str] = Field(default_factory=list)  # rulings, for a Why? button
    pings: Pings | None = None
    voice: Voice | None = None
    image_url: str | None = None  # a thumbnail, or "attachment://name" for an attached picture
    # By file name. They are not stored, so they suit a private answer and nothing that is owed.
    files: dict[str, bytes] = Field(default_factory=dict, exclude=True)
    # More files of an export, as stored files' references. Each is packed only as it is sent.
    bundles: dict[str, list[str]] = Field(default_factory=dict, exclude=True)
    picture: Picture | None = None  # the outbox draws it, and it stands above the card
    portrait: str | None = None  # a thumbnail: a link, or a stored file's reference
    attachments: dict[str, str] = Field(default_factory=dict)  # stored files' references, by name
    # The bytes of what the card only names, by file name. They are filled in as it is sent.
    loaded: dict[str, bytes] = Field(default_factory=dict, exclude=True)
    # The pipeline fills in the rest.
    campaign_id: int | None = None
    origin: str = ""  # names the campaign on a DM
    alert: bool = False  # sent as an ordinary message, which a phone shows in its notification
    silent: bool = False

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def with_button(self, button: Button) -> Self:
        """On its last row of buttons or a new one, unless it has one like it or no room."""
        rows = [row for row in self.rows if isinstance(row, list)]
        if any(each.action == button.action for row in rows for each in row):
            return self
        if len(self.rows) < MAX_ROWS:
            return self.but(rows=[*self.rows, [button]])
        roomy = next((row for row in reversed(rows) if len(row) < ROW_LENGTH), None)
        return self.but(rows=[[*roomy, button] if row is roomy else row for row in self.rows])

    def by_file(self) -> list[Self]:
        """A message for each file, since a request has a limit too."""
        if len(self.files) + len(self.bundles) < 2:
            return [self]
        bare = self.but(files={}, bundles={})
        first, *rest = [
            *(bare.but(files={name: data}) for name, data in self.files.items()),
            *(bare.but(bundles={name: held}) for name, held in self.bundles.items()),
        ]
        return [first, *(each.but(lines=[], rows=[]) for each in rest)]

    def unfolded(self) -> Self:
        """For a card that is not stored, whose Dice button would find nothing."""
        return (
            self.but(lines=[*self.lines, "", *self.details], details=[]) if self.details else self
        )

    def without_the_gms_buttons(self) -> Self:
        """On a table's card, their labels say whose they are."""
        rows = (
            row if isinstance(row, Menu) else [e for e in row if not e.label.startswith("GM: ")]
            for row in self.rows
        )
        return self.but(rows=[row for row in rows if row])

    def withdrawn(self, *, by_gm: bool = True) -> Self:
        """Only the title stays, so a card that told too much stops telling it."""
        return self.but(
            title=f"~~{self.title}~~" if self.title else "",
            lines=[],
            details=[],
            status="Withdrawn by the GM." if by_gm else "Withdrawn.",
            tone=Tone.SPENT,
            rows=[],
            why=[],
            pings=None,
            image_url=None,
            picture=None,
            portrait=None,
            attachments={},
        )


def merge(cards: Sequence[Card]) -> Card:
    """One card under the first title. Bad news anywhere colours the whole."""
    first, *rest = cards
    lines, status = [*first.lines], first.status
    for card in rest:
        lines += [*([status] if status else []), *(["", f"**{card.title}**"] if card.title else [])]
        lines += card.lines
        status = card.status
    pinged = [member for card in cards if card.pings for member in card.pings.members]
    return first.but(
        why=list(dict.fromkeys(key for card in cards for key in card.why)),
        pings=Pings(members=list(dict.fromkeys(pinged))) if pinged else None,
        lines=lines,
        status=status,
        details=[line for card in cards for line in card.details],
        tone=Tone.BAD if any(card.tone is Tone.BAD for card in cards) else first.tone,
        rows=_distinct([row for card in cards for row in card.rows])[:MAX_ROWS],
        attachments={name: file for card in cards for name, file in card.attachments.items()},
        picture=next((card.picture for card in cards if card.picture), None),
        alert=any(card.alert for card in cards),
    )


def _distinct(rows: Rows) -> Rows:
    """Discord refuses a message in which two controls have one id."""
    seen: set[tuple[object, ...]] = set()

    def is_new(control: Button | Menu) -> bool:
        key = (type(control), control.action, control.args, control.prompt, control.keeps_card)
        new = key not in seen
        seen.add(key)
        return new

    kept: Rows = []
    for row in rows:
        if isinstance(row, Menu):
            kept += [row] * is_new(row)
        elif buttons := list(filter(is_new, row)):
            kept.append(buttons)
    return kept
