"""`/damage`, `/treat`, and the choices that follow a hit."""

from collections.abc import Sequence
from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import Unsplit, acts, shows
from bot.ui.cards import Card
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import Actor, Difficulty, Person, SuperDeadCog
from cogs.games.superdead.heroes.cards import wounds as cards
from cogs.kit.options import Name, Rolled
from rules.core.events import Event
from rules.games.superdead.combat import decisions, typed_actions
from rules.games.superdead.harm import damage, death, wounds
from rules.games.superdead.harm.defences import Defence
from rules.games.superdead.model import people
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.rollers import alive


class Wounds(SuperDeadCog):
    @app_commands.command(
        name="damage", description="Someone takes damage. A hero chooses how to meet it"
    )
    @app_commands.describe(
        amount="Every 5 is a wound",
        kind="Decides which armour helps. With none, no armour does",
        source="What dealt it",
    )
    @acts()
    def harm(
        self,
        play: SuperPlay,
        amount: Range[int, 1, 1000],
        kind: Literal["melee", "firearms", "powers"] | None = None,
        source: Name | None = None,
        character: Actor | None = None,
    ) -> list[Event]:
        return damage.deal(play, alive(play, character), amount, kind, source)

    @app_commands.command(description="Treat someone's wounds")
    @app_commands.describe(
        patient="The healer themself unless you choose",
        care="First aid unless you choose",
        character="Who treats them. Your current hero unless you choose",
    )
    @acts()
    def treat(
        self,
        play: SuperPlay,
        patient: Person | None = None,
        care: Literal["first aid", "medicine"] = "first aid",
        difficulty: Difficulty | None = None,
        character: Actor | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        if difficulty:
            play.take_on_trust("Leave out the difficulty.")
        return typed_actions.treat(play, character, patient, care, difficulty)

    @shows(on=actions.WOUND_BRACE)
    def brace(self, play: SuperPlay, args: Unsplit) -> Card:
        return cards.bracing(*wounds.facing(play, args))

    @acts(on=actions.WOUND_MEET)
    def meet(self, play: SuperPlay, args: Unsplit, values: Sequence[str]) -> list[Event]:
        hit_id, code = ",".join([args, *values]).split(",")
        hero, hit = wounds.facing(play, hit_id)
        met = wounds.meet(play, hero, hit, Defence.read(code, hero.sheet, hit))
        return decisions.after_hit(play, hit, met)

    @acts(on=actions.WOUND_BRINK)
    def face_the_brink(self, play: SuperPlay, character_id: str) -> list[Event]:
        hero = death.deciding(play, people.acting_id(play, character_id))
        return [death.Dying.of(hero, play.channel_id)]

    @acts(on=actions.WOUND_INJURY)
    def name_injury(self, play: SuperPlay, character_id: str) -> list[Event]:
        return wounds.name_injury(play, people.acting_id(play, character_id))

    @acts(on=actions.WOUND_DISFIGURE)
    def disfigure(self, play: SuperPlay, character_id: str) -> list[Event]:
        return death.disfigure(play, people.acting_id(play, character_id))

    @acts(on=actions.WOUND_DIE)
    def die(self, play: SuperPlay, character_id: str) -> list[Event]:
        return death.accept_death(play, people.acting_id(play, character_id))
