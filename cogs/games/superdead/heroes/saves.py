"""`/save`, and saves from a sheet or a group card."""

from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete, choices
from bot.interactions.request import ANYWHERE, GM_ONLY
from bot.interactions.responder import Offer, refusal_card
from bot.ui.cards import Button
from bot.ui.controls import Press
from cogs.games.superdead.common.cog import DIFFICULTY, YOUR_HERO, SuperDeadCog
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.model.book import ATTRIBUTES, BOOK, Attribute
from rules.games.superdead.model.sheet import MAX_SCORE
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls import group_saves, saves


class Saves(SuperDeadCog):
    @app_commands.command(description="Test an attribute: a d10, at or under its score")
    @app_commands.describe(
        attribute="What is tested; a skill picks its own",
        skill="Harder if untrained, or even impossible",
        difficulty="Added to the die",
        score="Roll against this number, without a sheet",
        character=YOUR_HERO,
        rolled=ROLLED,
    )
    @app_commands.choices(
        attribute=choices(ATTRIBUTES), skill=choices(list(BOOK.skills)), difficulty=DIFFICULTY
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
        rolled: Faces | None = None,
    ) -> None:
        attempt = saves.Attempt(cast("Attribute | None", attribute), skill, difficulty, score)
        await self.act(
            interaction, lambda play: _save_or_warn(play, attempt, character), ANYWHERE, rolled
        )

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

    @on_press("sheet.save")
    async def from_the_sheet(self, interaction: discord.Interaction, press: Press) -> None:
        hero_id, attribute = press.args.split(",")

        def save(play: SuperPlay) -> list[Event]:
            hero = characters.acting_id(play, hero_id)
            attempt = saves.Attempt(cast("Attribute", attribute))
            return [*_save_or_warn(play, attempt, hero.name), characters.show(play, hero)]

        await self.act(interaction, save)

    @on_press("group.roll")
    async def roll_mine(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda play: group_saves.roll(play, press.args, for_everyone=False)
        )

    @on_press("group.finish")
    async def roll_the_rest(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda play: group_saves.roll(play, press.args, for_everyone=True), GM_ONLY
        )

    @autocomplete(save, "character")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)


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
