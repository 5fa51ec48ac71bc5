"""`/showdown`."""

from collections.abc import Iterable, Sequence

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, suggests
from bot.interactions.request import GM_ONLY
from cogs.games.superdead.combat.cog import FighterName, FighterNames, Foes, pressed_fight
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog, hero_so_far
from cogs.kit.options import Anyone, Doing, Name, Rolled, Who
from rules.campaigns.whereabouts import naming
from rules.core.events import Event
from rules.core.parsing import read_list
from rules.games.superdead.combat import muster, roster, showdowns
from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.model.ranges import USUAL_FEET
from rules.games.superdead.model.state import SuperPlay
from rules.voices.descriptions import described

_POWER = "The strongest unless you choose"


class Showdowns(SuperDeadCog):
    showdown = app_commands.Group(name="showdown", description="Super against super, turn by turn")

    @showdown.command(description="Start a showdown against your own super NPCs (GM)")
    @app_commands.describe(
        foes="Made with /gm npc; separate them with commas", first="Who acts first"
    )
    @acts(GM_ONLY)
    def start(
        self, play: SuperPlay, foes: Foes, first: Anyone | None = None, who: Who | None = None
    ) -> list[Event]:
        return showdowns.start(
            naming(play, who), muster.read(play, foes, USUAL_FEET["close"]), first
        )

    @showdown.command(name="act", description="Take your turn: any die of 4 or more succeeds")
    @app_commands.describe(
        power=_POWER,
        against="Who is involved, with commas; one of them goes next",
        surge="Extra dice",
    )
    @acts()
    def take_turn(
        self,
        play: SuperPlay,
        power: Name | None = None,
        against: FighterNames | None = None,
        surge: Range[int, 0, 2] = 0,
        doing: Doing | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        fight = positions.fight_here(play)
        events = showdowns.act(play, fight, power, surge=surge, against=read_list(against or ""))
        return described(play, doing, events)

    @showdown.command(description="Use your turn to get away: any die of 3 or more succeeds")
    @app_commands.describe(power=_POWER, surge="Extra dice")
    @acts()
    def flee(
        self,
        play: SuperPlay,
        power: Name | None = None,
        surge: Range[int, 0, 2] = 0,
        doing: Doing | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        events = showdowns.act(play, positions.fight_here(play), power, surge=surge, fleeing=True)
        return described(play, doing, events)

    @showdown.command(name="next", description="Say who goes next")
    @app_commands.describe(who="An ally or a foe")
    @acts()
    def pass_turn(self, play: SuperPlay, who: FighterName) -> list[Event]:
        return showdowns.pass_turn(play, positions.fight_here(play), who)

    @showdown.command(description="End the showdown (GM)")
    @acts(GM_ONLY)
    def end(self, play: SuperPlay) -> list[Event]:
        return roster.end(play, positions.fight_here(play))

    @suggests(take_turn, "power")
    @suggests(flee, "power")
    def power_names(self, play: SuperPlay, filled: Namespace) -> Iterable[str]:
        return [p.name for p in hero_so_far(play, filled).sheet.powers]

    @acts(on=actions.SHOWDOWN_ACT)
    def press_act(
        self, play: SuperPlay, fight_id: str, serial: int, values: Sequence[str]
    ) -> list[Event]:
        surge, _, power = next(iter(values), "0").partition(",")
        play, fight = pressed_fight(play, fight_id)
        return showdowns.act(play, fight, power or None, surge=int(surge), serial=serial)

    @acts(on=actions.SHOWDOWN_FLEE)
    def press_flee(self, play: SuperPlay, fight_id: str, serial: int) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return showdowns.act(play, fight, None, fleeing=True, serial=serial)

    @acts(on=actions.SHOWDOWN_NEXT)
    def press_next(
        self, play: SuperPlay, fight_id: str, serial: int, values: Sequence[str]
    ) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return showdowns.pass_turn(play, fight, values[0], serial)
