"""`/power`."""

from collections.abc import Sequence

from discord import app_commands
from discord.app_commands import Choice, Namespace, Range

from bot.api.command_scopes import GLOBAL
from bot.app.handlers import acts, suggests
from bot.interactions.request import ANYWHERE, GM_ONLY
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import Actor, Difficulty, SuperDeadCog, hero_so_far
from cogs.kit.options import Doing, Name, Rolled
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.combat import decisions, typed_actions
from rules.games.superdead.harm import wounds
from rules.games.superdead.heroes.powers import Effort
from rules.games.superdead.heroes.suppression import suppress
from rules.games.superdead.model import people
from rules.games.superdead.model.sheet import MAX_RANK
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.rollers import alive
from rules.voices.descriptions import described

Rank = Range[int, 0, MAX_RANK]

_SURGES = [
    Choice(name="1 die, for 1 stress", value=1),
    Choice(name="2 dice, for 3 stress", value=2),
]
_OPTIONS = {"power": "Your strongest unless you choose", "difficulty": "Moves the target number"}
_RANK = "Roll at this rank, without a sheet"


class Powers(SuperDeadCog):
    # A roll at a given rank needs no campaign, so it works in DMs and from a user's own install.
    power = app_commands.Group(
        name="power",
        extras=GLOBAL,
        description="Super powers",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=True
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )

    @power.command(description="Use a power: 3d10, and each 6 or more adds to its rank")
    @app_commands.describe(**_OPTIONS, rank=_RANK)
    @acts(ANYWHERE)
    def use(
        self,
        play: SuperPlay,
        power: Name | None = None,
        rank: Rank | None = None,
        difficulty: Difficulty | None = None,
        character: Actor | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return typed_actions.use_power(play, Effort(power, 0, difficulty, rank), character)

    @power.command(description="Push a power: extra dice and exploding tens, paid for in stress")
    @app_commands.describe(**_OPTIONS, rank=_RANK, dice="One unless you choose")
    @app_commands.choices(dice=_SURGES)
    @acts(ANYWHERE)
    def surge(
        self,
        play: SuperPlay,
        power: Name | None = None,
        dice: int = 1,
        rank: Rank | None = None,
        difficulty: Difficulty | None = None,
        character: Actor | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return typed_actions.use_power(play, Effort(power, dice, difficulty, rank), character)

    @power.command(description="Bend a power to a new use, for 1 stress")
    @app_commands.describe(**_OPTIONS, stunt="A name for the trick", surge="Surge as well")
    @app_commands.choices(surge=_SURGES)
    @acts()
    def stunt(
        self,
        play: SuperPlay,
        stunt: Name,
        power: Name | None = None,
        surge: int = 0,
        difficulty: Difficulty | None = None,
        doing: Doing | None = None,
        character: Actor | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        events = typed_actions.use_power(
            play, Effort(power, surge, difficulty, stunt=stunt), character
        )
        return described(play, doing, events)

    @power.command(description="Meet the hit that is waiting by giving up ranks")
    @app_commands.describe(
        power="Such as Lightning, or Lightning 2, Blink 1",
        armour="True unless you choose: armour goes first",
    )
    @acts()
    def soak(
        self,
        play: SuperPlay,
        power: Range[str, 1, 300],
        armour: bool = True,
        character: Actor | None = None,
    ) -> list[Event]:
        hero = alive(play, character)
        hit = wounds.longest_waiting(play, hero)
        return decisions.after_hit(play, hit, wounds.soak(play, hero, power, armour=armour))

    @power.command(name="suppress", description="Suppress a hero's powers, or lift it (GM)")
    @app_commands.describe(character="Who is hit", ranks="0 lifts it")
    @acts(GM_ONLY)
    def suppress_powers(
        self, play: SuperPlay, character: Actor, ranks: Range[int, 0, 20]
    ) -> list[Event]:
        hero = alive(play, character)
        return people.act(play, hero, lambda _: [suppress(hero, ranks)])

    @acts(on=actions.SHEET_POWER)
    def from_the_sheet(
        self, play: SuperPlay, character_id: str, values: Sequence[str]
    ) -> list[Event]:
        dice, _, power = values[0].partition(",")
        hero = people.acting_id(play, character_id)
        return [
            *typed_actions.use_power(play, Effort(power, int(dice)), hero.name),
            characters.show(play, hero),
        ]

    @suggests(use, "power")
    @suggests(surge, "power")
    @suggests(stunt, "power")
    def power_names(self, play: SuperPlay, filled: Namespace) -> dict[str, str]:
        powers = hero_so_far(play, filled).sheet.powers
        return {power.name: f"{power.name} +{power.rank}" for power in powers}

    @suggests(soak, "power")
    def powers_to_soak_with(self, play: SuperPlay, filled: Namespace) -> dict[str, str]:
        powers = hero_so_far(play, filled).sheet.powers
        # Here "Lightning +3" means three ranks, so it can't be the label for one.
        return {power.name: f"{power.name} (up to {power.rank})" for power in powers}

    @suggests(stunt, "stunt")
    def stunt_names(self, play: SuperPlay, filled: Namespace) -> list[str]:
        sheet = hero_so_far(play, filled).sheet
        return [*sheet.stunts, *sheet.stunts_tried]
