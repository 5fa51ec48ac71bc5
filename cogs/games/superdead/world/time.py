"""`/time`: the game clock. Every skip is previewed before anything is public."""

from collections.abc import Sequence
from typing import cast

from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import acts, shows
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Form, Question
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.world.cards import time as cards
from cogs.kit.options import Who
from rules.campaigns import whereabouts
from rules.campaigns.durations import read_minutes
from rules.campaigns.whereabouts import naming
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.model.clock import HOUR
from rules.games.superdead.model.state import Pastime, SuperPlay
from rules.games.superdead.world import rest, time_passing


class Time(SuperDeadCog):
    time = app_commands.Group(name="time", description="The game clock")

    @time.command(name="show", description="See the day and the hour in the story")
    @shows()
    def clock(self, play: SuperPlay) -> Card:
        return cards.clock(play)

    @time.command(description="Move the clock on, after seeing what falls due (GM)")
    @app_commands.describe(by="Such as 40m, 2 days or 1d4 hours")
    @shows(GM_ONLY)
    def advance(self, play: SuperPlay, by: Range[str, 1, 50]) -> Card:
        return _skip(play, play.state.time + read_minutes(by, play.secret_dice))

    @time.command(name="set", description="Set the clock, after seeing what falls due (GM)")
    @app_commands.describe(time="Such as 21:30 or 6am", day="With none, the next such time")
    @shows(GM_ONLY)
    def set_clock(
        self,
        play: SuperPlay,
        time: Range[str, 1, 20] | None = None,
        day: Range[int, 1, time_passing.LAST_DAY] | None = None,
    ) -> Card:
        return _skip(play, time_passing.read_time(play.state.time, day, time))

    @time.command(name="rest", description="Have those here rest, after seeing what falls due (GM)")
    @app_commands.describe(
        hours="Eight unless you choose",
        safe="False gives sleep but no relief. By default, safe unless away from your safe house",
    )
    @shows(GM_ONLY)
    def plan_rest(
        self,
        play: SuperPlay,
        hours: Range[int, 1, 720] = 8,
        safe: bool | None = None,
        who: Who | None = None,
    ) -> Card:
        if play.state.rests:
            return self._rest_card(play)
        now, until = play.state.time, play.state.time + hours * HOUR
        safe = rest.is_safe_here(play) if safe is None else safe
        action, args = actions.REST_BEGIN, f"{safe:d},{now}"
        if named := naming(play, who).named:
            action, args = actions.REST_BEGIN_SOME, f"{whereabouts.pack(play, named)},{args}"
        card = cards.preview(play, until, rest.due_during(play, until), action, args)
        return card.but(
            lines=[*card.lines, *([] if safe else ["No safe place: sleep, but no relief."])]
        )

    @acts(GM_ONLY, on=actions.TIME_SKIP)
    def skip(self, play: SuperPlay, seen: int, until: int) -> list[Event]:
        time_passing.check_clock(play, seen)
        return time_passing.skip(play, until)

    @acts(GM_ONLY, on=actions.REST_BEGIN)
    def begin_rest(self, play: SuperPlay, safe: int, seen: int, until: int) -> list[Event]:
        time_passing.check_clock(play, seen)
        return rest.begin(play, until, safe=bool(safe))

    @acts(GM_ONLY, on=actions.REST_BEGIN_SOME)
    def begin_for_some(
        self, play: SuperPlay, who: str, safe: int, seen: int, until: int
    ) -> list[Event]:
        time_passing.check_clock(play, seen)
        return rest.begin(whereabouts.unpack(play, who), until, safe=bool(safe))

    @acts(GM_ONLY, on=actions.REST_RESUME)
    def resume_rest(self, play: SuperPlay, scene: int, safe: int, minutes: int) -> list[Event]:
        return rest.resume(play, scene, minutes, safe=bool(safe))

    @shows(GM_ONLY, on=actions.REST_ASK)
    def ask_when(self, play: SuperPlay, rest_id: str) -> Form:
        rest.under_way(play, rest_id)
        question = Question(
            "After how many hours? Blank rolls for it", "3h, 90m or 1d6 hours", 50, required=False
        )
        return Form("Wake them", actions.REST_WAKE, [question], rest_id)

    @acts(GM_ONLY, on=actions.REST_WAKE)
    def wake(self, play: SuperPlay, rest_id: str, values: Sequence[str]) -> list[Event]:
        return rest.wake_after(play, rest_id, values[0])

    @acts(on=actions.REST_SPEND)
    def spend_rest(self, play: SuperPlay, rest_id: str, pastime: str) -> list[Event]:
        return rest.spend_it(play, rest_id, cast("Pastime", pastime))

    @shows(GM_ONLY, on=actions.REST_SHOW)
    def show_rest(self, play: SuperPlay) -> Card:
        return self._rest_card(play)

    @acts(GM_ONLY, on=actions.REST_END)
    def end_rest(self, play: SuperPlay, rest_id: str, until: int) -> list[Event]:
        return rest.end(play, rest_id, until)

    def _rest_card(self, play: SuperPlay) -> Card:
        if not play.state.rests:
            raise Refusal("That rest is over. Start another with /time rest.")
        return self.bot.registry.draw(rest.status(play, next(iter(play.state.rests)))[-1])


def _skip(play: SuperPlay, until: int) -> Card:
    now = play.state.time
    due = time_passing.falling_due(play, time_passing.check_skip(play, until))
    return cards.preview(play, until, due, actions.TIME_SKIP, str(now))
