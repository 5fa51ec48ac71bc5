"""The outbreak, the builder, tasks, Stuff, healing and larger dice."""

from collections.abc import Iterable, Sequence

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import Unsplit, acts, shows, suggests
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Form
from cogs.games.squad.cards import actions, builder, forms
from cogs.games.squad.cog import DICE, Difficulty, SquadCog, Steps, held, squad
from cogs.kit.options import Anyone, Name, Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import NOTE_LENGTH, choose, read_number
from rules.core.refusal import Refusal
from rules.games.squad.combat import turns
from rules.games.squad.harm import wounds
from rules.games.squad.heroes import advancement, creation, survivors
from rules.games.squad.model.book import ABILITIES, BOOK, Ability, Kind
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
            await self.show(interaction, origins.outbreak)

    @suggests(origin, "origin")
    def origin_names(self) -> Iterable[str]:
        return origins.SUGGESTIONS

    @shows(on=actions.PICK)
    def pick(self, play: SquadPlay, picks: Unsplit) -> Card:
        return builder.drafted(creation.draft(play, picks.split(",")))

    @shows(on=actions.ASK_NAMES)
    def ask_names(self, play: SquadPlay, picks: Unsplit) -> Form:
        return builder.name_form(creation.draft(play, picks.split(",")))

    @acts(on=actions.FINISH)
    def finish(self, play: SquadPlay, picks: Unsplit, values: Sequence[str]) -> list[Event]:
        name, *items = values
        return creation.finish(play, picks.split(","), name, items)

    @acts(on=actions.PAPER)
    def type_in(self, play: SquadPlay, values: Sequence[str]) -> list[Event]:
        return creation.type_in(play, values)

    @squad.command(description="Roll an ability against a target")
    @app_commands.describe(ability="What to roll")
    @acts()
    def task(
        self,
        play: SquadPlay,
        ability: Ability,
        difficulty: Difficulty = tasks.USUAL,
        steps: Steps = 0,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return tasks.task(play, characters.acting(play, character), ability, difficulty, steps)

    @acts(on=actions.ANSWER)
    def answer(self, play: SquadPlay, group_id: str) -> list[Event]:
        return tasks.answer(play, group_id, for_everyone=False)

    @shows(on=actions.ASK_STEPS)
    def ask_steps(self, play: SquadPlay, group_id: str) -> Form:
        group = tasks.ROLLS.by_id(play, group_id)
        tasks.ROLLS.rollers(play, group, everyone=False)
        return forms.steps(group_id)

    @acts(on=actions.ANSWER_WITH)
    def answer_with(self, play: SquadPlay, group_id: str, values: Sequence[str]) -> list[Event]:
        return tasks.answer(play, group_id, for_everyone=False, steps=_steps(values[0]))

    @acts(GM_ONLY, on=actions.ANSWER_ALL)
    def answer_for_all(self, play: SquadPlay, group_id: str) -> list[Event]:
        return tasks.answer(play, group_id, for_everyone=True)

    @squad.command(description="Pick up a piece of Stuff")
    @app_commands.describe(
        name="What it is",
        kind="What its die does",
        die="Its rating",
        deals="For zombies that are hard to kill: fire, say",
    )
    @app_commands.choices(die=DICE)
    @acts()
    def take(
        self,
        play: SquadPlay,
        name: Name,
        kind: Kind,
        die: int,
        deals: Name | None = None,
        character: Yours | None = None,
    ) -> list[Event]:
        return survivors.take(play, characters.acting(play, character), name, kind, die, deals)

    @squad.command(description="Leave a piece of Stuff behind")
    @app_commands.describe(name="Which")
    @acts()
    def drop(self, play: SquadPlay, name: Name, character: Yours | None = None) -> list[Event]:
        return survivors.drop(play, characters.acting(play, character), name)

    @squad.command(description="Use medicine on someone")
    @app_commands.rename(kit="with")
    @app_commands.describe(patient="Yourself unless you choose", kit="Your best unless you choose")
    @acts()
    def heal(
        self,
        play: SquadPlay,
        patient: Anyone | None = None,
        kit: Name | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        healer = characters.acting(play, character)
        return turns.treat(play, healer, characters.find(play, patient or healer.name), kit)

    @squad.command(description="The party sleeps through a safe night (GM)")
    @acts(GM_ONLY)
    def rest(self, play: SquadPlay, rolled: Rolled | None = None) -> list[Event]:
        return wounds.rest(play)

    @squad.command(name="raise", description="Spend XP on a larger die")
    @app_commands.describe(ability="What to raise")
    @acts()
    def raise_die(
        self, play: SquadPlay, ability: Ability, character: Yours | None = None
    ) -> list[Event]:
        return advancement.raise_die(play, characters.acting(play, character), ability)

    @acts(on=actions.SHEET_TASK)
    def press_task(self, play: SquadPlay, survivor_id: str, ability: str) -> list[Event]:
        survivor = characters.acting_id(play, survivor_id)
        return tasks.task(play, survivor, choose(ability, ABILITIES, "ability"), tasks.USUAL, 0)

    @shows(on=actions.ASK_TASK)
    def ask_task(self, play: SquadPlay, survivor_id: str) -> Form:
        return forms.task(characters.acting_id(play, survivor_id))

    @acts(on=actions.TASK_WITH)
    def task_with(self, play: SquadPlay, survivor_id: str, values: Sequence[str]) -> list[Event]:
        ability = choose(values[0], ABILITIES, "ability")
        difficulty = choose(values[1], list(BOOK.difficulties), "difficulty")
        survivor = characters.acting_id(play, survivor_id)
        return tasks.task(play, survivor, ability, difficulty, _steps(values[2]))

    @acts(on=actions.SHEET_RAISE)
    def press_raise(self, play: SquadPlay, survivor_id: str, ability: str) -> list[Event]:
        survivor = characters.acting_id(play, survivor_id)
        return advancement.raise_die(play, survivor, choose(ability, ABILITIES, "ability"))

    @suggests(drop, "name")
    def stuff_names(self, play: SquadPlay, filled: Namespace) -> list[str]:
        return held(play, filled)

    @suggests(heal, "kit")
    def kit_names(self, play: SquadPlay, filled: Namespace) -> list[str]:
        return held(play, filled, "medicine")


def _steps(text: str) -> int:
    return read_number(text, "the steps", -tasks.MAX_STEPS, tasks.MAX_STEPS)
