"""The command reference, from the tree that the bot gives Discord. Lists suit a phone."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import AppCommandOptionType as Kind
from discord import AppCommandType, app_commands

from bot.app.client import create_bot
from cogs.shared.cards.help_topics import Command, leaves
from rules.registry import GAMES

_INTRODUCTION = """\
Every command and option. `/help topic:` says the same in Discord. An option can be left out unless
it is marked required, and "suggested" means that the bot offers values as you type. Only a
campaign's GMs can use what is marked (GM). `make docs` writes this page from the bot's commands."""
_KINDS = {
    Kind.string: "text",
    Kind.integer: "whole number",
    Kind.number: "number",
    Kind.boolean: "True or False",
    Kind.user: "member",
    Kind.role: "role",
    Kind.attachment: "file",
}


async def load() -> list[Command]:
    """From a bot that is never started, so it opens no database and no connection."""
    with TemporaryDirectory() as folder:
        async with create_bot(Path(folder, "unused.db")) as bot:
            await bot.load_extension("cogs.loader")
            typed = bot.tree.get_commands(type=AppCommandType.chat_input)
            return sorted(typed, key=lambda command: command.name)


def page(commands: Sequence[Command]) -> str:
    sections = {title: [] for title in ["Every game", *(game.title for game in GAMES.values())]}
    for command in commands:
        game = leaves(command)[0].binding.game
        sections[game.title if game else "Every game"].append(command)
    parts = ["# Commands", _INTRODUCTION]
    for title, section in sections.items():
        links = " · ".join(f"[/{command.name}](#{command.name})" for command in section)
        parts.append(f"**{title}:** {links}")
    for title, section in sections.items():
        parts += [f"## {title}", *(part for command in section for part in _command(command))]
    return "\n\n".join(filter(None, parts)) + "\n"


def _command(command: Command) -> Iterator[str]:
    yield f"### /{command.name}"
    anywhere = command.allowed_contexts and command.allowed_contexts.dm_channel
    yield f"{_escape(command.description)}.{' Also offered in DMs.' if anywhere else ''}"
    for leaf in sorted(leaves(command), key=lambda leaf: leaf.qualified_name):
        if leaf.parent:
            yield f"**`/{leaf.qualified_name}`** {_escape(leaf.description)}"
        yield "\n".join(map(_option, leaf.parameters))


def _option(option: app_commands.Parameter) -> str:
    notes = ["required" * option.required, _values(option), "suggested" * option.autocomplete]
    described = _escape(option.description)
    return f"- `{option.display_name}:` {described} *({'; '.join(filter(None, notes))})*"


def _values(option: app_commands.Parameter) -> str:
    if option.choices:
        return " · ".join(_escape(choice.name) for choice in option.choices)
    kind, least, most = _KINDS[option.type], option.min_value, option.max_value
    if most is None:
        return kind if least is None else f"{kind}, from {least:,}"
    if option.type is Kind.string:
        return f"up to {most:,} characters"
    return f"up to {most:,}" if least is None else f"{least:,} to {most:,}"


def _escape(text: str) -> str:
    return re.sub(r"[\\*_`<\[]", r"\\\g<0>", text)
