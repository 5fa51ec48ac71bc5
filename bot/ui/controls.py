"""Buttons, menus and forms. All that they need is in their ids, so they outlive a restart."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import discord

from bot.ui.cards import (
    DETAILS,
    MAX_ROWS,
    PLAY,
    ROW_LENGTH,
    WHY,
    Button,
    ButtonAction,
    Card,
    Menu,
    Option,
    Rows,
    new_prompt,
)
from bot.ui.markdown import clip

_BODY = r"(?P<action>[a-z_.]+):(?P<campaign>\d*):(?P<prompt>\w*):(?P<keeps>[01]):(?P<args>.*)"
_BUTTON = re.compile(f"b:{_BODY}")
_FORM = re.compile(f"f:{_BODY}")
_LABEL = 80
_WHY_ARGS = 80
_OPTION = 100
_FORM_TITLE = 45


@dataclass(frozen=True)
class Press:
    """A button's press, a menu's pick or a form's answers, with all that its id carried."""

    action: str
    campaign_id: int | None
    prompt: str = ""
    keeps_card: bool = False
    args: str = ""
    values: Sequence[str] = ()  # what a menu had picked, or a form's fields in order
    label: str = ""

    @classmethod
    def read(cls, match: re.Match[str], values: Sequence[str] = ()) -> Self:
        campaign_id = int(match["campaign"]) if match["campaign"] else None
        keeps = match["keeps"] == "1"
        return cls(match["action"], campaign_id, match["prompt"], keeps, match["args"], values)

    def custom_id(self, kind: str) -> str:
        parts = [self.action, self.campaign_id or "", self.prompt, int(self.keeps_card), self.args]
        return ":".join(map(str, [kind, *parts]))


def press_of(interaction: discord.Interaction) -> Press | None:
    return interaction.extras.get("press")


def is_on_private_card(interaction: discord.Interaction) -> bool:
    pressed = interaction.message
    return pressed is not None and (pressed.flags.ephemeral or interaction.guild_id is None)


def way_back(interaction: discord.Interaction) -> Button | None:
    """If the answer will replace the card of /play, or one that led on from it, a button to it."""
    press, pressed = press_of(interaction), interaction.message
    if not (press and pressed and pressed.flags.ephemeral) or press.keeps_card:
        return None
    rows = (row for row in pressed.components if isinstance(row, discord.ActionRow))
    ids = (_BUTTON.fullmatch(each.custom_id or "") for row in rows for each in row.children)
    found = [match["args"] for match in ids if match and match["action"] == PLAY]
    return Button(label="◂ Play", action=PLAY, args=found[-1], prompt="") if found else None


class ButtonControl(discord.ui.DynamicItem[discord.ui.Button[Any]], template=f"b:{_BODY}"):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: Any, match: re.Match[str], /
    ) -> Self:
        interaction.extras["press"] = replace(Press.read(match), label=item.label or "")
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        interaction.client.dispatch("press", interaction)


class MenuControl(discord.ui.DynamicItem[discord.ui.Select[Any]], template=f"m:{_BODY}"):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: Any, match: re.Match[str], /
    ) -> Self:
        data: Mapping[str, Any] = interaction.data or {}
        picked = ", ".join(each.label for each in item.options if each.value in data["values"])
        interaction.extras["press"] = replace(Press.read(match, data["values"]), label=picked)
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        interaction.client.dispatch("press", interaction)


def view_of(card: Card) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(_with_asides(card)):
        for control in [row] if isinstance(row, Menu) else row:
            view.add_item(_item(control, card.campaign_id, number))
    # A stopped view is only a layout: discord.py keeps nothing of it in memory.
    view.stop()
    return view


def _with_asides(card: Card) -> Rows:
    """Dice and Why? end the last row, or have one of their own."""
    keys = ",".join(card.why)
    keys = keys if len(keys) <= _WHY_ARGS else keys[:_WHY_ARGS].rpartition(",")[0]
    aside = partial(Button, prompt="", keeps_card=True)
    asides = [
        *([aside(label="Dice", action=DETAILS)] if card.details else []),
        *([aside(label="Why?", action=WHY, args=keys)] if card.why else []),
    ]
    *rows, last = card.rows or [[]]
    if isinstance(last, list) and len(last) + len(asides) <= ROW_LENGTH:
        return [*rows, [*last, *asides]]
    return [*card.rows, asides][:MAX_ROWS]


def _item(control: Button | Menu, campaign_id: int | None, row: int) -> discord.ui.Item[Any]:
    press = Press(control.action, campaign_id, control.prompt, control.keeps_card, control.args)
    if isinstance(control, Button):
        return discord.ui.Button(
            label=clip(control.label, _LABEL),
            style=discord.ButtonStyle[control.style],
            custom_id=press.custom_id("b"),
            row=row,
        )
    options = _options(control.options)
    return discord.ui.Select(
        placeholder=clip(control.placeholder, _OPTION),
        options=options,
        min_values=control.picks[0],
        max_values=min(control.picks[1], len(options)),
        custom_id=press.custom_id("m"),
        row=row,
    )


def _options(options: Sequence[Option]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(option.label, _OPTION),
            value=option.value,
            description=clip(option.note, _OPTION) or None,
            default=option.chosen,
        )
        for option in options
    ]


@dataclass(frozen=True)
class Question:
    label: str
    example: str = ""
    length: int = 100
    required: bool = True
    answer: str = ""  # filled in already
    paragraph: bool = False
    options: Sequence[Option] = ()  # with any, it is a menu
    hint: str = ""

    def field(self, custom_id: str) -> discord.ui.Item[Any]:
        if self.options:
            return discord.ui.Select(
                custom_id=custom_id,
                options=_options(self.options),
                required=self.required,
                min_values=int(self.required),
            )
        return discord.ui.TextInput(
            custom_id=custom_id,
            placeholder=self.example or None,
            max_length=self.length,
            required=self.required,
            default=self.answer[: self.length] or None,
            style=discord.TextStyle.long if self.paragraph else discord.TextStyle.short,
        )


@dataclass(frozen=True)
class Form:
    """A modal. Submitting it counts as a press of `action`."""

    title: str
    action: ButtonAction
    questions: Sequence[Question]
    args: str = ""

    def modal(self, campaign_id: int | None, opened_by: Press | None) -> discord.ui.Modal:
        keeps_card = bool(opened_by and opened_by.keeps_card)
        custom_id = Press(self.action, campaign_id, new_prompt(), keeps_card, self.args).custom_id(
            "f"
        )
        modal = discord.ui.Modal(title=clip(self.title, _FORM_TITLE), custom_id=custom_id)
        for number, question in enumerate(self.questions):
            label: discord.ui.Label[Any] = discord.ui.Label(
                text=clip(question.label, _FORM_TITLE),
                description=clip(question.hint, _OPTION) or None,
                component=question.field(f"answer{number}"),
            )
            modal.add_item(label)
        modal.stop()
        return modal


def read_form(interaction: discord.Interaction) -> Press | None:
    data: Mapping[str, Any] = interaction.data or {}
    match = _FORM.fullmatch(data.get("custom_id", ""))
    return Press.read(match, list(_answers(data["components"]))) if match else None


def _answers(components: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    for label in components:
        field = label["component"]
        yield field.get("value") or "".join(field.get("values") or [])
