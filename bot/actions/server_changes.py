"""What follows when a member leaves, a channel is deleted, or a server removes the bot."""

from collections.abc import Collection

from discord.utils import utcnow

from bot.actions import relocation
from bot.actions.pipeline import Pipeline, as_step
from db.core.schema import EntryKind
from db.core.session import Session
from db.queries import campaigns, guilds
from rules.campaigns import members, scenes, timers
from rules.core.events import Event
from rules.core.play import AnyPlay


async def member_left(session: Session, pipeline: Pipeline, guild_id: int, member_id: int) -> None:
    """They lose their seat in each of the server's campaigns."""
    for campaign_id, was_gm in await campaigns.seats_of(session, guild_id, member_id):
        kind = EntryKind.BARRIER if was_gm else EntryKind.ASIDE
        step = as_step(lambda play: members.depart(play, member_id))
        await pipeline.follow(session, campaign_id, step, kind)


async def channel_deleted(
    session: Session, pipeline: Pipeline, campaign_id: int | None, channel_id: int
) -> None:
    """The campaign's own channel, or one of its threads."""

    async def keep(session: Session, play: AnyPlay) -> list[Event]:
        return relocation.lose_channel(session, play, channel_id)

    if campaign_id is not None:
        await pipeline.follow(
            session, campaign_id, keep, EntryKind.BARRIER, lambda play: _is_in(play, channel_id)
        )


async def match_servers(session: Session, pipeline: Pipeline, present: Collection[int]) -> None:
    """Catch up with the servers that removed or added the bot while it was not looking."""
    for guild_id, departed in (await guilds.known(session)).items():
        if departed and guild_id in present:
            await bot_returned(session, pipeline, guild_id)
        elif not departed and guild_id not in present:
            await bot_removed(session, pipeline, guild_id)


async def bot_removed(session: Session, pipeline: Pipeline, guild_id: int) -> None:
    """Nothing can be posted there, so no timer may run out."""

    def freeze(play: AnyPlay) -> list[Event]:
        timers.freeze(play, frozen=True)
        return []

    await guilds.set_departed(session, guild_id, utcnow())
    for each in await campaigns.in_guild(session, guild_id):
        await pipeline.follow(session, each.id, as_step(freeze), EntryKind.ASIDE)


async def bot_returned(session: Session, pipeline: Pipeline, guild_id: int) -> None:
    if await guilds.has_departed(session, guild_id):
        await guilds.set_departed(session, guild_id, None)
        for each in await campaigns.in_guild(session, guild_id):
            if each.erase_at is None:
                await pipeline.report(session, each.id, timers.PausedWhileAway())


def _is_in(play: AnyPlay, channel_id: int) -> bool:
    return channel_id in scenes.channels_of(play.campaign)
