"""`/zombie`."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete, choices
from bot.interactions.request import GM_ONLY, RATE_LIMITED
from bot.ui.cards import Card
from bot.ui.controls import Form, Press, Question
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.kit import listings
from db.core.session import Session
from rules.campaigns import members, timers
from rules.core.events import Event
from rules.games.superdead.combat import hordes
from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.combat.battlefield.noise import make_noise, regroup
from rules.games.superdead.combat.roster import MAX_ZOMBIES
from rules.games.superdead.harm import bites, turning
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.fight import HORDE, Kind
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.state import Infection, SuperPlay


class Zombies(SuperDeadCog):
    zombie = app_commands.Group(name="zombie", description="Bites, noise, hordes and flight")

    @zombie.command(description="Make a noise. What it draws, and when, is rolled in secret")
    @app_commands.describe(
        level="The nearest match for the sound",
        night="By the game clock unless you choose",
        waves="They come in waves instead of all together",
        rolled=ROLLED,
    )
    @app_commands.choices(level=choices({key: key.title() for key in BOOK.noises}))
    async def noise(
        self,
        interaction: discord.Interaction,
        level: str,
        night: bool | None = None,
        waves: bool = False,
        rolled: Faces | None = None,
    ) -> None:
        def sound(play: SuperPlay) -> list[Event]:
            members.join(play)
            return make_noise(play, level, night=night, in_waves=waves)

        await self.act(interaction, sound, RATE_LIMITED, rolled)

    @zombie.command(description="Someone is bitten. The outcome goes to the GM in secret")
    @app_commands.describe(
        target="Your hero unless you choose; a GM may type any name", rolled=ROLLED
    )
    async def bite(
        self,
        interaction: discord.Interaction,
        target: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(interaction, lambda play: bites.bite(play, target), RATE_LIMITED, rolled)

    @autocomplete(bite, "target")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)

    @zombie.command(description="See every bite and its outcome, privately (GM)")
    async def infections(self, interaction: discord.Interaction) -> None:
        async def view(session: Session, play: SuperPlay) -> Card:
            return await listings.opened(session, play, self.bot.registry, "infections")

        await self.show_record(interaction, view, GM_ONLY)

    @zombie.command(description="Tell the table a bite's outcome (GM)")
    @app_commands.describe(target="Who was bitten")
    async def reveal(self, interaction: discord.Interaction, target: Name) -> None:
        await self.act(
            interaction, lambda play: bites.reveal(play, bites.find(play, target)), GM_ONLY
        )

    @autocomplete(reveal, "target")
    async def victim_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        def victims(play: SuperPlay) -> list[str]:
            return [bites.victim_name(play, each) for each in bites.infections(play)]

        return await self.suggest(interaction, typed, victims, GM_ONLY)

    @zombie.command(description="Put zombies in this channel's fight, or start one with them (GM)")
    @app_commands.rename(band="range")
    @app_commands.describe(
        count="How many",
        kind="Shamblers unless you choose",
        band="Close unless you choose",
        powers="Makes each a mutant, such as Fire +2",
        hidden="The table can't see them yet",
    )
    async def spawn(
        self,
        interaction: discord.Interaction,
        count: Range[int, 1, MAX_ZOMBIES] = 1,
        kind: Kind = "shambler",
        band: Band = "close",
        powers: Range[str, 1, 300] | None = None,
        hidden: bool = False,
    ) -> None:
        await self.act(
            interaction,
            lambda play: hordes.spawn(play, count, kind, band, powers, hide=hidden),
            GM_ONLY,
        )

    @zombie.command(description="A horde appears, and the chase is on (GM)")
    @app_commands.rename(band="range")
    @app_commands.describe(size="The table isn't told", band="Near unless you choose")
    async def horde(
        self,
        interaction: discord.Interaction,
        size: Range[int, HORDE, MAX_ZOMBIES],
        band: Band = "near",
    ) -> None:
        await self.act(
            interaction,
            lambda play: hordes.spawn(play, size, "shambler", band, None, hide=False),
            GM_ONLY,
        )

    @zombie.command(description="The party runs for it. The table sees only how that goes (GM)")
    @app_commands.describe(obvious="They take the obvious way out", rolled=ROLLED)
    async def flee(
        self, interaction: discord.Interaction, obvious: bool = False, rolled: Faces | None = None
    ) -> None:
        await self.act(
            interaction, lambda play: hordes.flee(play, obvious=obvious), GM_ONLY, rolled
        )

    @zombie.command(description="Drop something heavy on them (GM)")
    @app_commands.rename(thing="with")
    @app_commands.describe(
        thing="What lands on them", target="The largest group unless you choose", rolled=ROLLED
    )
    @app_commands.choices(
        thing=choices(
            {
                name: f"{name} (lifted by a total of {row.total})"
                for name, row in BOOK.crushes.items()
            }
        )
    )
    async def crush(
        self,
        interaction: discord.Interaction,
        thing: str,
        target: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(interaction, lambda play: hordes.crush(play, thing, target), GM_ONLY, rolled)

    @zombie.command(description="Block them, trap them, or lure them off with a noise (GM)")
    @app_commands.describe(
        how="What the heroes managed",
        rounds="How long a block holds",
        target="All of them unless you choose",
    )
    async def deter(
        self,
        interaction: discord.Interaction,
        how: hordes.Deterrent,
        rounds: Range[int, 1, 100] = 1,
        target: Name | None = None,
    ) -> None:
        await self.act(interaction, lambda play: hordes.deter(play, how, target, rounds), GM_ONLY)

    @autocomplete(crush, "target")
    @autocomplete(deter, "target")
    async def group_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        def groups(play: SuperPlay) -> dict[str, str]:
            standing = positions.standing(positions.fight_here(play))
            return {foe.id: f"{foe.name} ×{foe.count}" for foe in standing if foe.kind}

        return await self.suggest(interaction, typed, groups, GM_ONLY)

    @on_press("noise.waves")
    async def split_into_waves(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction,
            lambda play: regroup(play, timers.by_id(play, press.args), count=None, in_waves=True),
            GM_ONLY,
        )

    @on_press("noise.ask")
    async def ask_count(self, interaction: discord.Interaction, press: Press) -> None:
        form = Form(
            "Edit count", "noise.count", [Question("Zombies still to come", "12", 4)], press.args
        )
        await self.show(interaction, lambda _: form, GM_ONLY)

    @on_press("noise.count")
    async def recount(self, interaction: discord.Interaction, press: Press) -> None:
        def recount(play: SuperPlay) -> list[Event]:
            return regroup(
                play, timers.by_id(play, press.args), count=press.values[0], in_waves=False
            )

        await self.act(interaction, recount, GM_ONLY)

    @on_press("bite.ask")
    async def ask_outcome(self, interaction: discord.Interaction, press: Press) -> None:
        def form(play: SuperPlay) -> Form:
            name = bites.victim_name(play, bites.by_id(play, press.args))
            question = Question("Time to turn, from now", "safe, now, 40m, 8h or 2d", length=50)
            return Form(f"Change: {name}", "bite.change", [question], press.args)

        await self.show(interaction, form, GM_ONLY)

    @on_press("bite.change")
    async def change(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(
            interaction, press, lambda play, found: bites.change(play, found, press.values[0])
        )

    @on_press("bite.tell")
    async def tell(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, bites.tell_victim)

    @on_press("bite.reveal")
    async def press_reveal(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, bites.reveal)

    @on_press("bite.clear")
    async def clear(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, bites.clear)

    @on_press("bite.symptom")
    async def send_symptom(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, turning.send_symptom)

    @on_press("bite.turn")
    async def turn(self, interaction: discord.Interaction, press: Press) -> None:
        await self._rule_on(interaction, press, turning.turn)

    async def _rule_on(
        self,
        interaction: discord.Interaction,
        press: Press,
        rule: Callable[[SuperPlay, Infection], list[Event]],
    ) -> None:
        await self.act(interaction, lambda play: rule(play, bites.by_id(play, press.args)), GM_ONLY)
