"""Starting, changing and cancelling timers."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import SharedCog
from bot.app.handlers import acts, suggests
from bot.interactions.request import GM_ONLY
from cogs.kit import listings
from cogs.shared.cards import actions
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
    @acts(GM_ONLY)
    def start(self, play: AnyPlay, label: Label, time: Time, secret: bool = True) -> list[Event]:
        return timers.start(play, label, time, secret=secret)

    @timer.command(name="list", description="See the pending timers, privately (GM)")
    async def pending(self, interaction: discord.Interaction) -> None:
        await listings.show(self, interaction, "timers")

    @timer.command(description="Change the time that a timer has left (GM)")
    @app_commands.describe(
        timer="Which one", time="5m sets it, +2m or -30s moves it, 0 ends it now"
    )
    @acts(GM_ONLY)
    def change(self, play: AnyPlay, timer: Label, time: Time) -> list[Event]:
        return timers.change(play, timers.find(play, timer), time)

    @timer.command(description="Cancel a timer (GM)")
    @app_commands.describe(timer="Which one")
    @acts(GM_ONLY)
    def cancel(self, play: AnyPlay, timer: Label) -> list[Event]:
        return timers.cancel(play, timers.find(play, timer))

    @timer.command(description="Let a beat pass in this scene, for timers that count beats (GM)")
    @app_commands.describe(count="One unless you choose")
    @acts(GM_ONLY)
    def beat(self, play: AnyPlay, count: Range[int, 1, 100] = 1) -> list[Event]:
        return timers.call_beat(play, count)

    @acts(GM_ONLY, on=actions.TIMER_BEAT)
    def press_beat(self, play: AnyPlay, timer_id: str) -> list[Event]:
        return timers.call_beat(play.at(timers.by_id(play, timer_id).channel_id), 1)

    @suggests(change, "timer", GM_ONLY)
    @suggests(cancel, "timer", GM_ONLY)
    def labels(self, play: AnyPlay) -> dict[str, str]:
        return {
            timer.id: f"{timer.label} ({timers.spell_left(timer)} left)"
            for timer in timers.pending(play)
        }

    @acts(GM_ONLY, on=actions.TIMER_NOW)
    def press_now(self, play: AnyPlay, timer_id: str) -> list[Event]:
        return timers.fire_now(play, timers.by_id(play, timer_id))

    @acts(GM_ONLY, on=actions.TIMER_DELAY)
    def press_delay(self, play: AnyPlay, timer_id: str) -> list[Event]:
        return timers.change(play, timers.by_id(play, timer_id), "+2m")

    @acts(GM_ONLY, on=actions.TIMER_HOLD)
    def press_hold(self, play: AnyPlay, timer_id: str, held: int) -> list[Event]:
        return timers.hold(play, timers.by_id(play, timer_id), held=bool(held))

    @acts(GM_ONLY, on=actions.TIMER_CANCEL)
    def press_cancel(self, play: AnyPlay, timer_id: str) -> list[Event]:
        return timers.cancel(play, timers.by_id(play, timer_id))

    @acts(GM_ONLY, on=actions.TIMER_SETTLE)
    def settle_inbound(self, play: AnyPlay, choice: str, scene: int, key: str) -> list[Event]:
        return timers.settle_inbound(play, choice, scene or None, key)
