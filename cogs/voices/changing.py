"""What a right-click on a post offers: Edit, Delete, and Who said this?"""

from contextlib import suppress

import discord
from discord import app_commands

from bot.actions import addressing
from bot.actions import posts as record
from bot.api.errors import DISCORD_FAILURES
from bot.app.handlers import on_press
from bot.interactions.request import ANYONE, Policy
from bot.interactions.responder import answering
from bot.ui.cards import Card
from bot.ui.controls import Form, Press
from cogs.voices.cards import actions
from cogs.voices.cards import posts as cards
from cogs.voices.cog import VoicesCog, check_may_post
from db.core.schema import EntryKind
from db.core.session import Session
from db.queries import deliveries
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.voices import posts
from rules.voices.posts import Said

# Undo could only bring back words that are meant to be gone.
_REWRITING = Policy(kind=EntryKind.NOTE)


class ChangingPosts(VoicesCog):
    async def cog_load(self) -> None:
        await super().cog_load()
        menus = {"Edit": self.open_edit, "Delete": self.ask_to_delete, "Who said this?": self.who}
        for name, callback in menus.items():
            self.bot.tree.add_command(app_commands.ContextMenu(name=name, callback=callback))

    async def who(self, interaction: discord.Interaction, message: discord.Message) -> None:
        async def author(session: Session, play: AnyPlay) -> Card:
            post = await record.find(session, play, message.id)
            return cards.author(post.said, post.entry)

        await self.show_record(interaction, author, ANYONE)

    async def open_edit(self, interaction: discord.Interaction, message: discord.Message) -> None:
        async def form(session: Session, play: AnyPlay) -> Form:
            post = await _editable(interaction, session, play, message.id)
            return cards.edit_form(message.id, post.said.text)

        await self.show_record(interaction, form, ANYONE)

    @on_press(actions.POST_EDIT)
    async def edit(self, interaction: discord.Interaction, press: Press) -> None:
        async def edit(session: Session, play: AnyPlay) -> list[Event]:
            post = await _editable(interaction, session, play, int(press.args))
            cards.check_length(said := posts.edited(play, post.said, press.values[0]))
            await self._rewrite(session, play, post, said)
            return [posts.PostEdited(player_id=play.member_id, in_reach=in_reach)]

        async with answering(interaction):
            place = press.campaign_id or 0, interaction.channel_id or 0
            async with self.bot.store.glance() as session:
                sent = await deliveries.shown_on(session, *place, int(press.args))
            in_reach = not sent or await self._can_change(sent.recipient_id, sent.webhook_id)
            await self.act_on_form(interaction, press, edit, _REWRITING)

    async def ask_to_delete(
        self, interaction: discord.Interaction, message: discord.Message
    ) -> None:
        async def ask(session: Session, play: AnyPlay) -> Card:
            post = await _theirs(session, play, message.id)
            return cards.ask_to_delete(post.said, message.id, in_reach=in_reach)

        webhook_id = None if message.interaction_metadata else message.webhook_id
        in_reach = await self._can_change(message.channel.id, webhook_id)
        await self.show_record(interaction, ask, ANYONE)

    @on_press(actions.POST_DELETE)
    async def delete(self, interaction: discord.Interaction, press: Press) -> None:
        async def delete(session: Session, play: AnyPlay) -> list[Event]:
            post = await _theirs(session, play, int(press.args))
            left = None if post.entry.undone else posts.deleted(play, post.said)
            await self._rewrite(session, play, post, left)
            return [posts.PostDeleted(player_id=play.member_id, dice_stay=bool(left))]

        await self.act_on_record(interaction, delete, _REWRITING)

    async def _rewrite(
        self, session: Session, play: AnyPlay, post: record.Post, said: Said | None
    ) -> None:
        drawn = addressing.draw(self.bot.registry, play, [said])[0] if said else None
        await record.rewrite(session, play, post, drawn)

    async def _can_change(self, channel_id: int, webhook_id: int | None) -> bool:
        """If Discord won't say, the outbox finds out, and tells the GMs."""
        with suppress(*DISCORD_FAILURES):
            return not webhook_id or bool(await self.bot.webhooks.find(channel_id, webhook_id))
        return True


async def _theirs(session: Session, play: AnyPlay, message_id: int) -> record.Post:
    post = await record.find(session, play, message_id)
    posts.check_theirs(play, post.said)
    return post


async def _editable(
    interaction: discord.Interaction, session: Session, play: AnyPlay, message_id: int
) -> record.Post:
    post = await _theirs(session, play, message_id)
    check_may_post(interaction)
    if post.entry.undone:
        raise Refusal("That post was withdrawn by an undo. Write another with /say.")
    return post
