"""Deleting a campaign. Its GMs get their copies first, and nothing is done quietly."""

import logging
from dataclasses import dataclass, field

import discord

from bot.answer import DISCORD_FAILURES, Answer, describe
from bot.calls import WHOLE_RECORD, Call
from bot.cards import Button, Card, Tone
from bot.client import Bot
from bot.messages import message
from bot.sending import permanent_cause
from bot.text import escape, members
from cogs.campaigns.files import exported
from db import campaigns, journal
from db.session import Session
from rules.play import AnyPlay
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_TRIES = 3


def confirmation(play: AnyPlay, interaction: discord.Interaction) -> Card:
    _check_caller(play, interaction)
    return Card(
        title=f"Delete {escape(play.campaign.settings.name)}?",
        lines=[
            f"The characters, timers, secrets and record of <#{play.campaign.channel_id}> all go.",
            "It can't be undone. Each GM is sent an export first, and the channel is told.",
        ],
        tone=Tone.BAD,
        rows=[[Button(label="Delete it", action="campaign.delete", style="danger")]],
    )


@dataclass(frozen=True)
class Deletions:
    bot: Bot
    _under_way: set[int | None] = field(default_factory=set)

    async def delete(self, interaction: discord.Interaction, answer: Answer) -> None:
        campaign_id = Call.of(interaction).campaign_id
        if campaign_id in self._under_way:
            raise Refusal("I am deleting it already, so I did nothing this time.")
        self._under_way.add(campaign_id)
        try:
            for _ in range(_TRIES):
                if await self._try(interaction, answer):
                    return
        finally:
            self._under_way.discard(campaign_id)
        raise Refusal("People are still playing, so I deleted nothing. Try again once they stop.")

    async def _try(self, interaction: discord.Interaction, answer: Answer) -> bool:
        """False if play went on meanwhile, which the copies would lack."""

        async def pack(session: Session, play: AnyPlay) -> tuple[AnyPlay, Card, int | None]:
            _check_caller(play, interaction)
            copy = await exported(session, play, self.bot.deck)
            return play, copy, await journal.last_id(session, play.campaign_id)

        play, copy, last_id = await self.bot.pipeline.read(
            Call.of(interaction), None, WHOLE_RECORD, pack
        )
        if play.by_gm and await answer.private(copy) is None:
            raise Refusal("I couldn't give you the export, so I deleted nothing. Try again.")
        notice = f"<@{play.member_id}> is deleting the campaign in <#{play.campaign.channel_id}>."
        letter = copy.but(lines=[notice, *copy.lines])
        failures = {gm: await self._send(gm, letter, dm=True) for gm in play.campaign.gms}
        missed = {gm: error for gm, error in failures.items() if error}
        if not play.by_gm and not all(map(permanent_cause, missed.values())):
            raise Refusal("Discord failed to take a GM's export, so I deleted nothing. Try again.")
        async with self.bot.store.write() as session:
            if await journal.last_id(session, play.campaign_id) != last_id:
                return False
            campaigns.remove(session, play.campaign_id)
        gone = Card(
            title=f"{escape(play.campaign.settings.name)} is deleted",
            lines=[f"<@{play.member_id}> deleted this campaign. `/campaign start` begins another."],
            tone=Tone.SPENT,
        )
        await answer.private(_receipt(play, list(missed)))
        if await self._send(play.campaign.channel_id, gone, dm=False):
            await answer.public(gone)
        return True

    async def _send(self, recipient_id: int, card: Card, *, dm: bool) -> Exception | None:
        """Not by the courier, whose deliveries hold no files and go with the campaign."""
        try:
            if dm:
                recipient_id = (await self.bot.create_dm(discord.Object(recipient_id))).id
            await self.bot.get_partial_messageable(recipient_id).send(**message(card))
        except DISCORD_FAILURES as error:
            log.warning("Could not tell of a campaign's deletion: %s", describe(error))
            return error
        return None


def _check_caller(play: AnyPlay, interaction: discord.Interaction) -> None:
    if not (play.by_gm or interaction.permissions.manage_guild):
        raise Refusal("Only a GM, or someone with Manage Server, can delete the campaign.")


def _receipt(play: AnyPlay, missed: list[int]) -> Card:
    if not missed:
        return Card(title="Deleted", lines=["Every GM has its export by DM."], tone=Tone.GOOD)
    save = ["**Save the file above now.** Discord won't keep that message."] if play.by_gm else []
    lines = [f"I couldn't DM the export to {members(missed)}.", *save]
    return Card(title="Deleted", lines=lines, tone=Tone.WARNING)
