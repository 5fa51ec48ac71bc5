"""“Add to the record”, on any message's menu."""

import discord
from discord import app_commands

from bot.actions import story
from bot.actions.pipeline import as_step
from bot.app.client import Bot
from bot.app.cog import SharedCog
from bot.interactions.request import ANYONE, RATE_LIMITED, ActionRequest
from bot.interactions.responder import answering
from cogs.kit import pictures
from cogs.kit.slow_work import SlowWork
from cogs.notes import files
from rules.campaigns import notes, quotes
from rules.core.refusal import Refusal


class Quotes(SharedCog):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._slow = SlowWork(bot.slow_thread, pictures.MAX_WAITING, "with other pictures")
        bot.tree.add_command(app_commands.ContextMenu(name="Add to the record", callback=self.add))

    async def add(self, interaction: discord.Interaction, message: discord.Message) -> None:
        async with answering(interaction):
            if message.flags.ephemeral:
                raise Refusal("Only you can see that message. Keep its words with /note add.")
            check = as_step(notes.check_writer)
            await self.bot.pipeline.read(ActionRequest.of(interaction), None, ANYONE, check)
            attached = message.attachments[: notes.MAX_FILES + 1]  # one too many is refused
            uploads = await files.fetched(self._slow, interaction.user.id, attached)
            author = message.author.display_name if message.author.bot else message.author.id
            await self.act(
                interaction,
                lambda play: quotes.add(play, author, _words(message), uploads),
                RATE_LIMITED,
            )


def _words(message: discord.Message) -> str:
    """With those of a forwarded message, and of a bot's cards. A link's preview is left out."""
    parts: list[str | None] = []
    posts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    for each in posts:
        cards = [embed for embed in each.embeds if embed.type == "rich"]
        texts = (text for embed in cards for text in (embed.title, embed.description) if text)
        parts += [each.content, *map(story.plain, texts)]
    return "\n".join(filter(None, parts))
