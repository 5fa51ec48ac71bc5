"""Running a command from a press, and asking in a form for the options that it lacks."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

import discord
from discord import AppCommandOptionType, app_commands

from bot.app.client import Bot
from bot.interactions.autocomplete import Command
from bot.ui.cards import MAX_OPTIONS, MAX_QUESTIONS, Option
from bot.ui.controls import Form, Question
from bot.ui.shortcuts import ANSWERED, DRAWN_FOR, EVERY_OPTION, Shortcut
from rules.core.parsing import read_number
from rules.core.refusal import Refusal

_IN_A_FORM = (
    AppCommandOptionType.string,
    AppCommandOptionType.integer,
    AppCommandOptionType.number,
    AppCommandOptionType.boolean,
)
_YES_OR_NO = [Option(label="Yes", value="True"), Option(label="No", value="False")]
_SHORT_ANSWER, _LONGEST_ANSWER = 300, 4000
_LARGEST = 10**9


@lru_cache(maxsize=1)
def commands_of(bot: Bot) -> dict[str, Command]:
    """By their whole names, whether or not a server has them yet."""
    found = (each for cog in bot.cogs.values() for each in cog.walk_app_commands())
    return {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}


def find(interaction: discord.Interaction, name: str) -> Command:
    if (command := commands_of(cast("Bot", interaction.client)).get(name)) is None:
        raise Refusal("That button is from an older version of me. Use /play again.")
    return command


async def run(interaction: discord.Interaction, name: str, options: Mapping[str, Any]) -> None:
    """Down the same road as if it had been typed. The options have the names that people see."""
    command = find(interaction, name)
    interaction.extras["command"] = name
    names = {each.display_name: each.name for each in command.parameters}
    callback: Any = command.callback
    await callback(command.binding, interaction, **{names[n]: v for n, v in options.items()})


async def run_shortcut(
    interaction: discord.Interaction, shortcut: Shortcut, answers: Sequence[str] = ()
) -> None:
    command = find(interaction, shortcut.command)
    names = [each.display_name for each in asked_for(command, shortcut)]
    texts = {**shortcut.given, **dict(zip(names, answers, strict=True))}
    options = {}
    for parameter in command.parameters:
        if text := str(texts.get(parameter.display_name, "")).strip():
            options[parameter.display_name] = _read(parameter, text)
        elif parameter.required or parameter.display_name in shortcut.needs:
            raise Refusal(f"{_label(parameter)} can't be blank. Try again, and fill it in.")
    interaction.extras["drawn_for"] = shortcut.given.get(DRAWN_FOR)
    await run(interaction, shortcut.command, options)


def fits_a_form(command: Command) -> bool:
    """A person, a role or a file has to be given to the command itself."""
    needed = (e for n, e in enumerate(command.parameters) if e.required or n == 0)
    return all(each.type in _IN_A_FORM for each in needed)


def asked_for(command: Command, shortcut: Shortcut) -> list[app_commands.Parameter]:
    parameters = {each.display_name: each for each in command.parameters}
    if EVERY_OPTION not in shortcut.asks:
        return [parameters[name] for name in shortcut.asks]
    # Physical dice are a GM's, and would crowd out what everyone needs.
    askable = (e for e in parameters.values() if e.type in _IN_A_FORM and e.name != "rolled")
    return list(askable)[:MAX_QUESTIONS]


async def form(interaction: discord.Interaction, shortcut: Shortcut, title: str) -> Form:
    command, questions = find(interaction, shortcut.command), []
    for name, value in shortcut.given.items():  # suggestions may depend on them
        setattr(interaction.namespace, name, value)
    for parameter in asked_for(command, shortcut):
        options = await _options(interaction, command, parameter, shortcut)
        is_text = parameter.type is AppCommandOptionType.string
        length = int(parameter.max_value or _LONGEST_ANSWER) if is_text else len(str(-_LARGEST))
        questions.append(
            Question(
                _label(parameter),
                length=min(length, _LONGEST_ANSWER),
                required=parameter.required or parameter.display_name in shortcut.needs,
                paragraph=length > _SHORT_ANSWER and not parameter.autocomplete,
                options=options,
                hint=parameter.description,
            )
        )
    return Form(title.removesuffix("…"), ANSWERED, questions, shortcut.code)


async def _options(
    interaction: discord.Interaction,
    command: Command,
    parameter: app_commands.Parameter,
    shortcut: Shortcut,
) -> list[Option]:
    if parameter.type is AppCommandOptionType.boolean:
        return _YES_OR_NO
    offered: Sequence[app_commands.Choice[Any]] = parameter.choices
    suggest = command.extras.get("suggesters", {}).get(parameter.name)
    # Only a shortcut's author knows that an option's suggestions are all that it takes.
    if suggest and parameter.display_name in set(shortcut.asks) - set(shortcut.typed):
        offered = await suggest(command.binding, interaction, "")
        offered = offered if len(offered) < MAX_OPTIONS else []  # a full list may have been cut
    return [Option(label=each.name, value=str(each.value)) for each in offered]


def _label(parameter: app_commands.Parameter) -> str:
    return parameter.display_name.replace("_", " ").capitalize()


def _read(parameter: app_commands.Parameter, text: str) -> object:
    """Discord checks a typed command's options, and a form's are left to us."""
    name, kind = parameter.display_name, parameter.type
    if parameter.choices:
        for choice in parameter.choices:
            if str(choice.value) == text:
                return choice.value
        raise Refusal(f"That is no {name} that I know. Pick one from the list.")
    if kind is AppCommandOptionType.boolean:
        return text == "True"
    if kind is AppCommandOptionType.string:
        return text
    low = -_LARGEST if parameter.min_value is None else parameter.min_value
    high = _LARGEST if parameter.max_value is None else parameter.max_value
    if kind is AppCommandOptionType.integer:
        return read_number(text, name, int(low), int(high))
    try:
        if low <= (number := float(text.replace(",", "."))) <= high:
            return number
    except ValueError:
        pass
    raise Refusal(f"For {name}, give a number from {low:g} to {high:g}.")
