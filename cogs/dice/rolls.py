"""`/roll`, and the buttons on its cards."""

from dataclasses import replace
from datetime import datetime, timedelta

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.app.client import Bot
from bot.app.handlers import acts, on_press
from bot.interactions.autocomplete import autocomplete
from bot.interactions.request import ANYONE, ANYWHERE, Policy
from bot.ui.controls import Press
from cogs.dice import steps
from cogs.dice.cards import rolls as cards
from cogs.dice.cog import DiceCog, Notation, request_for
from db.core.schema import EntryKind
from db.core.session import Session
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

DOUBLE_TAP = timedelta(seconds=2)

# Undo shows the GM what it will take back, so it must pass over a private roll.
_PRIVATE = Policy(campaign_optional=True, kind=EntryKind.NOTE)


class DiceRolls(DiceCog):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._taps: dict[tuple[int, int], datetime] = {}  # by person and message

    @app_commands.command(description="Roll any dice, such as 1d20+5 or 4d6kh3")
    @app_commands.describe(
        dice="The dice, or the name of a saved roll",
        private="Show it only to you, with a button to reveal it",
        to_gm="Send it to the GMs. You see it only if it is private too",
    )
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    async def roll(
        self,
        interaction: discord.Interaction,
        dice: Notation,
        private: bool = False,
        to_gm: bool = False,
    ) -> None:
        async def roll(session: Session, play: AnyPlay) -> list[Event]:
            request = await request_for(session, play.member_id, dice)
            request.private, request.to_gm = private, to_gm
            return await steps.roll(session, play, request)

        policy = ANYONE if to_gm else _PRIVATE if private else ANYWHERE
        await self.act_on_record(interaction, roll, policy)

    autocomplete(roll, "dice")(DiceCog.suggest_dice)

    @on_press(cards.AGAIN)
    async def roll_again(self, interaction: discord.Interaction, press: Press) -> None:
        async def again(session: Session, play: AnyPlay) -> list[Event]:
            self._check_tap(interaction)
            return await steps.roll(session, play, await steps.repeated(session, play, press.args))

        # The channel decides the campaign, so the button outlives the one that it was made in.
        interaction.extras["press"] = replace(press, campaign_id=None)
        await self.act_on_record(interaction, again, ANYWHERE)

    @on_press(cards.AGAIN_IN_SECRET)
    async def roll_again_in_secret(self, interaction: discord.Interaction, press: Press) -> None:
        key, _, to_gm = press.args.partition(",")

        async def again(session: Session, play: AnyPlay) -> list[Event]:
            self._check_tap(interaction)
            return await steps.roll(session, play, await steps.hidden_request(session, play, key))

        await self.act_on_record(interaction, again, ANYONE if to_gm else _PRIVATE)

    @acts(ANYWHERE, on=cards.REVEAL)
    async def reveal(self, session: Session, play: AnyPlay, key: str) -> list[Event]:
        return await steps.reveal(session, play, key)

    def _check_tap(self, interaction: discord.Interaction) -> None:
        """Anyone may roll again as often as they like, but a double tap rolls once."""
        assert interaction.message is not None
        now, tap = utcnow(), (interaction.user.id, interaction.message.id)
        self._taps = {each: at for each, at in self._taps.items() if now - at < DOUBLE_TAP}
        if tap in self._taps:
            raise Refusal("That was a double tap, so I rolled once. Press again for another roll.")
        self._taps[tap] = now
