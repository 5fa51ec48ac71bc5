"""Looking at the party's supplies, and the GM's side of them."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.client import Bot
from bot.app.cog import SharedCog, on_press
from bot.interactions.request import GM_ONLY
from bot.ui.controls import Press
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
    async def check(self, interaction: discord.Interaction, track: Track | None = None) -> None:
        await self.act(
            interaction, lambda play: scarcity.inspect(play, [track] if track else TRACKS)
        )

    @group.command(description="Begin tracking supplies, in secret (GM)")
    @app_commands.describe(
        scenario="Doomsday starts with 17 dots of scarcity, and action with 14",
        **dict.fromkeys(TRACKS, _LEVEL),
    )
    async def start(
        self,
        interaction: discord.Interaction,
        scenario: scarcity.Scenario,
        nourishment: Level | None = None,
        ammunition: Level | None = None,
        gasoline: Level | None = None,
        medicine: Level | None = None,
    ) -> None:
        given = zip(TRACKS, [nourishment, ammunition, gasoline, medicine], strict=True)
        chosen = {track: level for track, level in given if level is not None}
        await self.act(interaction, lambda play: scarcity.start(play, scenario, chosen), GM_ONLY)

    @group.command(name="show", description="See the four tracks, privately (GM)")
    async def stocktake(self, interaction: discord.Interaction) -> None:
        await self.show(
            interaction, lambda play: cards.stocktake(scarcity.stocktake(play)), GM_ONLY
        )

    @group.command(description="Move a track, in secret (GM)")
    @app_commands.describe(
        track="Which", by="Above 0 for a loss, below 0 for a find", to="0 is plenty and 5 is none"
    )
    async def change(
        self,
        interaction: discord.Interaction,
        track: Track,
        by: Range[int, -5, 5] | None = None,
        to: Level | None = None,
    ) -> None:
        def change(play: AnyPlay) -> list[Event]:
            if to is not None and by is None:
                return scarcity.set_level(play, track, to)
            if by and to is None:
                return scarcity.move(play, track, by)
            raise Refusal("Give either by, to move the track, or to, to set it.")

        await self.act(interaction, change, GM_ONLY)

    @group.command(description="Days pass on the road, and the food may run down (GM)")
    @app_commands.describe(days="How many")
    async def travel(self, interaction: discord.Interaction, days: Range[int, 1, 365]) -> None:
        await self.act(interaction, lambda play: scarcity.travel(play, days), GM_ONLY)

    @on_press("supplies.move")
    async def move(self, interaction: discord.Interaction, press: Press) -> None:
        dots, name = [*press.args.split(","), *press.values]
        await self.act(
            interaction, lambda play: scarcity.move(play, _track(name), int(dots)), GM_ONLY
        )

    @on_press("supplies.place")
    async def place(self, interaction: discord.Interaction, press: Press) -> None:
        owed, name = press.args.split(",")
        await self.act(
            interaction, lambda play: scarcity.place(play, _track(name), int(owed)), GM_ONLY
        )

    @on_press("supplies.tell")
    async def tell(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda play: scarcity.inspect(play, [_track(press.values[0])]), GM_ONLY
        )


def _track(name: str) -> Track:
    return choose(name, TRACKS, "track")


async def setup(bot: Bot) -> None:
    cards.register(bot.registry)
    await bot.add_cog(Supplies(bot))
