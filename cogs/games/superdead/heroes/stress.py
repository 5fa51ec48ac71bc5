"""`/stress`: gaining and shedding it, flaws and bonds."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE, GM_ONLY
from bot.ui.controls import Form, Press, Question
from cogs.games.superdead.common.cog import DIFFICULTY, YOUR_HERO, SuperDeadCog, hero_so_far
from cogs.games.superdead.heroes.cards.stress import bond_list
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import NAME_LENGTH, NOTE_LENGTH
from rules.games.superdead.heroes import bonds, flaws
from rules.games.superdead.heroes.stress import strain
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.rollers import alive

Points = Range[int, 1, 20]


class Stress(SuperDeadCog):
    stress = app_commands.Group(name="stress", description="Stress, flaws and bonds")

    @stress.command(description="Take stress, and roll the courage saves")
    @app_commands.describe(points="One unless you choose", character=YOUR_HERO, rolled=ROLLED)
    async def take(
        self,
        interaction: discord.Interaction,
        points: Points = 1,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(
            interaction, lambda play: strain(play, alive(play, character), points), ANYONE, rolled
        )

    @stress.command(description="Shed stress that the story has eased")
    @app_commands.describe(points="One unless you choose", character=YOUR_HERO)
    async def shed(
        self, interaction: discord.Interaction, points: Points = 1, character: Name | None = None
    ) -> None:
        await self.act(interaction, lambda play: strain(play, alive(play, character), -points))

    @stress.command(description="Give in to a flaw to shed 1 stress, once a day")
    @app_commands.describe(flaw="One of the hero's flaws", character=YOUR_HERO)
    async def indulge(
        self, interaction: discord.Interaction, flaw: Name, character: Name | None = None
    ) -> None:
        await self.act(interaction, lambda play: flaws.indulge(play, alive(play, character), flaw))

    @stress.command(description="Hold out against a flaw: a Courage save, or 2 stress")
    @app_commands.describe(
        flaw="One of the hero's flaws",
        difficulty="Added to the die",
        character=YOUR_HERO,
        rolled=ROLLED,
    )
    @app_commands.choices(difficulty=DIFFICULTY)
    async def resist(
        self,
        interaction: discord.Interaction,
        flaw: Name,
        difficulty: str | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda play: flaws.resist(play, alive(play, character), flaw, difficulty),
            ANYONE,
            rolled,
        )

    @stress.command(description="Form a bond with another hero, or with anyone in the story")
    @app_commands.describe(
        name="Who it is with", story="Rolled unless you tell it", character=YOUR_HERO
    )
    async def bond(
        self,
        interaction: discord.Interaction,
        name: Name,
        story: Range[str, 1, NOTE_LENGTH] | None = None,
        character: Name | None = None,
    ) -> None:
        await self.act(
            interaction, lambda play: bonds.form_bond(play, alive(play, character), name, story)
        )

    @stress.command(description="Someone is lost, and those bonded to them take 5 stress (GM)")
    @app_commands.describe(name="Who died or turned", character="Only this hero knows so far")
    async def grieve(
        self, interaction: discord.Interaction, name: Name, character: Name | None = None
    ) -> None:
        def grieve(play: SuperPlay) -> list[Event]:
            return bonds.grieve(play, name, characters.find(play, character) if character else None)

        await self.act(interaction, grieve, GM_ONLY)

    @autocomplete(indulge, "flaw")
    @autocomplete(resist, "flaw")
    async def flaw_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: hero_so_far(play, interaction).sheet.flaws
        )

    @autocomplete(bond, "name")
    async def party_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.anyone(interaction, typed)

    @autocomplete(grieve, "name")
    async def bonded_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, bonds.bonded_names)

    @autocomplete(take, "character")
    @autocomplete(shed, "character")
    @autocomplete(indulge, "character")
    @autocomplete(resist, "character")
    @autocomplete(bond, "character")
    @autocomplete(grieve, "character")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)

    @on_press("bond.list")
    async def list_bonds(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(interaction, lambda play: bond_list(characters.by_id(play, press.args)))

    @on_press("bond.prompts")
    async def prompt_bonds(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.act(interaction, bonds.prompt_bonds, GM_ONLY)

    @on_press("bond.ask")
    async def ask_bond(self, interaction: discord.Interaction, press: Press) -> None:
        def form(play: SuperPlay) -> Form:
            hero_id, die = press.args.split(",")
            story = Question("Why?", length=NOTE_LENGTH, answer=BOOK.bonds[int(die) - 1])
            questions = [Question("With whom?", length=NAME_LENGTH), story]
            hero = characters.acting_id(play, hero_id)
            return Form(f"A bond for {hero.name}", "bond.write", questions, hero_id)

        await self.show(interaction, form)

    @on_press("bond.write")
    async def write_bond(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction,
            lambda play: bonds.form_bond(
                play, characters.acting_id(play, press.args), *press.values
            ),
        )

    @on_press("bond.grieve")
    async def confirm_grief(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda play: bonds.grieve(play, bonds.by_key(play, press.args)), GM_ONLY
        )
