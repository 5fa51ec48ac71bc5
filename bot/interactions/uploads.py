"""Fetching a file that someone attached."""

import discord

from bot.api.errors import DISCORD_FAILURES
from rules.core.refusal import Refusal


async def download(file: discord.Attachment, limit: int) -> bytes:
    if file.size > limit:
        raise Refusal(
            f"That file is {file.size // 1024:,} KB, and I take up to {limit // 1024:,} KB. "
            "Check that it is the right one."
        )
    try:
        return await file.read()
    except DISCORD_FAILURES as error:
        raise Refusal("I couldn't fetch that file from Discord. Attach it again.") from error
