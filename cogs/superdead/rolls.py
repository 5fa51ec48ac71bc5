"""`/save` and `/power`."""

from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.answer import Offer, refusal_card
from bot.calls import ANYWHERE
from bot.cards import Button
from bot.cog import Choices, choices, on_press
from bot.controls import Press
from cogs.superdead.cog import Name, SuperDeadCog
from rules import characters
from rules.events import Event
from rules.superdead import powers, saves
from rules.superdead.book import ATTRIBUTES, BOOK, Attribute
from rules.superdead.difficulty import DIFFICULTIES
from rules.superdead.sheet import MAX_RANK, MAX_SCORE
from rules.superdead.state import SuperPlay

_DIFFICULTIES = choices({name: f"{name} ({step:+})" for name, step in DIFFICULTIES.items()})
_SURGES = [
    Choice(name="1 die, for 1 stress", value=1),
    Choice(name="2 dice, for 3 stress", value=2),
]
_POWER_OPTIONS = {
    "power": "Your strongest unless you choose",
    "rank": "Roll at this rank, without a sheet",
    "difficulty": "Moves the target number",
    "character": "Your current hero unless you choose",
}
# These rolls need no campaign, so they also work in DMs and from a user's own install.
_CONTEXTS = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
_INSTALLS = app_commands.AppInstallationType(guild=True, user=True)


class Rolls(SuperDeadCog):
    power = app_commands.Group(
        name="power",
        description="Roll a super power",
        allowed_contexts=_CONTEXTS,
        allowed_installs=_INSTALLS,
    )

    @app_commands.command(description="Test an attribute: a d10, at or under its score")
    @app_commands.describe(
        attribute="What is tested; a skill picks its own",
        skill="Harder if untrained, or even impossible",
        difficulty="Added to the die",
        score="Roll against this number, without a sheet",
        character="Your current hero unless you choose",
    )
    @app_commands.choices(
        attribute=choices(ATTRIBUTES), skill=choices(list(BOOK.skills)), difficulty=_DIFFICULTIES
    )
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    async def save(
        self,
        interaction: discord.Interaction,
        attribute: str | None = None,
        skill: str | None = None,
        difficulty: str | None = None,
        score: Range[int, 1, MAX_SCORE] | None = None,
        character: Name | None = None,
    ) -> None:
        attempt = saves.Attempt(cast("Attribute | None", attribute), skill, difficulty, score)
        await self.act(interaction, lambda play: _save_or_warn(play, attempt, character), ANYWHERE)

    @on_press("save.insist")
    async def roll_anyway(self, interaction: discord.Interaction, press: Press) -> None:
        attribute, skill, difficulty, score, hero_id = press.args.split(",")
        attempt = saves.Attempt(
            cast("Attribute | None", attribute or None),
            skill or None,
            difficulty or None,
            int(score) if score else None,
        )

        def insist(play: SuperPlay) -> list[Event]:
            name = characters.by_id(play, hero_id).name if hero_id else None
            return saves.save(play, attempt, name, insist=True)

        await self.act(interaction, insist, ANYWHERE)

    @power.command(description="Use a power: 3d10, and each 6 or more adds to its rank")
    @app_commands.describe(**_POWER_OPTIONS)
    @app_commands.choices(difficulty=_DIFFICULTIES)
    async def use(
        self,
        interaction: discord.Interaction,
        power: Name | None = None,
        rank: Range[int, 0, MAX_RANK] | None = None,
        difficulty: str | None = None,
        character: Name | None = None,
    ) -> None:
        effort = powers.Effort(power, 0, difficulty, rank)
        await self.act(
            interaction, lambda play: powers.use_power(play, effort, character), ANYWHERE
        )

    @power.command(description="Push a power: extra dice and exploding tens, paid for in stress")
    @app_commands.describe(**_POWER_OPTIONS, dice="One unless you choose")
    @app_commands.choices(difficulty=_DIFFICULTIES)
    @app_commands.choices(dice=_SURGES)
    async def surge(
        self,
        interaction: discord.Interaction,
        power: Name | None = None,
        dice: int = 1,
        rank: Range[int, 0, MAX_RANK] | None = None,
        difficulty: str | None = None,
        character: Name | None = None,
    ) -> None:
        effort = powers.Effort(power, dice, difficulty, rank)
        await self.act(
            interaction, lambda play: powers.use_power(play, effort, character), ANYWHERE
        )

    @use.autocomplete("power")
    @surge.autocomplete("power")
    async def power_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        def held(play: SuperPlay) -> dict[str, str]:
            sheet = characters.acting(play, interaction.namespace.character).sheet
            return {power.name: f"{power.name} +{power.rank}" for power in sheet.powers}

        return await self.suggest(interaction, typed, held)

    @save.autocomplete("character")
    @use.autocomplete("character")
    @surge.autocomplete("character")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.heroes(interaction, typed)


def _save_or_warn(play: SuperPlay, attempt: saves.Attempt, character: str | None) -> list[Event]:
    try:
        return saves.save(play, attempt, character)
    except saves.Hopeless as warning:
        parts = [
            attempt.attribute,
            attempt.skill,
            attempt.difficulty,
            attempt.score,
            warning.hero_id,
        ]
        args = ",".join(str(part or "") for part in parts)
        anyway = Button(label="Roll anyway", action="save.insist", args=args)
        card = refusal_card(warning).but(campaign_id=play.campaign.id, rows=[[anyway]])
        raise Offer(card) from warning
