"""Which campaign a call is for, and whether a channel is free to take one."""

from discord.utils import utcnow

from bot.interactions.request import ActionRequest, Policy
from db.core.session import Session
from db.queries import campaigns, deliveries
from db.queries.campaigns import Rows
from rules.campaigns import scenes
from rules.core.refusal import Refusal

CAMPAIGNS_A_SERVER = 200


async def locate(session: Session, request: ActionRequest, policy: Policy) -> Rows | None:
    if game := policy.starts:
        assert request.guild_id is not None
        await check_room_in_server(session, request.guild_id)
        blank = game.new_campaign(game.title, request.guild_id, request.channel_ids[0])
        return await campaigns.create(session, blank)
    if (campaign_id := policy.moves or request.campaign_id) is not None:
        rows = await campaigns.by_id(session, campaign_id)
        if (
            rows is None
            or request.guild_id not in (None, rows.campaign["guild_id"])
            or campaigns.is_past_saving(rows.campaign["erase_at"], utcnow())
        ):
            raise Refusal("That card's campaign is gone. Start another with /campaign start.")
        if rows.campaign["erase_at"] and not policy.moves:
            raise Refusal(
                "That card's campaign is gone. A GM can take it back with /campaign move."
            )
        return rows
    rows = await campaigns.find(session, request.channel_ids) if request.guild_id else None
    if rows is None and not policy.campaign_optional:
        raise Refusal(
            "There is no campaign in this channel. Start one with /play or /campaign start."
        )
    return rows


async def check_room_in_server(session: Session, guild_id: int) -> None:
    if await campaigns.count_in(session, guild_id) >= CAMPAIGNS_A_SERVER:
        raise Refusal(
            f"A server can hold {CAMPAIGNS_A_SERVER} campaigns, and this one is full. "
            "Make room with /campaign delete in an old one's channel."
        )


async def check_channel(
    session: Session, request: ActionRequest, moves: int | None = None
) -> int | None:
    """Refuses a channel that is taken. Returns the campaign that must give up this thread."""
    rows, here = await campaigns.find(session, request.channel_ids), request.channel_ids[0]
    if rows is None or rows.campaign["id"] == moves:
        return None
    if rows.campaign["channel_id"] == here:
        raise Refusal("This channel has a campaign already. Use another channel or a thread.")
    owner = campaigns.load(rows, utcnow()).campaign
    has_something = here in scenes.channels_of(owner)
    played = has_something or await deliveries.has_played_in(session, rows.campaign["id"], here)
    if played and request.member_id not in owner.gms:
        raise Refusal(
            f"{owner.settings.name} plays in this thread, so only its GM can split it off. "
            "Use another thread."
        )
    return owner.id if has_something else None
