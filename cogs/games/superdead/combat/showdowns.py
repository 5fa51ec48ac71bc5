"""`/showdown`."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE, GM_ONLY
from bot.ui.controls import Press
from cogs.games.superdead.combat.cog import FightCog, rest_of
from cogs.games.superdead.common.cog import hero_so_far
from rules.core.events import Event
from rules.core.parsing import read_list
from rules.games.superdead.combat import roster, showdowns
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.state import SuperPlay

_POWER = "The strongest unless you choose"


class Showdowns(FightCog):
    showdown = app_commands.Group(name="showdown", description="Super against super, turn by turn")

    @showdown.command(description="Start a showdown against your own super NPCs (GM)")
    @app_commands.describe(
        foes="Made with /gm npc; separate them with commas", first="Who acts first"
    )
    async def start(
        self, interaction: discord.Interaction, foes: Range[str, 1, 500], first: Name | None = None
    ) -> None:
        await self.act(
            interaction,
            lambda play: showdowns.start(play, roster.read_foes(play, foes, "close"), first),
            GM_ONLY,
        )

    @showdown.command(name="act", description="Take your turn: any die of 4 or more succeeds")
    @app_commands.describe(
        power=_POWER,
        against="Who is involved, with commas; one of them goes next",
        surge="Extra dice",
        rolled=ROLLED,
    )
    async def take_turn(
        self,
        interaction: discord.Interaction,
        power: Name | None = None,
        against: Range[str, 1, 300] | None = None,
        surge: Range[int, 0, 2] = 0,
        rolled: Faces | None = None,
    ) -> None:
        def act(play: SuperPlay, fight: Fight) -> list[Event]:
            return showdowns.act(play, fight, power, surge=surge, against=read_list(against or ""))

        await self.in_fight(interaction, act, ANYONE, rolled)

    @showdown.command(description="Use your turn to get away: any die of 3 or more succeeds")
    @app_commands.describe(power=_POWER, surge="Extra dice", rolled=ROLLED)
    async def flee(
        self,
        interaction: discord.Interaction,
        power: Name | None = None,
        surge: Range[int, 0, 2] = 0,
        rolled: Faces | None = None,
    ) -> None:
        await self.in_fight(
            interaction,
            lambda play, fight: showdowns.act(play, fight, power, surge=surge, fleeing=True),
            ANYONE,
            rolled,
        )

    @showdown.command(name="next", description="Say who goes next")
    @app_commands.describe(who="An ally or a foe")
    async def pass_turn(self, interaction: discord.Interaction, who: Name) -> None:
        await self.in_fight(interaction, lambda play, fight: showdowns.pass_turn(play, fight, who))

    @showdown.command(description="End the showdown (GM)")
    async def end(self, interaction: discord.Interaction) -> None:
        await self.in_fight(interaction, roster.end, GM_ONLY)

    @autocomplete(start, "foes")
    async def foe_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.foe_list(interaction, typed)

    @autocomplete(start, "first")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.anyone(interaction, typed)

    @autocomplete(take_turn, "against")
    @autocomplete(pass_turn, "who")
    async def fighter_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.fighters(interaction, typed)

    @autocomplete(take_turn, "power")
    @autocomplete(flee, "power")
    async def power_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction,
            typed,
            lambda play: [p.name for p in hero_so_far(play, interaction).sheet.powers],
        )

    @on_press("showdown.act")
    async def press_act(self, interaction: discord.Interaction, press: Press) -> None:
        surge, _, power = next(iter(press.values), "0").partition(",")

        def act(play: SuperPlay, fight: Fight) -> list[Event]:
            return showdowns.act(
                play, fight, power or None, surge=int(surge), serial=_serial(press)
            )

        await self.on_fight(interaction, press, act)

    @on_press("showdown.flee")
    async def press_flee(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(
            interaction,
            press,
            lambda play, fight: showdowns.act(
                play, fight, None, fleeing=True, serial=_serial(press)
            ),
        )

    @on_press("showdown.next")
    async def press_next(self, interaction: discord.Interaction, press: Press) -> None:
        await self.on_fight(
            interaction,
            press,
            lambda play, fight: showdowns.pass_turn(play, fight, press.values[0], _serial(press)),
        )


def _serial(press: Press) -> int:
    return int(rest_of(press)[0])
