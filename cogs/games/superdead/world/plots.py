"""`/plot`: the GM's plans, and the part of them that the table has learned."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import acts, shows, suggests
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.world.cards import plots as cards
from rules.campaigns.durations import read_minutes
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import MAX_SESSION, TEXT_LENGTH
from rules.games.superdead.world import plot, time_passing
from rules.record import notes

Words = Range[str, 1, TEXT_LENGTH]
Clue = Range[str, 1, notes.TEXT_LENGTH]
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
    @shows()
    def show_plot(self, play: SuperPlay) -> Card:
        return cards.outline(play, 0)

    @shows(on=actions.PLOT_PAGE)
    def turn_page(self, play: SuperPlay, page: int) -> Card:
        return cards.outline(play, page)

    @group.command(description="Plan a plot point, in secret (GM)")
    @app_commands.describe(text="What happens", session="The arc's next free one unless you choose")
    @acts(GM_ONLY)
    def point(self, play: SuperPlay, text: Words, session: Session | None = None) -> list[Event]:
        return plot.add_point(play, text, session)

    @group.command(description="Note a lead that the party could follow (GM)")
    @app_commands.describe(text="The lead", known="True if the table has heard of it already")
    @acts(GM_ONLY)
    def hook(self, play: SuperPlay, text: Words, known: bool = False) -> list[Event]:
        return plot.add_lead(play, "hook", text, known=known)

    @group.command(description="Write a clue in secret, or draw one that is still unfound (GM)")
    @app_commands.describe(text="Leave it out to draw one at random")
    @acts(GM_ONLY)
    def clue(self, play: SuperPlay, text: Clue | None = None) -> list[Event]:
        return plot.add_lead(play, "clue", text) if text else plot.draw_clue(play)

    @group.command(description="Plan what the villain does unless stopped, and when (GM)")
    @app_commands.describe(text="What happens", **_WHEN)
    @acts(GM_ONLY)
    def timeline(
        self,
        play: SuperPlay,
        text: Words,
        after: When | None = None,
        day: Day | None = None,
        time: When | None = None,
    ) -> list[Event]:
        return plot.add_to_timeline(play, text, _when(play, after, day, time))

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
        text: Clue | None = None,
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
    @acts(GM_ONLY)
    def reveal(self, play: SuperPlay, entry: Words) -> list[Event]:
        return plot.reveal(play, entry)

    @group.command(description="Forget an entry (GM)")
    @app_commands.describe(entry=_ENTRY)
    @acts(GM_ONLY)
    def remove(self, play: SuperPlay, entry: Words) -> list[Event]:
        return plot.remove(play, entry)

    @acts(GM_ONLY, on=actions.PLOT_REVEAL)
    def press_reveal(self, play: SuperPlay, key: str) -> list[Event]:
        return plot.reveal(play, key)

    @acts(GM_ONLY, on=actions.PLOT_DONE)
    def press_done(self, play: SuperPlay, key: str) -> list[Event]:
        return plot.change(play, key, done=True)

    @suggests(change, "entry", GM_ONLY)
    @suggests(reveal, "entry", GM_ONLY)
    @suggests(remove, "entry", GM_ONLY)
    def entries(self, play: SuperPlay) -> dict[str, str]:
        seen = plot.seen_by_caller(play).items()
        return {key: f"{entry.text} ({cards.KINDS[entry.kind]})" for key, entry in seen}


def _when(play: SuperPlay, after: str | None, day: int | None, time: str | None) -> int | None:
    if after and (day or time):
        raise Refusal("Give either after, or a day and a time, and not both.")
    if after:
        return play.state.time + read_minutes(after, play.secret_dice)
    return time_passing.read_time(play.state.time, day, time) if day or time else None
