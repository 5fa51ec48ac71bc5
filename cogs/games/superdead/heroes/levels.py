"""`/levelup`."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.app.handlers import acts, on_press, shows
from bot.ui.cards import Card
from bot.ui.controls import Form, Press
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.heroes.cards import levels as cards
from cogs.kit.options import Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.heroes import advancement
from rules.games.superdead.model.state import Hero, SuperPlay


class Levels(SuperDeadCog):
    @app_commands.command(description="Take the improvement that a new level brings")
    @shows()
    def levelup(self, play: SuperPlay, character: Yours | None = None) -> Card:
        return cards.improvements(
            characters.acting(play, character) if character else _next_in_line(play)
        )

    @shows(on=actions.LEVEL_OPEN)
    def open_menu(self, play: SuperPlay, character_id: str) -> Card:
        hero = characters.acting_id(play, character_id) if character_id else _next_in_line(play)
        return cards.improvements(hero)

    @on_press(actions.LEVEL_PICK)
    async def pick(self, interaction: discord.Interaction, press: Press) -> None:
        (hero_id, level), [improvement] = press.args.split(","), press.values

        def details(play: SuperPlay) -> Card | Form:
            hero = characters.acting_id(play, hero_id)
            advancement.check_improvement(play, hero, improvement, int(level))
            return cards.details(hero, improvement, int(level))

        if improvement == "calm":  # the one that needs no details
            await self.act(interaction, lambda p: _improve(p, hero_id, int(level), improvement, []))
        else:
            await self.show(interaction, details)

    @acts(on=actions.LEVEL_TAKE)
    def take(
        self, play: SuperPlay, hero_id: str, level: int, improvement: str, values: Sequence[str]
    ) -> list[Event]:
        return _improve(play, hero_id, level, improvement, list(values))


def _improve(
    play: SuperPlay, hero_id: str, level: int, pick: str, answers: list[str]
) -> list[Event]:
    hero = characters.acting_id(play, hero_id)
    return [*advancement.improve(play, hero, pick, level, answers), characters.show(play, hero)]


def _next_in_line(play: SuperPlay) -> Hero:
    """The caller's current hero, unless only another of theirs has a level to take."""
    current = characters.acting(play, None)
    theirs = (each for each in characters.on_stage(play) if characters.is_theirs(play, each))
    ready = (each for each in [current, *theirs] if each.sheet.earned_level > each.sheet.level)
    return next(ready, current)
