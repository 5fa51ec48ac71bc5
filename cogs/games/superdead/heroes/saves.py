"""`/save`, and saves from a sheet or a group card."""

from typing import cast

from discord import app_commands
from discord.app_commands import Range

from bot.api.command_scopes import GLOBAL
from bot.app.handlers import acts
from bot.interactions.autocomplete import choices
from bot.interactions.request import ANYWHERE, GM_ONLY
from bot.interactions.responder import Offer, refusal_card
from bot.ui.cards import Button
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import Actor, Difficulty, SuperDeadCog
from cogs.kit.options import Rolled
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.heroes import recounts
from rules.games.superdead.model import people
from rules.games.superdead.model.book import ATTRIBUTES, BOOK, Attribute
from rules.games.superdead.model.sheet import MAX_SCORE
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls import group_saves, saves


class Saves(SuperDeadCog):
    @app_commands.command(
        description="Test an attribute: a d10, at or under its score", extras=GLOBAL
    )
    @app_commands.describe(
        attribute="What is tested; a skill picks its own",
        skill="Harder if untrained, or even impossible",
        score="Roll against this number, without a sheet",
    )
    @app_commands.choices(attribute=choices(ATTRIBUTES), skill=choices(list(BOOK.skills)))
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @acts(ANYWHERE)
    def save(
        self,
        play: SuperPlay,
        attribute: str | None = None,
        skill: str | None = None,
        difficulty: Difficulty | None = None,
        score: Range[int, 1, MAX_SCORE] | None = None,
        character: Actor | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        attempt = saves.Attempt(cast("Attribute | None", attribute), skill, difficulty, score)
        return _save_or_warn(play, attempt, character)

    @acts(ANYWHERE, on=actions.SAVE_INSIST)
    def roll_anyway(
        self, play: SuperPlay, attribute: str, skill: str, difficulty: str, score: str, hero_id: str
    ) -> list[Event]:
        attempt = saves.Attempt(
            cast("Attribute | None", attribute or None),
            skill or None,
            difficulty or None,
            int(score) if score else None,
        )
        name = people.by_id(play, hero_id).name if hero_id else None
        return saves.save(play, attempt, name, insist=True)

    @acts(on=actions.SHEET_SAVE)
    def from_the_sheet(self, play: SuperPlay, hero_id: str, attribute: str) -> list[Event]:
        hero = people.acting_id(play, hero_id)
        attempt = saves.Attempt(cast("Attribute", attribute))
        return [*_save_or_warn(play, attempt, hero.name), characters.show(play, hero)]

    @acts(GM_ONLY, on=actions.ROLL_COUNT)
    def count(self, play: SuperPlay, hero_id: str, code: str) -> list[Event]:
        return recounts.recount(play, people.by_id(play, hero_id), code)

    @acts(on=actions.GROUP_ROLL)
    def roll_mine(self, play: SuperPlay, group_id: str) -> list[Event]:
        return group_saves.roll(play, group_id, for_everyone=False)

    @acts(GM_ONLY, on=actions.GROUP_FINISH)
    def roll_the_rest(self, play: SuperPlay, group_id: str) -> list[Event]:
        return group_saves.roll(play, group_id, for_everyone=True)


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
        anyway = Button(label="Roll anyway", action=actions.SAVE_INSIST, args=args)
        card = refusal_card(warning).but(campaign_id=play.campaign.id, rows=[[anyway]])
        raise Offer(card) from warning
