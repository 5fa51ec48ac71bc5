"""`/plot`: the GM's plans, and the part of them that the table has learned."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import GM_ONLY
from bot.ui.controls import Press
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.world.cards import plots as cards
from rules.campaigns.durations import read_minutes
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import MAX_SESSION, TEXT_LENGTH
from rules.games.superdead.world import plot, time_passing

Words = Range[str, 1, TEXT_LENGTH]
Session = Range[int, 1, MAX_SESSION]
When = Range[str, 1, 50]
Day = Range[int, 1, time_passing.LAST_DAY]

_ENTRY = "Pick it, or type some of its words"
_WHEN = {
    "after": "From now, such as 6h or 1d4 days",
    "day": "Or on this day",
    "time": "Such as 21:30",
}


class Plots(SuperDeadCog):
    group = app_commands.Group(name="plot", description="Plot points, hooks, clues and the villain")

    @group.command(name="show", description="See the hooks and clues found so far. A GM sees all")
    async def show_plot(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, lambda play: cards.outline(play, 0))

    @on_press("plot.page")
    async def turn_page(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(interaction, lambda play: cards.outline(play, int(press.args)))

    @group.command(description="Plan a plot point, in secret (GM)")
    @app_commands.describe(text="What happens", session="The arc's next free one unless you choose")
    async def point(
        self, interaction: discord.Interaction, text: Words, session: Session | None = None
    ) -> None:
        await self.act(interaction, lambda play: plot.add_point(play, text, session), GM_ONLY)

    @group.command(description="Note a lead that the party could follow (GM)")
    @app_commands.describe(text="The lead", known="True if the table has heard of it already")
    async def hook(
        self, interaction: discord.Interaction, text: Words, known: bool = False
    ) -> None:
        await self.act(
            interaction, lambda play: plot.add_lead(play, "hook", text, known=known), GM_ONLY
        )

    @group.command(description="Write a clue in secret, or draw one that is still unfound (GM)")
    @app_commands.describe(text="Leave it out to draw one at random")
    async def clue(self, interaction: discord.Interaction, text: Words | None = None) -> None:
        def clue(play: SuperPlay) -> list[Event]:
            return plot.add_lead(play, "clue", text) if text else plot.draw_clue(play)

        await self.act(interaction, clue, GM_ONLY)

    @group.command(description="Plan what the villain does unless stopped, and when (GM)")
    @app_commands.describe(text="What happens", **_WHEN)
    async def timeline(
        self,
        interaction: discord.Interaction,
        text: Words,
        after: When | None = None,
        day: Day | None = None,
        time: When | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda play: plot.add_to_timeline(play, text, _when(play, after, day, time)),
            GM_ONLY,
        )

    @group.command(description="See an entry, reword it, move it or mark it done (GM)")
    @app_commands.describe(
        entry=_ENTRY,
        text="Its new words",
        done="Played, followed up or foiled",
        session="For a plot point",
        **_WHEN,
    )
    async def change(
        self,
        interaction: discord.Interaction,
        entry: Words,
        text: Words | None = None,
        done: bool | None = None,
        session: Session | None = None,
        after: When | None = None,
        day: Day | None = None,
        time: When | None = None,
    ) -> None:
        def change(play: SuperPlay) -> list[Event]:
            at = _when(play, after, day, time)
            return plot.change(play, entry, text=text, session=session, at=at, done=done)

        if done is None and not (text or session or after or day or time):
            await self.show(interaction, lambda play: cards.opened(play, entry), GM_ONLY)
        else:
            await self.act(interaction, change, GM_ONLY)

    @group.command(description="Tell the table a hook, a clue or a turn of events (GM)")
    @app_commands.describe(entry=_ENTRY)
    async def reveal(self, interaction: discord.Interaction, entry: Words) -> None:
        await self.act(interaction, lambda play: plot.reveal(play, entry), GM_ONLY)

    @group.command(description="Forget an entry (GM)")
    @app_commands.describe(entry=_ENTRY)
    async def remove(self, interaction: discord.Interaction, entry: Words) -> None:
        await self.act(interaction, lambda play: plot.remove(play, entry), GM_ONLY)

    @on_press("plot.reveal")
    async def press_reveal(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: plot.reveal(play, press.args), GM_ONLY)

    @on_press("plot.done")
    async def press_done(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: plot.change(play, press.args, done=True), GM_ONLY)

    @autocomplete(change, "entry")
    @autocomplete(reveal, "entry")
    @autocomplete(remove, "entry")
    async def entries(self, interaction: discord.Interaction, typed: str) -> Choices:
        def entries(play: SuperPlay) -> dict[str, str]:
            seen = plot.seen_by_caller(play).items()
            return {key: f"{entry.text} ({cards.KINDS[entry.kind]})" for key, entry in seen}

        return await self.suggest(interaction, typed, entries, GM_ONLY)


def _when(play: SuperPlay, after: str | None, day: int | None, time: str | None) -> int | None:
    if after and (day or time):
        raise Refusal("Give either after, or a day and a time, and not both.")
    if after:
        return play.state.time + read_minutes(after, play.secret_dice)
    return time_passing.read_time(play.state.time, day, time) if day or time else None
