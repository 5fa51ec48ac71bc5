"""Where each command is offered: everywhere, or in the servers that play its game."""

from typing import Any

from discord import app_commands

from rules.core.play import AnyGame

Command = app_commands.Command[Any, ..., Any] | app_commands.Group

# As `extras`, for a game's command that is offered everywhere all the same.
GLOBAL = {"global": True}


def leaves(command: Command) -> list[app_commands.Command[Any, ..., Any]]:
    found = command.walk_commands() if isinstance(command, app_commands.Group) else [command]
    return [each for each in found if isinstance(each, app_commands.Command)]


def game_of(command: Command) -> AnyGame | None:
    """Its cog's. None for a command that every game has."""
    return getattr(leaves(command)[0].binding, "game", None)


def scope_of(command: Command | app_commands.ContextMenu) -> str | None:
    """The key of the game that a server must play to be offered it. None if it is global."""
    if isinstance(command, app_commands.ContextMenu) or GLOBAL.items() <= command.extras.items():
        return None
    return game.key if (game := game_of(command)) else None
