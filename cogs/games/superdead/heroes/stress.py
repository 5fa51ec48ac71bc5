"""`/stress`: gaining and shedding it, flaws and bonds."""

from collections.abc import Iterable, Sequence

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, shows, suggests
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Form, Question
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import Actor, Difficulty, Person, SuperDeadCog, hero_so_far
from cogs.games.superdead.heroes.cards.stress import bond_list
from cogs.kit.options import Name, Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import NAME_LENGTH, NOTE_LENGTH
from rules.games.superdead.heroes import bonds, flaws
from rules.games.superdead.heroes.stress import strain
from rules.games.superdead.model import people
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.rollers import alive

Points = Range[int, 1, 20]


class Stress(SuperDeadCog):
    stress = app_commands.Group(name="stress", description="Stress, flaws and bonds")

    @stress.command(description="Take stress, and roll the courage saves")
    @app_commands.describe(points="One unless you choose")
    @acts()
    def take(
        self,
        play: SuperPlay,
        points: Points = 1,
        character: Actor | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        hero = alive(play, character)
        return people.act(play, hero, lambda play: strain(play, hero, points))

    @stress.command(description="Shed stress that the story has eased")
    @app_commands.describe(points="One unless you choose")
    @acts()
    def shed(
        self, play: SuperPlay, points: Points = 1, character: Actor | None = None
    ) -> list[Event]:
        play.take_on_trust("Sleep sheds stress, and so do some choices on the cards.")
        hero = alive(play, character)
        return people.act(play, hero, lambda play: strain(play, hero, -points))

    @stress.command(description="Give in to a flaw to shed 1 stress, once a day")
    @app_commands.describe(flaw="One of the hero's flaws")
    @acts()
    def indulge(self, play: SuperPlay, flaw: Name, character: Actor | None = None) -> list[Event]:
        play.take_on_trust("A flaw picks its own moment, and the card then shows its price.")
        hero = alive(play, character)
        return people.act(play, hero, lambda play: flaws.indulge(play, hero, flaw))

    @stress.command(description="Hold out against a flaw: a Courage save, or 2 stress")
    @app_commands.describe(flaw="One of the hero's flaws")
    @acts()
    def resist(
        self,
        play: SuperPlay,
        flaw: Name,
        difficulty: Difficulty | None = None,
        character: Actor | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        hero = alive(play, character)
        return people.act(play, hero, lambda play: flaws.resist(play, hero, flaw, difficulty))

    @stress.command(description="Form a bond with another hero, or with anyone in the story")
    @app_commands.describe(name="Who it is with", story="Rolled unless you tell it")
    @acts()
    def bond(
        self,
        play: SuperPlay,
        name: Person,
        story: Range[str, 1, NOTE_LENGTH] | None = None,
        character: Actor | None = None,
    ) -> list[Event]:
        hero = alive(play, character)
        return people.act(play, hero, lambda play: bonds.form_bond(play, hero, name, story))

    @stress.command(description="Someone is lost, and those bonded to them take 5 stress (GM)")
    @app_commands.describe(name="Who died or turned", character="Only this hero knows so far")
    @acts(GM_ONLY)
    def grieve(self, play: SuperPlay, name: Name, character: Yours | None = None) -> list[Event]:
        return bonds.grieve(play, name, characters.find(play, character) if character else None)

    @suggests(indulge, "flaw")
    @suggests(resist, "flaw")
    def flaw_names(self, play: SuperPlay, filled: Namespace) -> Iterable[str]:
        return hero_so_far(play, filled).sheet.flaws

    @suggests(grieve, "name")
    def bonded_names(self, play: SuperPlay) -> Iterable[str]:
        return bonds.bonded_names(play)

    @shows(on=actions.BOND_LIST)
    def list_bonds(self, play: SuperPlay, character_id: str) -> Card:
        return bond_list(people.by_id(play, character_id))

    @acts(GM_ONLY, on=actions.BOND_PROMPTS)
    def prompt_bonds(self, play: SuperPlay) -> list[Event]:
        return bonds.prompt_bonds(play)

    @shows(on=actions.BOND_ASK)
    def ask_bond(self, play: SuperPlay, hero_id: str, die: int) -> Form:
        story = Question("Why?", length=NOTE_LENGTH, answer=BOOK.bonds[die - 1])
        questions = [Question("With whom?", length=NAME_LENGTH), story]
        hero = people.acting_id(play, hero_id)
        return Form(f"A bond for {hero.name}", actions.BOND_WRITE, questions, hero_id)

    @acts(on=actions.BOND_WRITE)
    def write_bond(self, play: SuperPlay, character_id: str, values: Sequence[str]) -> list[Event]:
        return bonds.form_bond(play, people.acting_id(play, character_id), *values)

    @acts(GM_ONLY, on=actions.BOND_GRIEVE)
    def confirm_grief(self, play: SuperPlay, key: str) -> list[Event]:
        return bonds.grieve(play, bonds.by_key(play, key))
