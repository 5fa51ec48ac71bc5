"""Moving a campaign to another channel, and resuming the scenes that wait for one."""

from collections.abc import Sequence

import discord
from discord.utils import utcnow

from bot.actions import relocation
from bot.actions.campaign_lookup import check_room_in_server
from bot.app.cog import SharedCog
from bot.app.handlers import on_press
from bot.interactions.autocomplete import Choices, choices
from bot.interactions.request import GM_ONLY, ActionRequest, Policy
from bot.ui.controls import Press
from bot.ui.markdown import dotted
from cogs.campaigns.cards import actions
from db.core.schema import EntryKind
from db.core.session import Session
from db.queries import campaigns
from db.queries.campaigns import Listed
from rules.core.campaign import is_waiting
from rules.core.events import Event
from rules.core.parsing import choose, matching
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal


class Moving(SharedCog):
    async def move_here(self, interaction: discord.Interaction, typed: str | None) -> bool:
        chosen = _pick(await self._movable(interaction), typed)

        async def move(session: Session, play: AnyPlay) -> list[Event]:
            campaign = play.campaign
            if not _may_move(interaction, campaign.keepers, campaign.channel_id):
                raise Refusal("Only that campaign's GMs can move it.")
            if chosen.erase_at:
                await check_room_in_server(session, campaign.guild_id)
            campaigns.erase_later(session, chosen.id, None)
            return relocation.move(session, play)

        return await self.act_on_record(
            interaction, move, Policy(moves=chosen.id, kind=EntryKind.BARRIER)
        )

    async def suggest_campaigns(self, interaction: discord.Interaction, typed: str) -> Choices:
        labels = {
            str(each.id): dotted(each.settings["name"], self._whereabouts(each))
            for each in await self._movable(interaction)
        }
        return matching(typed, choices(labels), lambda choice: choice.name)

    @on_press(actions.SCENE_RESUME)
    async def resume_scene(self, interaction: discord.Interaction, press: Press) -> None:
        private = ActionRequest.of(interaction).in_private_thread

        async def resume(session: Session, play: AnyPlay) -> list[Event]:
            return relocation.resume(session, play, int(press.args), private=private)

        await self.act_on_record(interaction, resume, GM_ONLY)

    async def _movable(self, interaction: discord.Interaction) -> list[Listed]:
        async with self.bot.store.read() as session:
            listed = await campaigns.in_guild(session, interaction.guild_id or 0)
        whole = (each for each in listed if not campaigns.is_past_saving(each.erase_at, utcnow()))
        elsewhere = (each for each in whole if each.channel_id != interaction.channel_id)
        return [e for e in elsewhere if _may_move(interaction, e.keepers, e.channel_id)]

    def _whereabouts(self, campaign: Listed) -> str:
        if campaign.erase_at:
            return f"deleted, and kept until {campaign.erase_at:%Y-%m-%d}"
        if is_waiting(campaign.channel_id):
            return "its channel is gone"
        name = getattr(self.bot.get_channel(campaign.channel_id), "name", None)
        return f"in #{name}" if name else "in another channel"


def _may_move(interaction: discord.Interaction, gms: Sequence[int], channel_id: int) -> bool:
    """Manage Server has no other way to reach one with neither a channel nor a GM."""
    orphaned = is_waiting(channel_id) and not gms
    return interaction.user.id in gms or (orphaned and interaction.permissions.manage_guild)


def _pick(movable: list[Listed], typed: str | None) -> Listed:
    if not movable:
        raise Refusal("You are the GM of no other campaign in this server, so I moved nothing.")
    if typed is None and len(movable) > 1:
        raise Refusal("You are the GM of several. Say which, with the campaign option.")
    for each in movable:
        if typed in (None, str(each.id)):
            return each
    return choose(typed or "", movable, "campaign of yours", lambda each: each.settings["name"])
