"""`/time`: the game clock. Every skip is previewed before anything is public."""

from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import on_press
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Press
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.world.cards import time as cards
from rules.campaigns.durations import read_minutes
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.model.clock import HOUR
from rules.games.superdead.model.state import Pastime, SuperPlay
from rules.games.superdead.world import rest, time_passing


class Time(SuperDeadCog):
    time = app_commands.Group(name="time", description="The game clock")

    @time.command(name="show", description="See the day and the hour in the story")
    async def clock(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, cards.clock)

    @time.command(description="Move the clock on, after seeing what falls due (GM)")
    @app_commands.describe(by="Such as 40m, 2 days or 1d4 hours")
    async def advance(self, interaction: discord.Interaction, by: Range[str, 1, 50]) -> None:
        def preview(play: SuperPlay) -> Card:
            return _skip(play, play.state.time + read_minutes(by, play.secret_dice))

        await self.show(interaction, preview, GM_ONLY)

    @time.command(name="set", description="Set the clock, after seeing what falls due (GM)")
    @app_commands.describe(time="Such as 21:30 or 6am", day="With none, the next such time")
    async def set_clock(
        self,
        interaction: discord.Interaction,
        time: Range[str, 1, 20] | None = None,
        day: Range[int, 1, time_passing.LAST_DAY] | None = None,
    ) -> None:
        await self.show(
            interaction,
            lambda play: _skip(play, time_passing.read_time(play.state.time, day, time)),
            GM_ONLY,
        )

    @time.command(name="rest", description="Have the party rest, after seeing what falls due (GM)")
    @app_commands.describe(hours="Eight unless you choose", safe="False gives sleep but no relief")
    async def plan_rest(
        self, interaction: discord.Interaction, hours: Range[int, 1, 720] = 8, safe: bool = True
    ) -> None:
        def preview(play: SuperPlay) -> Card:
            if play.state.rests:
                return self._rest_card(play)
            now, until = play.state.time, play.state.time + hours * HOUR
            due = rest.due_during(play, until)
            return cards.preview(play, until, due, "rest.begin", f"{safe:d},{now}")

        await self.show(interaction, preview, GM_ONLY)

    @on_press("time.skip")
    async def skip(self, interaction: discord.Interaction, press: Press) -> None:
        def skip(play: SuperPlay) -> list[Event]:
            seen, until = map(int, press.args.split(","))
            time_passing.check_clock(play, seen)
            return time_passing.skip(play, until)

        await self.act(interaction, skip, GM_ONLY)

    @on_press("rest.begin")
    async def begin_rest(self, interaction: discord.Interaction, press: Press) -> None:
        def begin(play: SuperPlay) -> list[Event]:
            safe, seen, until = map(int, press.args.split(","))
            time_passing.check_clock(play, seen)
            return rest.begin(play, until, safe=bool(safe))

        await self.act(interaction, begin, GM_ONLY)

    @on_press("rest.spend")
    async def spend_rest(self, interaction: discord.Interaction, press: Press) -> None:
        rest_id, pastime = press.args.split(",")
        await self.act(
            interaction, lambda play: rest.spend_it(play, rest_id, cast("Pastime", pastime))
        )

    @on_press("rest.show")
    async def show_rest(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.show(interaction, self._rest_card, GM_ONLY)

    @on_press("rest.end")
    async def end_rest(self, interaction: discord.Interaction, press: Press) -> None:
        rest_id, until = press.args.split(",")
        await self.act(interaction, lambda play: rest.end(play, rest_id, int(until)), GM_ONLY)

    def _rest_card(self, play: SuperPlay) -> Card:
        if not play.state.rests:
            raise Refusal("That rest is over. Start another with /time rest.")
        return self.bot.registry.draw(rest.status(play, next(iter(play.state.rests)))[-1])


def _skip(play: SuperPlay, until: int) -> Card:
    now = play.state.time
    due = time_passing.falling_due(play, time_passing.check_skip(play, until))
    return cards.preview(play, until, due, "time.skip", str(now))
