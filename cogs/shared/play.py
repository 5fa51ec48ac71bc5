"""`/play`: one private card with whatever makes sense now, and the shortcuts on it."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.app import running
from bot.app.cog import SharedCog
from bot.app.handlers import Unsplit, on_press, shows
from bot.interactions.autocomplete import Command
from bot.interactions.request import ANYWHERE
from bot.ui.cards import PLAY, Card, merge
from bot.ui.controls import Press
from bot.ui.shortcuts import ANSWERED, RUN, Shortcut
from cogs.shared.cards import actions
from cogs.shared.cards import play as cards
from cogs.shared.cards.desk import desk
from db.core.session import Session
from rules.core.events import Audience
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal


class Playing(SharedCog):
    @app_commands.command(
        name="play", description="Start here: all that you can do now, as buttons"
    )
    @shows(ANYWHERE)
    async def open_card(self, session: Session, play: AnyPlay) -> Card:
        return await self._card(session, play, "")

    @shows(ANYWHERE, on=PLAY)
    async def reopen(self, session: Session, play: AnyPlay, seat: str) -> Card:
        return await self._card(session, play, seat)

    @on_press(RUN)
    async def take_shortcut(self, interaction: discord.Interaction, press: Press) -> None:
        shortcut = Shortcut.read(press.values[0] if press.values else press.args)
        if running.asked_for(running.find(interaction, shortcut.command), shortcut):
            form = await running.form(interaction, shortcut, press.label)
            await self.show(interaction, lambda _: form, ANYWHERE)
        else:
            await running.run_shortcut(interaction, shortcut)

    @on_press(ANSWERED)
    async def take_answers(self, interaction: discord.Interaction, press: Press) -> None:
        await running.run_shortcut(interaction, Shortcut.read(press.args), press.values)

    @shows(on=actions.PLAY_WAIT)
    def open_wait(self, play: AnyPlay, subject: Unsplit) -> Card:
        """A private copy of the card that waits, whose buttons work as the public one's do."""
        if all(each.subject != subject for each in cards.waits_in_view(play)):
            raise Refusal("That is no longer waiting. Press Refresh.")
        allowed = [Audience.TABLE, *[Audience.GMS] * play.by_gm]
        # Cards of other scenes may be redrawn with it, and those may be in private threads.
        about = (e for e in self.bot.registry.status_of(play, subject) if e.subject == subject)
        events = (each for each in about if each.audience in allowed)
        drawn = [self.bot.registry.draw(event) for event in events]
        if play.campaign.has_no_gm:
            drawn = [card.without_the_gms_buttons() for card in drawn]
        copy = merge([card for card in drawn if card.rows] or drawn)
        return copy.but(pings=None, alert=False, picture=None)

    @shows(on=actions.PLAY_ALL)
    def list_commands(self, play: AnyPlay, values: Sequence[str]) -> Card:
        offered = [
            command
            for command in running.commands_of(self.bot).values()
            if _suits(play, command) and running.fits_a_form(command)
        ]
        return cards.every_command(offered, next(iter(values), None))

    async def _card(self, session: Session, play: AnyPlay, seat: str) -> Card:
        if play.campaign.id is None:
            return cards.welcome(self.bot.registry)
        if play.campaign.has_no_gm and (own := self.bot.registry.games[play.game.key].with_no_gm):
            return own(play)
        if play.by_gm and seat != cards.AS_PLAYER:
            return await desk(session, play, self.bot.registry)
        return cards.for_player(play, self.bot.registry)


def _suits(play: AnyPlay, command: Command) -> bool:
    game = getattr(command.binding, "game", None)
    if game not in (None, play.game) or command.qualified_name == "campaign start":
        return False
    return play.by_gm or not command.description.endswith(("(GM)", "Manage Server)"))
