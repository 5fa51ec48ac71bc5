"""The horde roll, and a horde's board."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE, GM_ONLY
from bot.ui.controls import Form, Press, Question
from cogs.games.armies.cog import ArmiesCog, Shift, armies, signed, with_usual_options
from rules.core.events import Event
from rules.core.parsing import read_number, read_yes_no
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.state import MAX_SIZE, ArmiesPlay, Horde
from rules.games.armies.world import hordes, noise


class Hordes(ArmiesCog):
    @with_usual_options
    @armies.command(name="noise", description="Roll for a horde, in secret (GM)")
    @app_commands.describe(
        sound="A gunshot unless you choose",
        area="The same as last time unless you choose",
        bleeding="Someone has a fresh wound (+30)",
        zombies="Nearby: +10 for each 20 past 100",
        modifier="Anything else",
    )
    @app_commands.choices(sound=signed(BOOK.noises), area=signed(BOOK.areas))
    async def make_noise(
        self,
        interaction: discord.Interaction,
        sound: str = noise.GUNSHOT,
        area: str | None = None,
        bleeding: bool = False,
        zombies: Range[int, 100, 5000] = noise.USUAL_ZOMBIES,
        modifier: Shift = 0,
        rolled: Faces | None = None,
    ) -> None:
        def roll(play: ArmiesPlay) -> list[Event]:
            return noise.make(
                play, sound, area=area, bleeding=bleeding, zombies=zombies, other=modifier
            )

        await self.act(interaction, roll, GM_ONLY, rolled)

    @on_press("armies.noise")
    async def press_noise(self, interaction: discord.Interaction, press: Press) -> None:
        scene, blood = map(int, press.args.split(","))
        await self.act(
            interaction, lambda play: noise.make(play.at(scene), bleeding=bool(blood)), GM_ONLY
        )

    @armies.command(description="See the horde's board, or as a GM, change it")
    @app_commands.describe(rating="GM: set it", clear="GM: move someone out of its reach, or back")
    async def horde(
        self,
        interaction: discord.Interaction,
        rating: Range[int, 1, MAX_SIZE] | None = None,
        clear: Name | None = None,
    ) -> None:
        terms = GM_ONLY if rating or clear else ANYONE
        await self.act(interaction, lambda play: hordes.amend(play, rating, clear), terms)

    @autocomplete(horde, "clear")
    async def clear_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.anyone(interaction, typed)

    @armies.command(description="Count zombies destroyed in the horde (GM)")
    @app_commands.describe(count="How many", explosives="The blast draws more")
    async def kills(
        self,
        interaction: discord.Interaction,
        count: Range[int, 0, 2 * MAX_SIZE],
        explosives: bool = False,
    ) -> None:
        await self.act(
            interaction,
            lambda play: hordes.thin(play, hordes.here(play), count, blast=explosives),
            GM_ONLY,
        )

    @on_press("armies.step")
    async def step(self, interaction: discord.Interaction, press: Press) -> None:
        await self._on_horde(interaction, press, hordes.step_now)

    @on_press("armies.clock")
    async def clock(self, interaction: discord.Interaction, press: Press) -> None:
        running = press.args.endswith(",on")
        await self._on_horde(
            interaction, press, lambda play, horde: hordes.set_clock(play, horde, running=running)
        )

    @on_press("armies.leave")
    async def leave(self, interaction: discord.Interaction, press: Press) -> None:
        await self._on_horde(
            interaction, press, lambda play, horde: hordes.end(play, horde, "left behind")
        )

    @on_press("armies.ask_kills")
    async def ask_kills(self, interaction: discord.Interaction, press: Press) -> None:
        questions = [
            Question("Zombies destroyed", "12", length=5),
            Question("With explosives?", length=5, answer="no"),
        ]
        form = Form("Thin the horde", "armies.kills", questions, press.args)
        await self.show(interaction, lambda _: form, GM_ONLY)

    @on_press("armies.kills")
    async def count_kills(self, interaction: discord.Interaction, press: Press) -> None:
        def thin(play: ArmiesPlay, horde: Horde) -> list[Event]:
            count = read_number(press.values[0], "the kills", 0, 2 * MAX_SIZE)
            blast = read_yes_no(press.values[1], "explosives")
            return hordes.thin(play, horde, count, blast=blast)

        await self._on_horde(interaction, press, thin)

    async def _on_horde(
        self,
        interaction: discord.Interaction,
        press: Press,
        rule: Callable[[ArmiesPlay, Horde], list[Event]],
    ) -> None:
        def act(play: ArmiesPlay) -> list[Event]:
            horde_id, steps, *_ = press.args.split(",")
            horde = hordes.on_board(play, horde_id, int(steps))
            return scenes.told_in(horde.channel_id, rule(play.at(horde.channel_id), horde))

        await self.act(interaction, act, GM_ONLY)
