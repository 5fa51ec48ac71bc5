"""The builder, relationships and spending XP."""

from collections.abc import Sequence

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, shows, suggests
from bot.ui.controls import Form
from cogs.games.armies.cards import actions, builder
from cogs.games.armies.cog import ArmiesCog, Feeling, armies, from_sheet
from cogs.kit.options import Anyone, Name, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.armies.heroes import advancement, creation, relationships, skills
from rules.games.armies.model.book import MAX_RATING, METERS, Stat
from rules.games.armies.model.state import ArmiesPlay


class Survivors(ArmiesCog):
    @shows(on=actions.ASK_STATS)
    def ask_stats(self, play: ArmiesPlay, meter: str) -> Form:
        return builder.stats_form(creation.level(play), meter)

    @acts(on=actions.MAKE)
    def make(self, play: ArmiesPlay, meter: str, values: Sequence[str]) -> list[Event]:
        return creation.make(play, choose(meter, METERS, "meter"), values)

    @shows(on=actions.ASK_SKILLS)
    def ask_skills(self, play: ArmiesPlay, character_id: str) -> Form:
        survivor = creation.unfinished(characters.acting_id(play, character_id))
        return builder.skills_form(creation.level(play), survivor)

    @acts(on=actions.FINISH)
    def finish(self, play: ArmiesPlay, character_id: str, values: Sequence[str]) -> list[Event]:
        return creation.finish(play, characters.acting_id(play, character_id), values)

    @acts(on=actions.PAPER)
    def type_in(self, play: ArmiesPlay, values: Sequence[str]) -> list[Event]:
        return creation.type_in(play, values)

    @armies.command(description="Name a feeling about another survivor, or move its points")
    @app_commands.rename(source="from")
    @app_commands.describe(
        feeling="A new one, or one that you have",
        points="Its new total. 0 drops it",
        about="Whom a new one is about",
        source="A feeling to take the points from",
    )
    @acts()
    def feel(
        self,
        play: ArmiesPlay,
        feeling: Feeling,
        points: Range[int, 0, MAX_RATING],
        about: Anyone | None = None,
        source: Feeling | None = None,
        character: Yours | None = None,
    ) -> list[Event]:
        survivor = characters.acting(play, character)
        return relationships.feel(play, survivor, feeling, points, about, source)

    @armies.command(description="Spend XP on a skill, a stat or the relationship pool")
    @app_commands.describe(what="What to raise", times="How often", stat="For a new skill")
    @acts()
    def improve(
        self,
        play: ArmiesPlay,
        what: Name,
        times: Range[int, 1, 50] = 1,
        stat: Stat | None = None,
        character: Yours | None = None,
    ) -> list[Event]:
        return advancement.improve(play, characters.acting(play, character), what, times, stat)

    @suggests(improve, "what")
    def improvements(self, play: ArmiesPlay, filled: Namespace) -> list[str]:
        return from_sheet(play, filled, lambda sheet: [advancement.POOL, *skills.names(sheet)])
