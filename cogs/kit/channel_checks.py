"""Whether Discord will let a campaign do what it needs to."""

import logging

import discord

from bot.api import permissions
from bot.api.errors import DISCORD_FAILURES, describe, permanent_cause
from bot.interactions.responder import responder_for
from bot.ui.cards import DISMISS_ROW, Card, Tone
from bot.ui.render import message
from db.core.session import Session
from db.queries import guilds
from rules.core.campaign import Ping
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)

OPEN_YOUR_DMS = (
    "Open this server's Privacy Settings and allow Direct Messages. "
    "Until then, secrets wait in `/gm screen`."
)


async def check_new_campaign(interaction: discord.Interaction) -> None:
    """Tell the new GM, privately, what to fix. Says nothing in the channel if all is well."""
    greeting = Card(
        title="Your secrets will arrive here",
        lines=[f"You are the GM in <#{interaction.channel_id}>. `/gm screen` there has them all."],
        tone=Tone.SECRET,
        rows=[DISMISS_ROW],
    )
    fixes = []
    try:
        await interaction.user.send(**message(greeting))
    except DISCORD_FAILURES as error:
        log.info("A new GM's test DM failed: %s", describe(error))
        if permanent_cause(error):
            fixes.append(f"**I can't DM you.** {OPEN_YOUR_DMS}")
        else:
            fixes.append("**Discord failed my test DM.** If none arrive, use `/gm screen`.")
    await check_permissions(interaction, *fixes)


async def check_permissions(interaction: discord.Interaction, *other_fixes: str) -> None:
    fixes = [*other_fixes]
    if lacking := permissions.missing(interaction.app_permissions):
        lost = "Pictures" if lacking == ["Attach Files"] else "Timers"
        fixes.insert(0, f"**{lost} can't post here.** Give me: {', '.join(lacking)}.")
    if fixes:
        card = Card(title="Before you play", lines=fixes, tone=Tone.WARNING)
        await responder_for(interaction).private(card)


def allowed_ping(
    interaction: discord.Interaction, choice: str | None, role: discord.Role | None
) -> Ping | None:
    """The bot pings only whom the GM could ping, and only if it really can."""
    ping = Ping(choice) if choice else Ping.ROLE if role else None
    if (ping is Ping.ROLE) != (role is not None):
        raise Refusal("To ping a role, give the role option, and no other kind of ping with it.")
    if role and role.is_default():
        raise Refusal("I don't ping @everyone. Choose ping: here, or another role.")
    if ping is Ping.HERE or (role and not role.mentionable):
        needed = "the Mention @everyone, @here and All Roles permission in this channel"
        otherwise = ", or the role must be mentionable" if role else ""
        if not interaction.permissions.mention_everyone:
            raise Refusal(f"To choose that ping you need {needed}{otherwise}.")
        if not interaction.app_permissions.mention_everyone:
            raise Refusal(f"To send that ping I need {needed}{otherwise}.")
    return ping


async def check_starter(session: Session, interaction: discord.Interaction) -> None:
    member = interaction.user
    assert isinstance(member, discord.Member)
    role_id = await guilds.starter_role(session, member.guild.id)
    if role_id and not (member.get_role(role_id) or interaction.permissions.manage_guild):
        raise Refusal("This server lets only one role start campaigns. Ask a server admin for it.")
