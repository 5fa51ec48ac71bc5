"""Starting, changing and cancelling timers."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.client import Bot
from bot.app.cog import SharedCog, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Press
from cogs.kit import listings
from cogs.shared.cards.timers import TimerCards
from db.core.session import Session
from rules.campaigns import timers
from rules.core.events import Event
from rules.core.play import AnyPlay

Label = Range[str, 1, timers.LABEL_LENGTH]
Time = Range[str, 1, 50]


class Timers(SharedCog):
    timer = app_commands.Group(name="timer", description="Countdowns, in real time or in beats")

    @timer.command(description="Start a countdown (GM)")
    @app_commands.describe(
        label="What it is for",
        time="Such as 90s, 1h30, 1d4 minutes or 3 beats",
        secret="True unless you choose. False shows the table the countdown, and pings it",
    )
    async def start(
        self, interaction: discord.Interaction, label: Label, time: Time, secret: bool = True
    ) -> None:
        await self.act(
            interaction, lambda play: timers.start(play, label, time, secret=secret), GM_ONLY
        )

    @timer.command(name="list", description="See the pending timers, privately (GM)")
    async def pending(self, interaction: discord.Interaction) -> None:
        async def view(session: Session, play: AnyPlay) -> Card:
            return await listings.opened(session, play, self.bot.registry, "timers")

        await self.show_record(interaction, view, GM_ONLY)

    @timer.command(description="Change the time that a timer has left (GM)")
    @app_commands.describe(
        timer="Which one", time="5m sets it, +2m or -30s moves it, 0 ends it now"
    )
    async def change(self, interaction: discord.Interaction, timer: Label, time: Time) -> None:
        await self.act(
            interaction, lambda play: timers.change(play, timers.find(play, timer), time), GM_ONLY
        )

    @timer.command(description="Cancel a timer (GM)")
    @app_commands.describe(timer="Which one")
    async def cancel(self, interaction: discord.Interaction, timer: Label) -> None:
        await self.act(
            interaction, lambda play: timers.cancel(play, timers.find(play, timer)), GM_ONLY
        )

    @timer.command(description="Let a beat pass in this scene, for timers that count beats (GM)")
    @app_commands.describe(count="One unless you choose")
    async def beat(self, interaction: discord.Interaction, count: Range[int, 1, 100] = 1) -> None:
        await self.act(interaction, lambda play: timers.call_beat(play, count), GM_ONLY)

    @on_press("timer.beat")
    async def press_beat(self, interaction: discord.Interaction, press: Press) -> None:
        def beat(play: AnyPlay) -> list[Event]:
            return timers.call_beat(play.at(timers.by_id(play, press.args).channel_id), 1)

        await self.act(interaction, beat, GM_ONLY)

    @autocomplete(change, "timer")
    @autocomplete(cancel, "timer")
    async def labels(self, interaction: discord.Interaction, typed: str) -> Choices:
        def labels(play: AnyPlay) -> dict[str, str]:
            return {
                timer.id: f"{timer.label} ({timers.spell_left(timer)} left)"
                for timer in timers.pending(play)
            }

        return await self.suggest(interaction, typed, labels, GM_ONLY)

    @on_press("timer.now")
    async def press_now(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda play: timers.fire_now(play, timers.by_id(play, press.args)), GM_ONLY
        )

    @on_press("timer.delay")
    async def press_delay(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction,
            lambda play: timers.change(play, timers.by_id(play, press.args), "+2m"),
            GM_ONLY,
        )

    @on_press("timer.cancel")
    async def press_cancel(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda play: timers.cancel(play, timers.by_id(play, press.args)), GM_ONLY
        )

    @on_press("timer.settle")
    async def settle_inbound(self, interaction: discord.Interaction, press: Press) -> None:
        choice, scene, key = press.args.split(",")
        await self.act(
            interaction,
            lambda play: timers.settle_inbound(play, choice, int(scene) or None, key),
            GM_ONLY,
        )


async def setup(bot: Bot) -> None:
    TimerCards(bot.registry).register()
    await bot.add_cog(Timers(bot))
