"""Making the commands that a card names clickable, as it is sent. What is stored stays text."""

import re
from typing import Any

from discord import app_commands

from bot.api.command_sync import CommandSync
from bot.api.members import MemberDirectory
from bot.ui.cards import Card
from bot.ui.render import spare_room

_KEPT_FREE = 50  # for the sender's note that an alert is late
# Only a code span names a command. Users' text has none, since its backticks are escaped.
_TOKEN = re.compile(
    r"\\.|```.*?```"
    r"|`/(?P<name>[a-z_-]+)(?P<inside>(?: [^`]*)?)`(?P<after>(?: [a-z_-]+\b)?)"
    r"|`[^`]*`",
    re.DOTALL,
)


class CommandLinks:
    """Turns a command in a code span into a mention, where its reader could run it."""

    def __init__(
        self, tree: app_commands.CommandTree[Any], sync: CommandSync, directory: MemberDirectory
    ) -> None:
        self._tree = tree
        self._sync = sync
        self._directory = directory

    def linked(self, card: Card, guild_id: int | None) -> Card:
        """For a channel of this server, or a DM. No line is lost to make room for a link."""
        # A character's speech is all its player's text.
        if card.voice or not any("`/" in line for line in [*card.lines, card.status]):
            return card
        room = spare_room(card) - _KEPT_FREE

        def link(token: re.Match[str]) -> str:
            nonlocal room
            plain, mention = self._forms(token, guild_id)
            growth = len(mention) - len(token[0])
            if growth > room:
                return plain
            room -= growth
            return mention

        lines = [_TOKEN.sub(link, line) for line in card.lines]
        return card.but(lines=lines, status=_TOKEN.sub(link, card.status))

    def _forms(self, token: re.Match[str], guild_id: int | None) -> tuple[str, str]:
        """As code, and as a mention. Both are code if it can't be clicked there."""
        root = command = self._tree.get_command(token["name"] or "")
        if root is None:
            return token[0], token[0]
        inside, after = token["inside"], token["after"]
        if isinstance(root, app_commands.Group):
            if not inside and root.get_command(after.strip()):  # as `markdown.prose` leaves it
                inside, after = after, ""
            word, _, options = inside.strip().partition(" ")
            command = root.get_command(word)
        else:
            options = inside.strip()
        plain = f"`/{root.name}{inside}`{after}"
        key = self._sync.id_of(root.name, guild_id)
        anywhere = root.allowed_contexts and root.allowed_contexts.dm_channel
        installed = guild_id and not self._directory.has_left(guild_id)
        if not (key and isinstance(command, app_commands.Command) and (anywhere or installed)):
            return plain, plain
        return plain, f"</{command.qualified_name}:{key}>{options and f' `{options}`'}{after}"
