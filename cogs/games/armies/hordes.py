"""The horde roll, and a horde's board."""

from collections.abc import Callable, Sequence
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import Unsplit, acts, shows
from bot.interactions.request import ANYONE, GM_ONLY
from bot.ui.controls import Form, Question
from cogs.games.armies.cards import actions
from cogs.games.armies.cog import ArmiesCog, Rolled, Shift, armies, signed
from cogs.kit.options import Anyone
from rules.core.events import Event
from rules.core.parsing import read_number, read_yes_no
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.state import MAX_SIZE, ArmiesPlay, Horde
from rules.games.armies.world import hordes, noise


class Hordes(ArmiesCog):
    @armies.command(name="noise", description="Roll for a horde, in secret (GM)")
    @app_commands.describe(
        sound="A gunshot unless you choose",
        area="The same as last time unless you choose",
        bleeding="Someone has a fresh wound (+30)",
        zombies="Nearby: +10 for each 20 past 100",
        modifier="Anything else",
    )
    @app_commands.choices(sound=signed(BOOK.noises), area=signed(BOOK.areas))
    @acts(GM_ONLY)
    def make_noise(
        self,
        play: ArmiesPlay,
        sound: str = noise.GUNSHOT,
        area: str | None = None,
        bleeding: bool = False,
        zombies: Range[int, 100, 5000] = noise.USUAL_ZOMBIES,
        modifier: Shift = 0,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return noise.make(
            play, sound, area=area, bleeding=bleeding, zombies=zombies, other=modifier
        )

    @acts(GM_ONLY, on=actions.NOISE)
    def press_noise(self, play: ArmiesPlay, scene: int, blood: int) -> list[Event]:
        return noise.make(play.at(scene), bleeding=bool(blood))

    @armies.command(description="See the horde's board, or as a GM, change it")
    @app_commands.describe(rating="GM: set it", clear="GM: move someone out of its reach, or back")
    async def horde(
        self,
        interaction: discord.Interaction,
        rating: Range[int, 1, MAX_SIZE] | None = None,
        clear: Anyone | None = None,
    ) -> None:
        policy = GM_ONLY if rating or clear else ANYONE
        await self.act(interaction, lambda play: hordes.amend(play, rating, clear), policy)

    @armies.command(description="Count zombies destroyed in the horde (GM)")
    @app_commands.describe(count="How many", explosives="The blast draws more")
    @acts(GM_ONLY)
    def kills(
        self, play: ArmiesPlay, count: Range[int, 0, 2 * MAX_SIZE], explosives: bool = False
    ) -> list[Event]:
        return hordes.thin(play, hordes.here(play), count, blast=explosives)

    @acts(GM_ONLY, on=actions.STEP)
    def step(self, play: ArmiesPlay, horde_id: str, steps: int) -> list[Event]:
        return _at_horde(play, horde_id, steps, hordes.step_now)

    @acts(GM_ONLY, on=actions.CLOCK)
    def clock(self, play: ArmiesPlay, horde_id: str, steps: int, state: str) -> list[Event]:
        return _at_horde(play, horde_id, steps, partial(hordes.set_clock, running=state == "on"))

    @acts(GM_ONLY, on=actions.LEAVE)
    def leave(self, play: ArmiesPlay, horde_id: str, steps: int) -> list[Event]:
        return _at_horde(
            play, horde_id, steps, lambda there, horde: hordes.end(there, horde, "left behind")
        )

    @shows(GM_ONLY, on=actions.ASK_KILLS)
    def ask_kills(self, play: ArmiesPlay, args: Unsplit) -> Form:
        questions = [
            Question("Zombies destroyed", "12", length=5),
            Question("With explosives?", length=5, answer="no"),
        ]
        return Form("Thin the horde", actions.KILLS, questions, args)

    @acts(GM_ONLY, on=actions.KILLS)
    def count_kills(
        self, play: ArmiesPlay, horde_id: str, steps: int, values: Sequence[str]
    ) -> list[Event]:
        count = read_number(values[0], "the kills", 0, 2 * MAX_SIZE)
        blast = read_yes_no(values[1], "explosives")
        return _at_horde(play, horde_id, steps, partial(hordes.thin, kills=count, blast=blast))


def _at_horde(
    play: ArmiesPlay, horde_id: str, steps: int, rule: Callable[[ArmiesPlay, Horde], list[Event]]
) -> list[Event]:
    horde = hordes.on_board(play, horde_id, steps)
    return scenes.told_in(horde.channel_id, rule(play.at(horde.channel_id), horde))
