"""What writing a post and editing one share."""

from collections.abc import Sequence

import discord
from discord.utils import utcnow

from bot.actions.pipeline import Step
from bot.app.cog import SharedCog
from bot.interactions.request import Policy
from bot.interactions.responder import responder_for
from bot.ui.controls import Press
from cogs.voices.cards import posts as cards
from db.core.session import Session
from db.queries import stash
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal


class _Unsent(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class VoicesCog(SharedCog):
    async def act_on_form(
        self,
        interaction: discord.Interaction,
        press: Press,
        step: Step[Sequence[Event]],
        policy: Policy,
    ) -> None:
        """Discord forgets a form once it is sent, so a refusal keeps what was written in it."""

        async def attempt(session: Session, play: AnyPlay) -> Sequence[Event]:
            try:
                return await step(session, play)
            except Refusal as refusal:
                raise _Unsent(refusal) from refusal

        try:
            await self.act_on_record(interaction, attempt, policy)
        except _Unsent as unsent:
            draft = {"message_id": press.args, "answers": list(press.values)}
            async with self.bot.store.write() as session:
                key = stash.put(session, press.campaign_id, interaction.user.id, draft, utcnow())
            card = cards.unsent(unsent.refusal, key).but(campaign_id=press.campaign_id)
            await responder_for(interaction).private(card)


def check_may_post(interaction: discord.Interaction) -> None:
    """Discord lets people use commands and forms where it would not let them write."""
    held, channel, member = interaction.permissions, interaction.channel, interaction.user
    if isinstance(channel, discord.Thread):
        allowed = held.send_messages_in_threads and (held.manage_threads or not channel.locked)
    else:
        allowed = held.send_messages
    if not allowed or (isinstance(member, discord.Member) and member.is_timed_out()):
        raise Refusal("You can't send messages here, so I can't post for you. Ask a moderator.")
