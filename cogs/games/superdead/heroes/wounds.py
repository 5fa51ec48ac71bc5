"""`/damage`, `/treat`, and the choices that follow a hit."""

from collections.abc import Sequence
from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import Unsplit, acts, shows
from bot.ui.cards import Card
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import Difficulty, SuperDeadCog
from cogs.games.superdead.heroes.cards import wounds as cards
from cogs.kit.options import Anyone, Name, Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.combat.phases import after_hit
from rules.games.superdead.harm import death, treatment, wounds
from rules.games.superdead.harm.defences import Defence
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.rollers import able, alive


class Wounds(SuperDeadCog):
    @app_commands.command(description="A hero takes damage, and chooses how to meet it")
    @app_commands.describe(
        amount="Every 5 is a wound",
        kind="Decides which armour helps. With none, no armour does",
        source="What dealt it",
    )
    @acts()
    def damage(
        self,
        play: SuperPlay,
        amount: Range[int, 1, 1000],
        kind: Literal["melee", "firearms", "powers"] | None = None,
        source: Name | None = None,
        character: Yours | None = None,
    ) -> list[Event]:
        return wounds.harm(play, alive(play, character), amount, kind, source)

    @app_commands.command(description="Treat a wounded hero")
    @app_commands.describe(
        patient="The healer themself unless you choose",
        care="First aid unless you choose",
        character="Who treats them. Your current hero unless you choose",
    )
    @acts()
    def treat(
        self,
        play: SuperPlay,
        patient: Anyone | None = None,
        care: Literal["first aid", "medicine"] = "first aid",
        difficulty: Difficulty | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        healer = able(play, character)
        treated = characters.find(play, patient) if patient else healer
        return treatment.treat(play, healer, treated, care, difficulty)

    @shows(on=actions.WOUND_BRACE)
    def brace(self, play: SuperPlay, args: Unsplit) -> Card:
        return cards.bracing(*wounds.facing(play, args))

    @acts(on=actions.WOUND_MEET)
    def meet(self, play: SuperPlay, args: Unsplit, values: Sequence[str]) -> list[Event]:
        hit_id, code = ",".join([args, *values]).split(",")
        hero, hit = wounds.facing(play, hit_id)
        met = wounds.meet(play, hero, hit, Defence.read(code, hero.sheet, hit))
        return after_hit(play, hit, met)

    @acts(on=actions.WOUND_BRINK)
    def face_the_brink(self, play: SuperPlay, character_id: str) -> list[Event]:
        hero = death.deciding(play, characters.acting_id(play, character_id))
        return [death.Dying.of(hero, play.channel_id)]

    @acts(on=actions.WOUND_INJURY)
    def name_injury(self, play: SuperPlay, character_id: str) -> list[Event]:
        return wounds.name_injury(play, characters.acting_id(play, character_id))

    @acts(on=actions.WOUND_DISFIGURE)
    def disfigure(self, play: SuperPlay, character_id: str) -> list[Event]:
        return death.disfigure(play, characters.acting_id(play, character_id))

    @acts(on=actions.WOUND_DIE)
    def die(self, play: SuperPlay, character_id: str) -> list[Event]:
        return death.accept_death(play, characters.acting_id(play, character_id))
