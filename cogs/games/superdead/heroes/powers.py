"""`/power`."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.app.cog import ROLLED, Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE, ANYWHERE, GM_ONLY
from bot.ui.controls import Press
from cogs.games.superdead.common.cog import DIFFICULTY, YOUR_HERO, SuperDeadCog, hero_so_far
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.combat.phases import after_hit
from rules.games.superdead.harm import wounds
from rules.games.superdead.heroes.powers import Effort, use_power
from rules.games.superdead.heroes.suppression import suppress
from rules.games.superdead.model.sheet import MAX_RANK
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.rollers import alive

Rank = Range[int, 0, MAX_RANK]

_SURGES = [
    Choice(name="1 die, for 1 stress", value=1),
    Choice(name="2 dice, for 3 stress", value=2),
]
_OPTIONS = {
    "power": "Your strongest unless you choose",
    "difficulty": "Moves the target number",
    "character": YOUR_HERO,
    "rolled": ROLLED,
}
_RANK = "Roll at this rank, without a sheet"


class Powers(SuperDeadCog):
    # A roll at a given rank needs no campaign, so it works in DMs and from a user's own install.
    power = app_commands.Group(
        name="power",
        description="Super powers",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=True
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )

    @power.command(description="Use a power: 3d10, and each 6 or more adds to its rank")
    @app_commands.describe(**_OPTIONS, rank=_RANK)
    @app_commands.choices(difficulty=DIFFICULTY)
    async def use(
        self,
        interaction: discord.Interaction,
        power: Name | None = None,
        rank: Rank | None = None,
        difficulty: str | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        effort = Effort(power, 0, difficulty, rank)
        await self.act(
            interaction, lambda play: use_power(play, effort, character), ANYWHERE, rolled
        )

    @power.command(description="Push a power: extra dice and exploding tens, paid for in stress")
    @app_commands.describe(**_OPTIONS, rank=_RANK, dice="One unless you choose")
    @app_commands.choices(difficulty=DIFFICULTY)
    @app_commands.choices(dice=_SURGES)
    async def surge(
        self,
        interaction: discord.Interaction,
        power: Name | None = None,
        dice: int = 1,
        rank: Rank | None = None,
        difficulty: str | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        effort = Effort(power, dice, difficulty, rank)
        await self.act(
            interaction, lambda play: use_power(play, effort, character), ANYWHERE, rolled
        )

    @power.command(description="Bend a power to a new use, for 1 stress")
    @app_commands.describe(**_OPTIONS, stunt="A name for the trick", surge="Surge as well")
    @app_commands.choices(difficulty=DIFFICULTY)
    @app_commands.choices(surge=_SURGES)
    async def stunt(
        self,
        interaction: discord.Interaction,
        stunt: Name,
        power: Name | None = None,
        surge: int = 0,
        difficulty: str | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        effort = Effort(power, surge, difficulty, stunt=stunt)
        await self.act(interaction, lambda play: use_power(play, effort, character), ANYONE, rolled)

    @power.command(description="Meet the hit that is waiting by giving up ranks")
    @app_commands.describe(
        power="Such as Lightning, or Lightning 2, Blink 1",
        armour="True unless you choose: armour goes first",
        character=YOUR_HERO,
    )
    async def soak(
        self,
        interaction: discord.Interaction,
        power: Range[str, 1, 300],
        armour: bool = True,
        character: Name | None = None,
    ) -> None:
        def soak(play: SuperPlay) -> list[Event]:
            hero = alive(play, character)
            hit = wounds.longest_waiting(play, hero)
            return after_hit(play, hit, wounds.soak(play, hero, power, armour=armour))

        await self.act(interaction, soak)

    @power.command(name="suppress", description="Suppress a hero's powers, or lift it (GM)")
    @app_commands.describe(character="Who is hit", ranks="0 lifts it")
    async def suppress_powers(
        self, interaction: discord.Interaction, character: Name, ranks: Range[int, 0, 20]
    ) -> None:
        await self.act(interaction, lambda play: [suppress(alive(play, character), ranks)], GM_ONLY)

    @on_press("sheet.power")
    async def from_the_sheet(self, interaction: discord.Interaction, press: Press) -> None:
        dice, _, power = press.values[0].partition(",")

        def use(play: SuperPlay) -> list[Event]:
            hero = characters.acting_id(play, press.args)
            return [
                *use_power(play, Effort(power, int(dice)), hero.name),
                characters.show(play, hero),
            ]

        await self.act(interaction, use)

    @autocomplete(use, "power")
    @autocomplete(surge, "power")
    @autocomplete(stunt, "power")
    async def power_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        def held(play: SuperPlay) -> dict[str, str]:
            powers = hero_so_far(play, interaction).sheet.powers
            return {power.name: f"{power.name} +{power.rank}" for power in powers}

        return await self.suggest(interaction, typed, held)

    @autocomplete(soak, "power")
    async def powers_to_soak_with(self, interaction: discord.Interaction, typed: str) -> Choices:
        def held(play: SuperPlay) -> dict[str, str]:
            powers = hero_so_far(play, interaction).sheet.powers
            # Here "Lightning +3" means three ranks, so it can't be the label for one.
            return {power.name: f"{power.name} (up to {power.rank})" for power in powers}

        return await self.suggest(interaction, typed, held)

    @autocomplete(stunt, "stunt")
    async def stunt_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        def known(play: SuperPlay) -> list[str]:
            sheet = hero_so_far(play, interaction).sheet
            return [*sheet.stunts, *sheet.stunts_tried]

        return await self.suggest(interaction, typed, known)

    @autocomplete(use, "character")
    @autocomplete(surge, "character")
    @autocomplete(stunt, "character")
    @autocomplete(soak, "character")
    @autocomplete(suppress_powers, "character")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)
