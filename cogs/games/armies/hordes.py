"""The horde roll, and a horde's board."""

from collections.abc import Callable, Sequence
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import Unsplit, acts, shows
from bot.interactions.request import ANYONE, GM_ONLY, Policy
from bot.ui.controls import Form, Question
from cogs.games.armies.cards import actions
from cogs.games.armies.cog import ArmiesCog, Rolled, Shift, armies, signed
from cogs.kit.options import Anyone
from rules.core.events import Event
from rules.core.parsing import choose, read_number, read_yes_no
from rules.games.armies.heroes import moves
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.state import MAX_SIZE, ArmiesPlay, Horde
from rules.games.armies.rolls.extras import MAX_SHIFT
from rules.games.armies.world import hordes, noise

_MAX_ZOMBIES = 5000
_FROM_AN_OFFER = Policy(gm_only=True, told_once=True)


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
        zombies: Range[int, noise.USUAL_ZOMBIES, _MAX_ZOMBIES] = noise.USUAL_ZOMBIES,
        modifier: Shift = 0,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return noise.make(
            play, sound, area=area, bleeding=bleeding, zombies=zombies, other=modifier
        )

    @acts(_FROM_AN_OFFER, on=actions.NOISE)
    def press_noise(self, play: ArmiesPlay, scene: int, blood: int) -> list[Event]:
        return noise.make(play.at(scene), bleeding=bool(blood))

    @shows(GM_ONLY, on=actions.ASK_NOISE)
    def ask_noise(self, play: ArmiesPlay, scene: Unsplit) -> Form:
        questions = [
            Question("Sound", ", ".join(BOOK.noises), answer=noise.GUNSHOT),
            Question("Area", ", ".join(BOOK.areas), answer=play.state.area),
            Question("Fresh blood? (+30)", length=5, answer="no"),
            Question("Zombies nearby: +10 for each 20 past 100", length=5, answer="100"),
            Question("Any other modifier", length=5, answer="0"),
        ]
        return Form("Roll for a horde", actions.NOISE_WITH, questions, scene)

    @acts(_FROM_AN_OFFER, on=actions.NOISE_WITH)
    def noise_with(self, play: ArmiesPlay, scene: int, values: Sequence[str]) -> list[Event]:
        sound, area, blood, zombies, other = values
        return noise.make(
            play.at(scene),
            choose(sound, list(BOOK.noises), "sound"),
            area=choose(area, list(BOOK.areas), "area"),
            bleeding=read_yes_no(blood, "fresh blood"),
            zombies=read_number(zombies, "the zombies", noise.USUAL_ZOMBIES, _MAX_ZOMBIES),
            other=read_number(other, "the modifier", -MAX_SHIFT, MAX_SHIFT),
        )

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
        return hordes.count_kills(play, hordes.here(play), count, blast=explosives)

    @acts(on=actions.GO_BACK)
    def go_back(self, play: ArmiesPlay, horde_id: str, steps: int) -> list[Event]:
        play = play.at(hordes.on_board(play, horde_id, steps).channel_id)
        return hordes.go_back(play, moves.pressing(play, [Move.RETURN]))

    @shows(GM_ONLY, on=actions.RATING)
    def see_rating(self, play: ArmiesPlay, horde_id: str, steps: int) -> Event:
        return hordes.rated(play, hordes.on_board(play, horde_id, steps))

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
        return _at_horde(
            play, horde_id, steps, partial(hordes.count_kills, kills=count, blast=blast)
        )


def _at_horde(
    play: ArmiesPlay, horde_id: str, steps: int, rule: Callable[[ArmiesPlay, Horde], list[Event]]
) -> list[Event]:
    horde = hordes.on_board(play, horde_id, steps)
    return scenes.told_in(horde.channel_id, rule(play.at(horde.channel_id), horde))
