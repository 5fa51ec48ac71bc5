"""Types for the options that many commands have. Each brings its description and its values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, get_args

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.app.handlers import Suggestions, suggests
from rules.campaigns import characters, whereabouts
from rules.core.parsing import NAME_LENGTH
from rules.core.play import AnyPlay
from rules.voices import descriptions

_UNDESCRIBED = "…"  # as discord.py leaves it


@dataclass(frozen=True, eq=False)
class Usual:
    """What an option of this type has, unless its command gives another description."""

    description: str
    suggestions: Suggestions | None = None
    choices: Sequence[app_commands.Choice[Any]] = ()


def _playable(play: AnyPlay) -> list[str]:
    return [each.name for each in characters.playable(play)]


def _everyone(play: AnyPlay) -> list[str]:
    return [each.name for each in characters.everyone(play)]


def _met(play: AnyPlay) -> list[str]:
    return [*_everyone(play), *play.game.npcs.known(play)]


def _party(play: AnyPlay, typed: str) -> list[str]:
    """Completes the last name of a list."""
    before, comma, _ = typed.rpartition(",")
    names = [each.name for each in characters.on_stage(play)]
    return [f"{before}, {name}" for name in names] if comma else [whereabouts.EVERYONE, *names]


Name = Range[str, 1, NAME_LENGTH]
Faces = Range[str, 1, 200]
Yours = Annotated[str, Name, Usual("Your current character unless you choose", _playable)]
Anyone = Annotated[str, Name, Usual("Any character", _everyone)]
AnyoneMet = Annotated[str, Name, Usual("Any character, or someone that they have met", _met)]
Who = Annotated[
    str, Range[str, 1, 500], Usual("Those in this scene, unless you list them with commas", _party)
]
Doing = Annotated[str, Range[str, 1, descriptions.LENGTH], Usual("A line that says what you do")]
Rolled = Annotated[str, Faces, Usual("GM: the faces of physical dice, in order, such as 7 4 2")]


def complete_options(cog: commands.Cog) -> None:
    """Give each of the cog's options what its type brings."""
    for command in cog.walk_app_commands():
        if not isinstance(command, app_commands.Command):
            continue
        described = {each.name: each.description for each in command.parameters}
        for option in command.parameters:
            usual = _usual(command.callback.__annotations__[option.name])
            if usual and option.description == _UNDESCRIBED:
                described[option.name] = usual.description
            if usual and usual.suggestions and not option.autocomplete:
                suggests(command, option.name)(usual.suggestions)
            if usual and usual.choices:
                app_commands.choices(**{option.name: list(usual.choices)})(command)
        app_commands.describe(**described)(command)


def _usual(annotation: Any) -> Usual | None:
    if isinstance(annotation, Usual):
        return annotation
    return next(filter(None, map(_usual, get_args(annotation))), None)
