"""Harm, healing, and the GM's side of an infection."""

from collections.abc import Sequence
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import acts, shows
from bot.interactions.request import GM_ONLY, RATE_LIMITED
from bot.ui.controls import Form, Question
from cogs.games.armies.cards import actions
from cogs.games.armies.cog import ArmiesCog, Feeling, Rolled, Shift, Skill, armies, signed
from cogs.kit import listings
from cogs.kit.options import Anyone, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import read_number
from rules.games.armies.combat import blows, infection, wounds
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.state import DEADLY, ArmiesPlay
from rules.games.armies.rolls import deeds, extras
from rules.games.armies.rolls.extras import Extras

Points = Range[int, 1, 999]


class Wounds(ArmiesCog):
    @armies.command(description="Wound a survivor. The table gets only a word (GM)")
    @app_commands.describe(
        character="Who", damage="Wound points", contact="Rolls infection", dodge="Offer a Dodge"
    )
    @acts(GM_ONLY)
    def hurt(
        self,
        play: ArmiesPlay,
        character: Yours,
        damage: Points,
        contact: Literal["bite", "scratch"] | None = None,
        dodge: bool = False,
    ) -> list[Event]:
        victim = scenes.living(characters.find(play, character))
        return blows.out_of_the_blue(play, victim, damage, contact, dodgeable=dodge)

    @armies.command(description="Restore wound points (GM)")
    @app_commands.describe(points="How many", character="All of the wounded unless you choose")
    @acts(GM_ONLY)
    def heal(self, play: ArmiesPlay, points: Points, character: Yours | None = None) -> list[Event]:
        return wounds.mend(play, character, points)

    @armies.command(description="Give first aid")
    @app_commands.describe(patient="Yourself unless you choose", skill="In place of First Aid")
    @acts(RATE_LIMITED)
    def aid(
        self,
        play: ArmiesPlay,
        patient: Anyone | None = None,
        skill: Skill = deeds.DOCTORING,
        shift: Shift = 0,
        feeling: Feeling | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        added = Extras(target=patient, skill=skill, shift=shift, feeling=feeling)
        return extras.roll(play, characters.acting(play, character), Move.AID, added)

    @armies.command(description="Roll for infection, in secret (GM)")
    @app_commands.describe(character="Who", exposure="What happened")
    @app_commands.choices(exposure=signed(BOOK.exposures))
    @acts(GM_ONLY)
    def expose(
        self, play: ArmiesPlay, character: Yours, exposure: str, rolled: Rolled | None = None
    ) -> list[Event]:
        return infection.expose(play, scenes.living(characters.find(play, character)), exposure)

    @armies.command(description="Make this scene's infection checks, in secret (GM)")
    @app_commands.describe(character="All of the infected unless you choose")
    @acts(GM_ONLY)
    def fester(
        self, play: ArmiesPlay, character: Yours | None = None, rolled: Rolled | None = None
    ) -> list[Event]:
        return infection.check_scene(play, characters.find(play, character) if character else None)

    @armies.command(name="infection", description="See the infection meters, privately (GM)")
    @app_commands.describe(character="Everyone unless you choose")
    async def meters(
        self, interaction: discord.Interaction, character: Yours | None = None
    ) -> None:
        def meter(play: ArmiesPlay) -> Event:
            return infection.METERS.card(play, characters.find(play, character).id)

        if character:
            await self.show(interaction, meter, GM_ONLY)
        else:
            await listings.show(self, interaction, "meters")

    @acts(GM_ONLY, on=actions.FESTER)
    def press_fester(self, play: ArmiesPlay, character_id: str) -> list[Event]:
        return infection.check_scene(play, characters.by_id(play, character_id))

    @acts(GM_ONLY, on=actions.REVEAL)
    def reveal(self, play: ArmiesPlay, key: str, what: str) -> list[Event]:
        return infection.reveal(play, characters.by_id(play, key), rising=what == "rise")

    @shows(GM_ONLY, on=actions.ASK_NOTCHES)
    def ask_notches(self, play: ArmiesPlay, character_id: str) -> Form:
        name = characters.by_id(play, character_id).name
        question = Question("Notches of infection", f"0 to {DEADLY}", length=5)
        return Form(f"Change: {name}", actions.NOTCHES, [question], character_id)

    @acts(GM_ONLY, on=actions.NOTCHES)
    def set_notches(
        self, play: ArmiesPlay, character_id: str, values: Sequence[str]
    ) -> list[Event]:
        notches = read_number(values[0], "the notches", 0, DEADLY)
        return infection.set_notches(play, characters.by_id(play, character_id), notches)
