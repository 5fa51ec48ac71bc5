"""Looking at the party's supplies, and the GM's side of them."""

from collections.abc import Sequence

from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import SharedCog
from bot.app.handlers import Unsplit, acts, shows
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from cogs.shared.cards import actions
from cogs.shared.cards import supplies as cards
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.core.stock import EMPTY, TRACKS, Track
from rules.supplies import scarcity

Level = Range[int, 0, EMPTY]

_LEVEL = "0 is plenty and 5 is none. Rolled unless you choose"


class Supplies(SharedCog):
    group = app_commands.Group(name="supplies", description="Food, ammunition, fuel and medicine")

    @group.command(description="Look at what the party has left")
    @app_commands.describe(track="All four unless you choose")
    @acts()
    def check(self, play: AnyPlay, track: Track | None = None) -> list[Event]:
        return scarcity.inspect(play, [track] if track else TRACKS)

    @group.command(description="Begin tracking supplies, in secret (GM)")
    @app_commands.describe(
        scenario="Doomsday starts with 17 dots of scarcity, and action with 14",
        **dict.fromkeys(TRACKS, _LEVEL),
    )
    @acts(GM_ONLY)
    def start(
        self,
        play: AnyPlay,
        scenario: scarcity.Scenario,
        nourishment: Level | None = None,
        ammunition: Level | None = None,
        gasoline: Level | None = None,
        medicine: Level | None = None,
    ) -> list[Event]:
        given = zip(TRACKS, [nourishment, ammunition, gasoline, medicine], strict=True)
        chosen = {track: level for track, level in given if level is not None}
        return scarcity.start(play, scenario, chosen)

    @group.command(name="show", description="See the four tracks, privately (GM)")
    @shows(GM_ONLY)
    def stocktake(self, play: AnyPlay) -> Card:
        return cards.stocktake(scarcity.stocktake(play))

    @group.command(description="Move a track, in secret (GM)")
    @app_commands.describe(
        track="Which", by="Above 0 for a loss, below 0 for a find", to="0 is plenty and 5 is none"
    )
    @acts(GM_ONLY)
    def change(
        self,
        play: AnyPlay,
        track: Track,
        by: Range[int, -5, 5] | None = None,
        to: Level | None = None,
    ) -> list[Event]:
        if to is not None and by is None:
            return scarcity.set_level(play, track, to)
        if by and to is None:
            return scarcity.move(play, track, by)
        raise Refusal("Give either by, to move the track, or to, to set it.")

    @group.command(description="Days pass on the road, and the food runs down (GM)")
    @app_commands.describe(days="How many")
    @acts(GM_ONLY)
    def travel(self, play: AnyPlay, days: Range[int, 1, 365]) -> list[Event]:
        return scarcity.travel(play, days)

    @acts(GM_ONLY, on=actions.SUPPLIES_MOVE)
    def move(self, play: AnyPlay, args: Unsplit, values: Sequence[str]) -> list[Event]:
        dots, name = [*args.split(","), *values]
        return scarcity.move(play, _track(name), int(dots))

    @acts(GM_ONLY, on=actions.SUPPLIES_PLACE)
    def place(self, play: AnyPlay, owed: int, name: str) -> list[Event]:
        return scarcity.place(play, _track(name), owed)

    @acts(GM_ONLY, on=actions.SUPPLIES_TELL)
    def tell(self, play: AnyPlay, values: Sequence[str]) -> list[Event]:
        return scarcity.inspect(play, [_track(values[0])])


def _track(name: str) -> Track:
    return choose(name, TRACKS, "track")
