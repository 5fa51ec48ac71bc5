"""Harm, recovery and life as a zombie."""

from typing import Literal

import discord
from discord import app_commands

from bot.app.cog import ROLLED, Faces, Name
from bot.interactions.autocomplete import Choices, autocomplete, choices
from bot.interactions.request import GM_ONLY
from cogs.games.undead.cog import YOURS, UndeadCog, undead
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.undead.heroes import compels, death
from rules.games.undead.model.book import ATTRIBUTES, Action
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import zombies

_HARMS = {kind: f"shock: {kind}" if kind in ATTRIBUTES else kind for kind in death.HARMS}


class Fates(UndeadCog):
    @undead.command(description="Take a consequence")
    @app_commands.describe(
        kind="What it does", pack="Minions or a host who take it", character=YOURS
    )
    @app_commands.choices(kind=choices({str(kind): shown for kind, shown in _HARMS.items()}))
    async def harm(
        self,
        interaction: discord.Interaction,
        kind: str,
        pack: Name | None = None,
        character: Name | None = None,
    ) -> None:
        await self.act_as(
            interaction,
            character,
            lambda _, who: death.harm(who, choose(kind, death.HARMS, "harm"), pack),
        )

    @undead.command(description="Recover out of turn (GM)")
    @app_commands.describe(character="Everyone on stage unless you choose")
    async def recover(
        self, interaction: discord.Interaction, character: Name | None = None
    ) -> None:
        await self.act(interaction, lambda play: compels.recover(play, character), GM_ONLY)

    @undead.command(description="Rise as a zombie or a stand-in, or stop being one")
    @app_commands.describe(
        best="Its one action at 2d. Smash unless you choose",
        do="Rise unless you choose",
        character=YOURS,
        rolled=ROLLED,
    )
    async def zombie(
        self,
        interaction: discord.Interaction,
        best: Action = "smash",
        do: Literal["rise", "awaken", "leave"] = "rise",
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def shamble(play: UndeadPlay, who: Awakened) -> list[Event]:
            if do == "rise":
                return zombies.emerge(play, who, best)
            return zombies.feed(play, who) if do == "awaken" else zombies.leave(who)

        await self.act_as(interaction, character, shamble, rolled)

    @autocomplete(harm, "pack")
    async def harmed_packs(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.packs(interaction, typed)

    @autocomplete(harm, "character")
    @autocomplete(recover, "character")
    @autocomplete(zombie, "character")
    async def sufferers(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)
