"""The outbreak, the builder, tasks, Stuff, healing and larger dice."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Press
from cogs.games.squad.cards import builder
from cogs.games.squad.cog import DICE, DIFFICULTY, STEPS, YOURS, SquadCog, Steps, squad
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import NOTE_LENGTH, choose
from rules.core.refusal import Refusal
from rules.games.squad.combat import attacks
from rules.games.squad.harm import wounds
from rules.games.squad.heroes import advancement, creation, survivors
from rules.games.squad.model.book import ABILITIES, Ability, Kind
from rules.games.squad.model.state import SquadPlay
from rules.games.squad.rolls import tasks
from rules.games.squad.world import origins


class Survivors(SquadCog):
    @squad.command(description="See why the dead walk, or as a GM, decide it")
    @app_commands.describe(origin="GM: pick one or write your own", roll="GM: leave it to a die")
    async def origin(
        self,
        interaction: discord.Interaction,
        origin: Range[str, 1, NOTE_LENGTH] | None = None,
        roll: bool = False,
    ) -> None:
        def decide(play: SquadPlay) -> list[Event]:
            if origin and roll:
                raise Refusal("Give an origin or roll for one, not both.")
            return origins.begin(play, origin)

        if origin or roll:
            await self.act(interaction, decide, GM_ONLY)
        else:
            await self.show(
                interaction, lambda play: self.bot.registry.draw(origins.outbreak(play))
            )

    @autocomplete(origin, "origin")
    async def origin_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lambda _: origins.SUGGESTIONS)

    @on_press("squad.pick")
    async def pick(self, interaction: discord.Interaction, press: Press) -> None:
        def next_step(play: SquadPlay) -> Card:
            return builder.drafted(creation.draft(play, press.args.split(",")))

        await self.show(interaction, next_step)

    @on_press("squad.ask_names")
    async def ask_names(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(
            interaction, lambda play: builder.name_form(creation.draft(play, press.args.split(",")))
        )

    @on_press("squad.finish")
    async def finish(self, interaction: discord.Interaction, press: Press) -> None:
        name, *items = press.values
        await self.act(
            interaction, lambda play: creation.finish(play, press.args.split(","), name, items)
        )

    @on_press("squad.paper")
    async def type_in(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: creation.type_in(play, press.values))

    @squad.command(description="Roll an ability against a target")
    @app_commands.describe(
        ability="What to roll",
        difficulty="Average unless you choose",
        steps=STEPS,
        character=YOURS,
        rolled=ROLLED,
    )
    @app_commands.choices(difficulty=DIFFICULTY)
    async def task(
        self,
        interaction: discord.Interaction,
        ability: Ability,
        difficulty: str = tasks.USUAL,
        steps: Steps = 0,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def attempt(play: SquadPlay) -> list[Event]:
            return tasks.task(play, survivors.actor(play, character), ability, difficulty, steps)

        await self.act(interaction, attempt, rolled=rolled)

    @on_press("squad.answer")
    async def answer(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: tasks.answer(play, press.args, for_everyone=False))

    @on_press("squad.answer_all")
    async def answer_for_all(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda play: tasks.answer(play, press.args, for_everyone=True), GM_ONLY
        )

    @squad.command(description="Pick up a piece of Stuff")
    @app_commands.describe(
        name="What it is",
        kind="What its die does",
        die="Its rating",
        deals="For zombies that are hard to kill: fire, say",
        character=YOURS,
    )
    @app_commands.choices(die=DICE)
    async def take(
        self,
        interaction: discord.Interaction,
        name: Name,
        kind: Kind,
        die: int,
        deals: Name | None = None,
        character: Name | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda play: survivors.take(characters.acting(play, character), name, kind, die, deals),
        )

    @squad.command(description="Leave a piece of Stuff behind")
    @app_commands.describe(name="Which", character=YOURS)
    async def drop(
        self, interaction: discord.Interaction, name: Name, character: Name | None = None
    ) -> None:
        await self.act(
            interaction, lambda play: survivors.drop(characters.acting(play, character), name)
        )

    @squad.command(description="Use medicine on someone")
    @app_commands.rename(kit="with")
    @app_commands.describe(
        patient="Yourself unless you choose",
        kit="Your best unless you choose",
        character=YOURS,
        rolled=ROLLED,
    )
    async def heal(
        self,
        interaction: discord.Interaction,
        patient: Name | None = None,
        kit: Name | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def treat(play: SquadPlay) -> list[Event]:
            healer = survivors.actor(play, character)
            return attacks.treat(play, healer, characters.find(play, patient or healer.name), kit)

        await self.act(interaction, treat, rolled=rolled)

    @squad.command(description="The party sleeps through a safe night (GM)")
    @app_commands.describe(rolled=ROLLED)
    async def rest(self, interaction: discord.Interaction, rolled: Faces | None = None) -> None:
        await self.act(interaction, wounds.rest, GM_ONLY, rolled)

    @squad.command(name="raise", description="Spend XP on a larger die")
    @app_commands.describe(ability="What to raise", character=YOURS)
    async def raise_die(
        self, interaction: discord.Interaction, ability: Ability, character: Name | None = None
    ) -> None:
        await self.act(
            interaction,
            lambda play: advancement.raise_die(play, characters.acting(play, character), ability),
        )

    @on_press("squad.sheet_task")
    async def press_task(self, interaction: discord.Interaction, press: Press) -> None:
        survivor_id, ability = _sheet_args(press)

        def attempt(play: SquadPlay) -> list[Event]:
            survivor = survivors.able(play, characters.acting_id(play, survivor_id))
            return tasks.task(play, survivor, ability, tasks.USUAL, 0)

        await self.act(interaction, attempt)

    @on_press("squad.sheet_raise")
    async def press_raise(self, interaction: discord.Interaction, press: Press) -> None:
        key, ability = _sheet_args(press)
        await self.act(
            interaction,
            lambda play: advancement.raise_die(play, characters.acting_id(play, key), ability),
        )

    @autocomplete(task, "character")
    @autocomplete(take, "character")
    @autocomplete(drop, "character")
    @autocomplete(heal, "character")
    @autocomplete(raise_die, "character")
    async def survivor_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)

    @autocomplete(heal, "patient")
    async def patient_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.anyone(interaction, typed)

    @autocomplete(drop, "name")
    async def stuff_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.held(interaction, typed)

    @autocomplete(heal, "kit")
    async def kit_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.held(interaction, typed, "medicine")


def _sheet_args(press: Press) -> tuple[str, Ability]:
    survivor_id, ability = press.args.rsplit(",", 1)
    return survivor_id, choose(ability, ABILITIES, "ability")
