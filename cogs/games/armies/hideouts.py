"""Finding a hideout, working on it, and its card."""

from collections.abc import Iterable, Sequence

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, shows, suggests
from bot.interactions.request import ANYONE, GM_ONLY
from bot.ui.controls import Form, Question
from cogs.games.armies.cards import actions
from cogs.games.armies.cog import ArmiesCog, Feeling, Rolled, Shift, Skill, armies
from cogs.kit.options import Name, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import NAME_LENGTH
from rules.games.armies.heroes import moves
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.state import MAX_FEATURES, MAX_SIZE, ArmiesPlay
from rules.games.armies.rolls import deeds, extras
from rules.games.armies.rolls.extras import Extras
from rules.games.armies.world import hideouts
from rules.games.armies.world.hideouts import Feature


class Hideouts(ArmiesCog):
    @armies.command(description="Look for a hideout")
    @app_commands.describe(name="What to call it", skill="Notice unless you choose")
    @acts()
    def search(
        self,
        play: ArmiesPlay,
        name: Name = "The hideout",
        skill: Skill = deeds.LOOKING,
        shift: Shift = 0,
        feeling: Feeling | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        survivor = characters.acting(play, character)
        tried = Extras(shift=shift, feeling=feeling).attempt(survivor, skill)
        return deeds.search(play, survivor, tried, name)

    @armies.command(description="Spend the day strengthening the hideout")
    @app_commands.describe(crew="Whom you lead: names, or all", skill="In place of Construction")
    @acts()
    def work(
        self,
        play: ArmiesPlay,
        crew: Range[str, 1, 500] = "",
        skill: Skill = deeds.BUILDING,
        shift: Shift = 0,
        feeling: Feeling | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        added = Extras(crew=crew, skill=skill, shift=shift, feeling=feeling)
        return extras.roll(play, characters.acting(play, character), Move.WORK, added)

    @armies.command(description="See the hideout's card, or as a GM, change it")
    @app_commands.describe(rating="GM: set it", handles="GM: set the escape handles")
    async def hideout(
        self,
        interaction: discord.Interaction,
        rating: Range[int, 1, MAX_SIZE] | None = None,
        handles: Range[int, 0, MAX_FEATURES] | None = None,
    ) -> None:
        policy = ANYONE if rating is None and handles is None else GM_ONLY
        await self.act(interaction, lambda play: hideouts.amend(play, rating, handles), policy)

    @armies.command(description="Go into the hideout, or out of it")
    @app_commands.describe(where="Where they are now")
    @acts()
    def move(
        self, play: ArmiesPlay, where: hideouts.Side, character: Yours | None = None
    ) -> list[Event]:
        return hideouts.move(play, characters.acting(play, character), inside=where == "inside")

    @armies.command(description="Name one of the hideout's key defenses or weaknesses")
    @app_commands.describe(kind="A defense uses up an escape handle", name="What it is")
    @acts()
    def feature(self, play: ArmiesPlay, kind: Feature, name: Name) -> list[Event]:
        return hideouts.name_feature(play, hideouts.here(play), kind, name)

    @suggests(feature, "name")
    def feature_names(self, filled: Namespace) -> Iterable[str]:
        kind = filled.kind or "defense"
        return BOOK.features[kind]

    @armies.command(description="Someone tries to break into the hideout (GM)")
    @app_commands.describe(rating="The intruder's skill", rolled="A physical d100")
    @acts(GM_ONLY)
    def intrude(
        self, play: ArmiesPlay, rating: Range[int, 1, 99], rolled: Rolled | None = None
    ) -> list[Event]:
        return hideouts.intrude(play, rating)

    @acts(on=actions.WORK)
    def press_work(self, play: ArmiesPlay, hideout_id: str, crew: str) -> list[Event]:
        play = play.at(hideouts.by_id(play, hideout_id).channel_id)
        return extras.roll(play, moves.pressing(play, [Move.WORK]), Move.WORK, Extras(crew=crew))

    @acts(on=actions.MOVE)
    def press_move(self, play: ArmiesPlay, hideout_id: str, where: str) -> list[Event]:
        play, inside = play.at(hideouts.by_id(play, hideout_id).channel_id), where == "inside"
        survivor = moves.pressing(play, [Move.GO_IN if inside else Move.GO_OUT])
        return hideouts.move(play, survivor, inside=inside)

    @shows(on=actions.ASK_FEATURE)
    def ask_feature(self, play: ArmiesPlay, key: str, kind: str) -> Form:
        question = Question("What is it?", BOOK.features[kind][0], NAME_LENGTH)
        return Form(f"Name a {kind}", actions.FEATURE, [question], f"{key},{kind}")

    @acts(on=actions.FEATURE)
    def name_feature(
        self, play: ArmiesPlay, hideout_id: str, named: str, values: Sequence[str]
    ) -> list[Event]:
        kind: Feature = "defense" if named == "defense" else "weakness"
        return hideouts.name_feature(play, hideouts.by_id(play, hideout_id), kind, values[0])

    @acts(GM_ONLY, on=actions.DAY)
    def next_day(self, play: ArmiesPlay, key: str, day: int) -> list[Event]:
        return hideouts.next_day(play, hideouts.by_id(play, key), day)

    @acts(GM_ONLY, on=actions.ABANDON)
    def abandon(self, play: ArmiesPlay, hideout_id: str) -> list[Event]:
        return hideouts.abandon(play, hideouts.by_id(play, hideout_id))
