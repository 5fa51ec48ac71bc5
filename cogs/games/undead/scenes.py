"""What the world brings to a scene: fortune, compels, clocks and adventurers."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import acts, suggests
from bot.interactions.request import GM_ONLY
from cogs.games.undead.cog import ClockName, Note, Tier, UndeadCog, undead
from cogs.kit.options import Name, Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.undead.heroes import adventurers, compels
from rules.games.undead.model.book import Impulse
from rules.games.undead.model.state import UndeadPlay
from rules.games.undead.rolls import rolls
from rules.games.undead.world import clocks


class Scenes(UndeadCog):
    @undead.command(description="Leave something to chance")
    @app_commands.describe(dice="How good the odds are", question="What it decides")
    @acts()
    def fortune(
        self,
        play: UndeadPlay,
        dice: Range[int, 0, 10],
        question: Note | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return rolls.fortune(play, dice, question)

    @undead.command(description="Press an impulse on someone (GM)")
    @app_commands.describe(impulse="Which", character="Who feels it", urge="What it asks of them")
    @acts(GM_ONLY)
    def compel(
        self, play: UndeadPlay, impulse: Impulse, character: Yours, urge: Note | None = None
    ) -> list[Event]:
        return compels.compel(characters.find(play, character), impulse, urge)

    @undead.command(description="Start a clock or a ritual, or change one")
    @app_commands.describe(
        name="Which clock",
        size="Start one with this many segments",
        tier="Start a ritual of this tier",
        ticks="To add or take off",
        met="One of the ritual's requirements is met",
        remove="Abandon it",
    )
    @acts()
    def clock(
        self,
        play: UndeadPlay,
        name: ClockName,
        size: Range[int, 1, 12] | None = None,
        tier: Tier | None = None,
        ticks: Range[int, -12, 12] = 0,
        met: bool = False,
        remove: bool = False,
    ) -> list[Event]:
        return clocks.change(play, name, size, tier, ticks, met=met, remove=remove)

    @undead.command(description="Bring on an adventurer, wound them, or roll their defense (GM)")
    @app_commands.describe(
        name="A new name makes one", slashes="Two to a heart", defend="Roll their tier"
    )
    @acts(GM_ONLY)
    def adventurer(
        self,
        play: UndeadPlay,
        name: Name,
        slashes: Range[int, -10, 10] = 0,
        defend: bool = False,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return adventurers.face(play, name, slashes, defend=defend)

    @suggests(adventurer, "name", GM_ONLY)
    def adventurer_names(self, play: UndeadPlay) -> Iterable[str]:
        return adventurers.ROSTER.names(play)
