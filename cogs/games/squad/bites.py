"""Harm outside the board, and the GM's side of an infection."""

from collections.abc import Iterable, Sequence

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import acts, shows, suggests
from bot.interactions.request import GM_ONLY, RATE_LIMITED
from bot.ui.controls import Form, Question
from cogs.games.squad.cards import actions
from cogs.games.squad.cog import SquadCog, squad
from cogs.kit import listings
from cogs.kit.options import Name, Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.squad.combat import battles, turning
from rules.games.squad.harm import bites, wounds
from rules.games.squad.model.book import Rank
from rules.games.squad.model.ladder import MAX_TARGET
from rules.games.squad.model.state import MAX_ROUNDS, SquadPlay


class Bites(SquadCog):
    @squad.command(description="Take damage. What comes of a bite goes to the GM in secret")
    @app_commands.describe(
        damage="Before armour",
        bite="The zombie's class, if it is a bite",
        armour="False if armour and vehicles are no help",
    )
    @acts(RATE_LIMITED)
    def hurt(
        self,
        play: SquadPlay,
        damage: Range[int, 1, MAX_TARGET],
        bite: Rank | None = None,
        armour: bool = True,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        survivor = characters.acting(play, character)
        events = wounds.hurt(play, survivor, damage, bite, shielded=armour)
        return [*events, *battles.settle_around(play, survivor)]

    @squad.command(description="See every bite and its countdown, privately (GM)")
    async def infections(self, interaction: discord.Interaction) -> None:
        await listings.show(self, interaction, "victims")

    @squad.command(description="Let rounds pass in secret for everyone outside a fight (GM)")
    @app_commands.describe(count="One unless you choose")
    @acts(GM_ONLY)
    def rounds(self, play: SquadPlay, count: Range[int, 1, MAX_ROUNDS] = 1) -> list[Event]:
        return bites.count_down(play, None, count)

    @squad.command(description="Show the table that someone has become a zombie (GM)")
    @app_commands.describe(character="Who turns")
    @acts(GM_ONLY)
    def turn(self, play: SquadPlay, character: Name) -> list[Event]:
        return turning.turn(play, characters.find(play, character))

    @suggests(turn, "character", GM_ONLY)
    def victim_names(self, play: SquadPlay) -> Iterable[str]:
        return [each.name for each in bites.victims(play)]

    @acts(GM_ONLY, on=actions.ROUND)
    def press_round(self, play: SquadPlay, character_id: str) -> list[Event]:
        return bites.let_a_round_pass(play, characters.by_id(play, character_id))

    @acts(GM_ONLY, on=actions.TURN)
    def press_turn(self, play: SquadPlay, character_id: str) -> list[Event]:
        return turning.turn(play, characters.by_id(play, character_id))

    @acts(GM_ONLY, on=actions.CLEAR)
    def clear(self, play: SquadPlay, character_id: str) -> list[Event]:
        return bites.clear(play, characters.by_id(play, character_id))

    @shows(GM_ONLY, on=actions.ASK_ROUNDS)
    def ask_rounds(self, play: SquadPlay, character_id: str) -> Form:
        name = characters.by_id(play, character_id).name
        question = Question("Rounds until they turn", "A number, or safe", length=10)
        return Form(f"Change: {name}", actions.CHANGE, [question], character_id)

    @acts(GM_ONLY, on=actions.CHANGE)
    def change(self, play: SquadPlay, character_id: str, values: Sequence[str]) -> list[Event]:
        return bites.change(play, characters.by_id(play, character_id), values[0])
