"""Vehicles."""

from collections.abc import Iterable

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import acts, suggests
from bot.interactions.autocomplete import choices
from bot.interactions.request import GM_ONLY
from cogs.games.squad.cards.vehicles import garage
from cogs.games.squad.cog import DICE, Difficulty, SquadCog, Steps, squad
from cogs.kit.options import Name, Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.squad.model.book import BOOK, MAX_SPEED
from rules.games.squad.model.state import MAX_WEIGHT, SquadPlay
from rules.games.squad.rolls import tasks
from rules.games.squad.world import vehicles


class Vehicles(SquadCog):
    @squad.command(description="See the vehicles, or as a GM, add, change or damage one")
    @app_commands.describe(
        name="Leave it out to list them",
        like="The book's vehicle to start from",
        handling="The die for stunts",
        protection="The armour of those aboard",
        top="Top speed in mph",
        cruise="Cruising speed in mph",
        weight="In pounds",
        damage="To add; below 0 repairs",
        remove="Forget it",
    )
    @app_commands.choices(like=choices(list(BOOK.vehicles)))
    @app_commands.choices(handling=DICE, protection=DICE)
    async def vehicle(
        self,
        interaction: discord.Interaction,
        name: Name | None = None,
        like: str | None = None,
        handling: int | None = None,
        protection: int | None = None,
        top: Range[int, 1, MAX_SPEED] | None = None,
        cruise: Range[int, 1, MAX_SPEED] | None = None,
        weight: Range[int, 1, MAX_WEIGHT] | None = None,
        damage: Range[int, -1000, 1000] = 0,
        remove: bool = False,
    ) -> None:
        dice = {"handling": handling, "protection": protection}
        numbers = {**dice, "top": top, "cruise": cruise, "weight": weight}

        def change(play: SquadPlay) -> list[Event]:
            if not (called := name or like):
                raise Refusal("Say which vehicle, with the name option.")
            if remove:
                return vehicles.remove(play, called)
            return vehicles.save(play, called, like, numbers, damage)

        if name or like or damage or remove or any(numbers.values()):
            await self.act(interaction, change, GM_ONLY)
        else:
            await self.show(interaction, garage)

    @squad.command(description="Get into a vehicle, or out of one")
    @app_commands.describe(vehicle="Leave it out to get out")
    @acts()
    def ride(
        self, play: SquadPlay, vehicle: Name | None = None, character: Yours | None = None
    ) -> list[Event]:
        return vehicles.ride(play, characters.acting(play, character), vehicle)

    @squad.command(description="Try a stunt in the vehicle that you are in")
    @acts()
    def drive(
        self,
        play: SquadPlay,
        difficulty: Difficulty = tasks.USUAL,
        steps: Steps = 0,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return vehicles.drive(play, characters.acting(play, character), difficulty, steps)

    @suggests(vehicle, "name")
    @suggests(ride, "vehicle")
    def vehicle_names(self, play: SquadPlay) -> Iterable[str]:
        return [each.name for each in play.state.vehicles.values()]
