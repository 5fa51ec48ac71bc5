"""An action's request and policy: who is asking, from where, and who may."""

from dataclasses import dataclass, field
from typing import Literal, Self

import discord

from bot.interactions.responder import is_from_menu, name_of
from bot.ui.cards import ButtonAction
from bot.ui.controls import is_on_private_card, press_of, way_back
from db.core.schema import EntryKind
from rules.core.play import AnyGame

ALLOW_ANYWAY = ButtonAction("gm.allow")
AS_MEANT = ButtonAction("name.meant")


@dataclass(frozen=True)
class ActionRequest:
    """What the pipeline needs to know of an interaction."""

    interaction_id: int
    token: str = field(repr=False)
    action: str  # a command, or a button's action
    member_id: int
    guild_id: int | None
    channel_ids: tuple[int, ...]  # the channel, then its parent if it is a thread
    in_private_thread: bool
    campaign_id: int | None  # a button names its campaign, since it may be pressed in a DM
    prompt: str | None
    message_id: int | None  # the card that was pressed
    on_public: bool  # which everyone in the channel can see
    from_menu: bool
    from_play: bool  # the private card of /play, or one that took its place
    drawn_for: str | None  # the mark of the character whom that card showed
    overruling: bool  # a GM pressed Allow anyway
    rolled: str | None  # the faces of physical dice

    @classmethod
    def of(cls, interaction: discord.Interaction, rolled: str | None = None) -> Self:
        channel, press = interaction.channel, press_of(interaction)
        parent = [channel.parent_id] if isinstance(channel, discord.Thread) else []
        return cls(
            interaction_id=interaction.id,
            token=interaction.token,
            action=name_of(interaction),
            member_id=interaction.user.id,
            guild_id=interaction.guild_id,
            channel_ids=(interaction.channel_id or 0, *parent),
            in_private_thread=isinstance(channel, discord.Thread) and channel.is_private(),
            campaign_id=press.campaign_id if press else None,
            prompt=press.prompt or None if press else None,
            message_id=interaction.message.id if interaction.message else None,
            on_public=bool(interaction.message) and not is_on_private_card(interaction),
            from_menu=is_from_menu(interaction),
            from_play=way_back(interaction) is not None,
            drawn_for=interaction.extras.get("drawn_for"),
            overruling=bool(press and press.action == ALLOW_ANYWAY),
            rolled=rolled,
        )


@dataclass(frozen=True)
class Policy:
    """Who may take an action, and how it is recorded."""

    gm_only: bool = False
    # Who may take a GM's action in a campaign that has none. It must then show them no secret.
    with_no_gm: Literal["nobody", "organiser", "players"] = "nobody"
    # Outside a campaign the rule runs on a blank one, and nothing is stored.
    campaign_optional: bool = False
    # For what a player can do that sends the GMs a DM.
    rate_limited: bool = False
    # Reads all of the journal, which can take seconds, so it waits in a line of its own.
    whole_record: bool = False
    # Nothing that is stored or sent says who took it, or from which of the campaign's channels.
    anonymous: bool = False
    # Pressed in a DM, its answer leaves out what is about to arrive in that DM.
    told_once: bool = False
    starts: AnyGame | None = None
    moves: int | None = None  # the campaign that it brings to this channel
    kind: EntryKind = EntryKind.STEP


ANYONE = Policy()
ANYWHERE = Policy(campaign_optional=True)
GM_ONLY = Policy(gm_only=True)
GM_OR_ORGANISER = Policy(gm_only=True, with_no_gm="organiser")
GM_OR_TABLE = Policy(gm_only=True, with_no_gm="players")
WHOLE_RECORD = Policy(whole_record=True)
GMS_WHOLE_RECORD = Policy(gm_only=True, whole_record=True)
RATE_LIMITED = Policy(rate_limited=True)
ASIDE = Policy(kind=EntryKind.ASIDE)
ANONYMOUS = Policy(anonymous=True, kind=EntryKind.ASIDE)
