"""What the world brings to a scene: fortune, compels, clocks and adventurers."""

from collections.abc import Iterable, Sequence

from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import View
from bot.app.handlers import acts, shows, suggests
from bot.interactions.request import GM_ONLY
from cogs.games.undead.cards import actions, scenes
from cogs.games.undead.cog import ClockName, Note, Tier, UndeadCog, undead
from cogs.kit.options import Name, Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import fingerprint, read_number
from rules.core.refusal import Refusal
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

    @undead.command(description="Press an impulse on someone, or on everyone (GM)")
    @app_commands.describe(
        impulse="Which",
        character="Everyone in this scene unless you choose",
        urge="What it asks of them",
    )
    @acts(GM_ONLY)
    def compel(
        self,
        play: UndeadPlay,
        impulse: Impulse,
        character: Yours | None = None,
        urge: Note | None = None,
    ) -> list[Event]:
        who = characters.find(play, character) if character else None
        return compels.compel(play, who, impulse, urge)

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

    @shows(on=actions.CLOCKS)
    def open_clocks(self, play: UndeadPlay, what: str, values: Sequence[str]) -> View:
        if what in ("clock", "ritual"):
            return scenes.clock_form(what)
        clock = play.state.clocks.get("".join(values))
        return clocks.show(play, clock) if clock else scenes.clock_list(play)

    @acts(on=actions.CLOCK)
    def change_clock(
        self, play: UndeadPlay, how: str, clock_id: str = "", values: Sequence[str] = ()
    ) -> list[Event]:
        if how == "clock":
            events = clocks.change(play, values[0], size=read_number(values[1], "segments", 1, 12))
        elif how == "ritual":
            events = clocks.change(play, values[0], tier=read_number(values[1], "a tier", 1, 3))
        elif clock := play.state.clocks.get(clock_id):
            ticks = {"tick": 1, "untick": -1}.get(how, 0)
            events = clocks.change(
                play, clock.name, ticks=ticks, met=how == "met", remove=how == "remove"
            )
            return [*events, clocks.show(play, clock)]
        else:
            raise Refusal("That clock is over. /conquest board shows those that are running.")
        *_, started = play.state.clocks.values()
        return [*events, clocks.show(play, started)]

    @acts(GM_ONLY, on=actions.ADVENTURER)
    def face_adventurer(
        self, play: UndeadPlay, how: str, key: str = "", values: Sequence[str] = ()
    ) -> list[Event]:
        names = {fingerprint(name): name for name in adventurers.ROSTER.names(play)}
        if not (values or key in names):
            raise Refusal("That adventurer is gone. /gm screen lists the others.")
        slashes = 0 if how in ("new", "defend") else int(how)
        name = values[0] if values else names[key]
        return adventurers.face(play, name, slashes, defend=how == "defend")
