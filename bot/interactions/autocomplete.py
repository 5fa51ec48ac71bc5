"""Autocomplete: offering suggestions, and reading one that comes back as its label.

Discord sends a suggestion's label in place of its value once a command is pasted or edited. So a
label is a name that its command accepts, with at most one note: "Axe (common)", "Lightning +3",
"Shamblers ×12" or "sword · 1d20+5". Text that has a note is looked for among the suggestions.
"""

import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Self, TypeVar

import discord
from discord import app_commands

from bot.ui.cards import MAX_OPTIONS
from bot.ui.markdown import clip
from rules.core.parsing import fingerprint

Choices = list[app_commands.Choice[str]]
Command = app_commands.Command[Any, ..., Any]
Suggester = Callable[[Any, discord.Interaction, str], Awaitable[Choices]]
SuggesterT = TypeVar("SuggesterT", bound=Suggester)

_LONGEST = 100
_PARTS = re.compile(
    r"(?P<name>.*?)(?P<tag> #[0-9a-f]{3})?(?P<note> · .*| \([^()]*\)| [+×][0-9]+)?", re.DOTALL
)
# What may have changed since a label was shown: a number with its unit, or all after a dot.
_CHANGING = re.compile(r"[0-9]+(?: [a-z]+ )?|(?<=·).*", re.DOTALL)


class _Label(NamedTuple):
    name: str
    tag: str  # tells apart suggestions that have one name
    note: str

    @classmethod
    def read(cls, text: str) -> Self:
        parts = _PARTS.fullmatch(text)
        assert parts is not None
        return cls(*parts.groups(""))


def choices(named: Mapping[str, str] | Iterable[str]) -> Choices:
    """From values, or from values mapped to what is shown for them."""
    shown = named if isinstance(named, Mapping) else {value: value for value in named}
    return [
        app_commands.Choice(name=name, value=value)
        for value, name in shown.items()
        if len(value) <= _LONGEST
    ]


def autocomplete(command: Command, option: str) -> Callable[[SuggesterT], SuggesterT]:
    """Marks a cog's method as what suggests values for this option."""

    def mark(suggest: SuggesterT) -> SuggesterT:
        parameter = command.get_parameter(option)
        assert parameter is not None

        async def offer(interaction: discord.Interaction, typed: str) -> Choices:
            assert isinstance(interaction.command, app_commands.Command)
            cog = interaction.command.binding
            found = await suggest(cog, interaction, typed)
            if not found and (name := _Label.read(typed).name) != typed:
                found = await suggest(cog, interaction, name)
            return list(_labelled(found[:MAX_OPTIONS], _room(parameter)))

        command.autocomplete(option)(offer)
        command.extras.setdefault("suggesters", {})[option] = suggest
        return suggest

    return mark


async def read_labels(interaction: discord.Interaction) -> None:
    """Put each label's value in its place, before the command or its autocomplete sees it."""
    command, data = interaction.command, dict(interaction.data or {})
    if not isinstance(command, app_commands.Command):
        return
    given = {each["name"]: each for each in _options(data) if not each.get("focused")}
    suggesters: dict[str, Suggester] = command.extras.get("suggesters", {})
    for parameter in command.parameters:  # in order, since later suggestions depend on earlier ones
        option, suggest = given.get(parameter.display_name), suggesters.get(parameter.name)
        if not (option and suggest):
            continue
        text = option["value"]
        clipped = len(text) == _room(parameter)
        label = _Label.read(text)
        if label.name != text or (clipped and text.endswith("…")):
            label = label._replace(name=label.name.removesuffix("…")) if clipped else label
            offered = await suggest(command.binding, interaction, label.name)
            option["value"] = _value_of(text, label, offered, clipped=clipped)
            setattr(interaction.namespace, parameter.display_name, option["value"])


def _options(node: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for option in node.get("options", []):
        yield from [option] if "value" in option else _options(option)


def _room(parameter: app_commands.Parameter) -> int:
    """Discord would not send a label that is longer than its option allows."""
    return min(_LONGEST, int(parameter.max_value or _LONGEST))


def _tag(choice: app_commands.Choice[str]) -> str:
    return f" #{fingerprint(choice.value)[:3]}"


def _labelled(offered: Choices, room: int) -> Iterator[app_commands.Choice[str]]:
    labels = [_Label.read(choice.name) for choice in offered]
    bearers = Counter(clip(label.name, room) for label in labels)
    for choice, label in zip(offered, labels, strict=True):
        if choice.name == choice.value:
            yield choice
            continue
        tag = _tag(choice) if bearers[clip(label.name, room)] > 1 else label.tag
        name = clip(label.name, room - len(tag)) + tag
        whole = name + label.note
        # A note after a dot still reads as one when it is cut short.
        cuttable = label.note.startswith(" · ") and len(name) + len(" · …") <= room
        text = clip(whole, room) if len(whole) <= room or cuttable else name
        yield app_commands.Choice(name=text, value=choice.value)


def _value_of(text: str, label: _Label, offered: Choices, *, clipped: bool) -> str:
    """The text itself, unless it is the label of exactly one suggestion."""

    def fits(choice: app_commands.Choice[str]) -> bool:
        own = _Label.read(choice.name)
        if not (own.name.startswith(label.name) if clipped else own.name == label.name):
            return False
        if label.tag != own.tag:
            return label.tag == _tag(choice)
        return not label.note or _CHANGING.sub("", label.note) == _CHANGING.sub("", own.note)

    if any(choice.value == text for choice in offered):
        return text
    values = [choice.value for choice in offered if fits(choice)]
    return values[0] if len(values) == 1 else text
