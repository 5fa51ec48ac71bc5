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
from db.core.session import Session
from db.queries import deliveries, journal
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.record import notes, quotes

_ADD = "Add to the record"


class Quotes(SharedCog):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._slow = SlowWork(bot.slow_thread, pictures.MAX_WAITING, "with other pictures")
        bot.tree.add_command(app_commands.ContextMenu(name=_ADD, callback=self.add))

    async def add(self, interaction: discord.Interaction, message: discord.Message) -> None:
        async def add(session: Session, play: AnyPlay) -> list[Event]:
            if message.author == self.bot.user or await _is_recorded(session, play, message.id):
                raise Refusal("That is already in the record. Find it with /note search.")
            return quotes.add(play, message.id, author, _words(message), uploads)

        async with answering(interaction):
            if message.flags.ephemeral:
                raise Refusal("Only you can see that message. Keep its words with /note add.")
            check = as_step(notes.check_writer)
            await self.bot.pipeline.read(ActionRequest.of(interaction), None, ANYONE, check)
            attached = message.attachments[: notes.MAX_FILES + 1]  # one too many is refused
            uploads = await files.fetched(self._slow, interaction.user.id, attached)
            author = message.author.display_name if message.author.bot else message.author.id
            await self.act_on_record(interaction, add, RATE_LIMITED)


async def _is_recorded(session: Session, play: AnyPlay, message_id: int) -> bool:
    """As a post in someone's voice, or because it was added before."""
    campaign_id = play.campaign_id
    posted = await deliveries.shown_on(session, campaign_id, play.channel_id, message_id)
    return bool(posted) or await journal.has_message(session, campaign_id, _ADD, message_id)


def _words(message: discord.Message) -> str:
    """With those of a forwarded message, and of a bot's cards. A link's preview is left out."""
    parts: list[str | None] = []
    posts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    for each in posts:
        cards = [embed for embed in each.embeds if embed.type == "rich"]
        texts = (text for embed in cards for text in (embed.title, embed.description) if text)
        parts += [each.content, *map(story.plain, texts)]
    return "\n".join(filter(None, parts))
