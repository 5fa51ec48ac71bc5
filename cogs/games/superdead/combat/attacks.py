"""`/attack`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE
from cogs.games.superdead.combat.cog import FightCog
from cogs.games.superdead.common.cog import DIFFICULTY, YOUR_HERO, hero_so_far
from rules.campaigns import characters
from rules.games.superdead.combat.battlefield import positions, weapons
from rules.games.superdead.combat.lone_attacks import Wish, attack
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.state import SuperPlay


class Attacks(FightCog):
    @app_commands.command(
        name="attack", description="Attack: rolled at once, or in a fight, declared"
    )
    @app_commands.rename(arm="with", band="range")
    @app_commands.describe(
        target="Anyone or anything; in a fight, a power can take several, with commas",
        arm="A weapon or a power",
        surge="Extra dice for a power",
        aim="Against a zombie",
        band="Outside a fight, how far off the target is",
        difficulty="Added to the roll",
        now="GM: in a fight, roll it at once, out of turn",
        character=YOUR_HERO,
        rolled=ROLLED,
    )
    @app_commands.choices(difficulty=DIFFICULTY)
    async def strike(
        self,
        interaction: discord.Interaction,
        target: Range[str, 1, 200] | None = None,
        arm: Name | None = None,
        surge: Range[int, 0, 2] = 0,
        aim: Literal["head", "body"] | None = None,
        band: Band | None = None,
        difficulty: str | None = None,
        now: bool = False,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        wish = Wish(target, arm, surge, aim, band, difficulty, now)
        await self.act(interaction, lambda play: attack(play, wish, character), ANYONE, rolled)

    @autocomplete(strike, "target")
    async def targets(self, interaction: discord.Interaction, typed: str) -> Choices:
        def names(play: SuperPlay) -> list[str]:
            fight = play.state.fights.get(play.channel_id)
            foes = (
                [positions.name_of(play, foe) for foe in positions.standing(fight)]
                if fight
                else ["Zombie"]
            )
            return [*foes, *(hero.name for hero in characters.on_stage(play))]

        return await self.suggest(interaction, typed, names)

    @autocomplete(strike, "arm")
    async def arm_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction,
            typed,
            lambda play: [arm.name for arm in weapons.arms(play, hero_so_far(play, interaction))],
        )

    @autocomplete(strike, "character")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)
