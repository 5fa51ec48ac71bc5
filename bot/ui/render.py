"""Turning a card into a message that Discord will accept."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from bot.ui.cards import Card, Pings
from bot.ui.controls import view_of
from bot.ui.markdown import clip, dotted, without_previews
from rules.core.stored_files import is_stored

DESCRIPTION = 4096
FIELD = 1024

_CONTENT = 2000
_TITLE = 256
_SHRINK_NOTE = 40
# A link to an attachment expires, and Discord renews it only if it has no parameters.
_SIGNED = re.compile(
    r"^(?P<link>https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/[a-z-]*attachments/[^?]*)\?.*"
)


class _Upload(discord.File):
    """Freed once it is sent. discord.py would leave its bytes in a cycle, for the collector."""

    def close(self) -> None:
        super().close()
        self.fp.close()


def message(card: Card) -> dict[str, Any]:
    """Keyword arguments for sending and answering. `as_edit` gives those for an edit."""
    if card.voice and card.lines and card.status:
        post = message(card.but(status=""))
        post["embed"].add_field(name="Dice", value=card.status)
        return post
    parts: dict[str, Any] = {"view": view_of(card), "allowed_mentions": _allowed(card.pings)}
    mentions = _mentions(card.pings)
    if card.alert:
        return {**parts, "content": fit(*_body(card))}
    embed = discord.Embed(
        title=clip(card.title, _TITLE) or None,
        description=fit(*_body(card)) or None,
        colour=int(card.tone),
    )
    if card.image_url:
        attached = card.image_url.startswith("attachment://")
        lasting = _SIGNED.sub(r"\g<link>", card.image_url)
        (embed.set_image if attached else embed.set_thumbnail)(url=lasting)
    if card.portrait and not is_stored(card.portrait):
        embed.set_thumbnail(url=_SIGNED.sub(r"\g<link>", card.portrait))
    if files := {**card.loaded, **card.files}:
        alts = {card.picture.file_name: card.picture.alt} if card.picture else {}
        parts["files"] = [
            _Upload(BytesIO(data), name, description=alts.get(name)) for name, data in files.items()
        ]
    # A phone's notification shows the content, and not the embed.
    content = dotted(clip(card.title, _TITLE), f"waiting for {mentions}") if mentions else None
    return {**parts, "content": content, "embed": embed}


def spare_room(card: Card) -> int:
    """How many more characters its message could take before a line was dropped."""
    lines, ending, limit = _body(card)
    return limit - len("\n".join([*lines, *ending]))


def spoken(card: Card) -> dict[str, Any]:
    """For a webhook, which shows the name and the portrait. Words that fit need no embed."""
    words = without_previews("\n".join(card.lines))
    fits = len(words) <= _CONTENT
    rest = card.but(title="", portrait=None, lines=[] if fits else card.lines)
    return {
        "content": words if fits else "",
        "embeds": [message(rest)["embed"]] if rest.lines or rest.status else [],
        "allowed_mentions": discord.AllowedMentions.none(),
    }


def as_edit(card: Card) -> dict[str, Any]:
    """It replaces the message's files too, since one that the new card lacks would hang loose.

    A card whose picture was not drawn for this edit leaves them alone, and so keeps its picture.
    """
    parts = message(card)
    files = parts.pop("files", [])
    keeps = card.picture and card.picture.file_name not in card.loaded
    return parts if keeps else {**parts, "attachments": files}


def fit(lines: Sequence[str], ending: Sequence[str], limit: int) -> str:
    """Drop lines from the bottom until the text fits, and say how many went."""
    whole = "\n".join([*lines, *ending])
    if len(whole) <= limit:
        return whole
    room = limit - len("\n".join(ending)) - _SHRINK_NOTE
    kept = []
    for line in lines:
        room -= len(line) + 1
        if room < 0:
            break
        kept.append(line)
    return clip("\n".join([*kept, f"… and {len(lines) - len(kept)} more lines", *ending]), limit)


def _body(card: Card) -> tuple[list[str], list[str], int]:
    """The lines that may be dropped, those that stay, and the limit on both together."""
    ending = [line for line in (card.status, card.origin) if line]
    if not card.alert:
        return card.lines, ending, DESCRIPTION
    heading = [f"**{card.title}**"] if card.title else []
    return [*heading, *card.lines], [*ending, *filter(None, [_mentions(card.pings)])], _CONTENT


def _mentions(pings: Pings | None) -> str:
    if pings is None:
        return ""
    role = [f"<@&{pings.role_id}>"] if pings.role_id else []
    here = ["@here"] if pings.here else []
    return " ".join([*here, *role, *(f"<@{member}>" for member in pings.members)])


def _allowed(pings: Pings | None) -> discord.AllowedMentions:
    if pings is None:
        return discord.AllowedMentions.none()
    return discord.AllowedMentions(
        everyone=pings.here,
        users=[discord.Object(member) for member in pings.members],
        roles=[discord.Object(pings.role_id)] if pings.role_id else False,
        replied_user=False,
    )
