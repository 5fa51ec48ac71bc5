"""`/combat`. The board's buttons do most of this, with nothing to type."""

from dataclasses import replace
from random import Random
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.client import Bot
from bot.app.cog import Name
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ASIDE, GM_ONLY, ActionRequest
from bot.interactions.responder import answering
from cogs.games.superdead.combat.cog import FightCog
from cogs.games.superdead.combat.forecasts import Forecasts
from cogs.games.superdead.common.cog import YOUR_HERO
from db.core.session import Session
from rules.campaigns import characters
from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.superdead.combat import orders, phases, roster
from rules.games.superdead.combat.battlefield import (
    board,
    fighter_settings,
    positions,
    standing_orders,
)
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.state import SuperPlay

Foes = Range[str, 1, 500]

_FOES = "Such as 2 criminals, 5 shamblers, or your own NPCs"
_RANGE = "Close unless you choose"


class Combat(FightCog):
    combat = app_commands.Group(name="combat", description="Fights, played on one board")

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._forecasts = Forecasts()

    @combat.command(description="Start a fight with everyone on stage (GM)")
    @app_commands.rename(band="range")
    @app_commands.describe(
        foes=_FOES, band=_RANGE, hidden="More foes, whom the table can't see yet"
    )
    async def start(
        self,
        interaction: discord.Interaction,
        foes: Foes | None = None,
        band: Band = "close",
        hidden: Foes | None = None,
    ) -> None:
        def start(play: SuperPlay) -> list[Event]:
            seen, unseen = (roster.read_foes(play, text or "", band) for text in (foes, hidden))
            return roster.start(play, seen, unseen, band)

        await self.act(interaction, start, GM_ONLY)

    @combat.command(description="Bring more foes, or a hero, into the fight (GM)")
    @app_commands.rename(band="range")
    @app_commands.describe(
        foes=_FOES, band=_RANGE, hidden="The table can't see them yet", hero="A hero who joins"
    )
    async def add(
        self,
        interaction: discord.Interaction,
        foes: Foes | None = None,
        band: Band = "close",
        hidden: bool = False,
        hero: Name | None = None,
    ) -> None:
        def add(play: SuperPlay, fight: Fight) -> list[Event]:
            if bool(foes) == bool(hero):
                raise Refusal("Give either some foes or a hero.")
            if hero:
                return roster.join(play, fight, hero)
            return roster.bring(play, roster.read_foes(play, foes or "", band), hide=hidden)

        await self.in_fight(interaction, add, GM_ONLY)

    @combat.command(description="Take someone out of the fight (GM)")
    @app_commands.describe(who="A foe or a hero")
    async def remove(self, interaction: discord.Interaction, who: Name) -> None:
        await self.in_fight(
            interaction, lambda play, fight: roster.remove(play, fight, who), GM_ONLY
        )

    @combat.command(description="Show the table a hidden foe (GM)")
    @app_commands.describe(who="A hidden foe")
    async def reveal(self, interaction: discord.Interaction, who: Name) -> None:
        await self.in_fight(
            interaction, lambda play, fight: roster.reveal(play, fight, who), GM_ONLY
        )

    @combat.command(description="Resolve this phase, without waiting for anyone (GM)")
    async def resolve(self, interaction: discord.Interaction) -> None:
        await self.in_fight(interaction, phases.resolve, GM_ONLY)

    @combat.command(
        name="next", description="Finish movement, or skip any other phase unrolled (GM)"
    )
    async def next_phase(self, interaction: discord.Interaction) -> None:
        await self.in_fight(interaction, phases.next_phase, GM_ONLY)

    @combat.command(name="show", description="Bring the board back within reach")
    async def repost(self, interaction: discord.Interaction) -> None:
        def repost(play: SuperPlay, fight: Fight) -> list[Event]:
            return [
                *board.views(play, fight, repost=True),
                *([board.screened(play, fight)] if play.by_gm else []),
            ]

        await self.in_fight(interaction, repost, ASIDE)

    @combat.command(
        name="set",
        description="Change a fighter's orders, or as a GM, their range, cover or numbers",
    )
    @app_commands.describe(
        who="Your own hero, or for a GM, anyone", name="What to change", value="Its new value"
    )
    async def adjust(
        self, interaction: discord.Interaction, who: Name, name: Name, value: Range[str, 1, 300]
    ) -> None:
        def adjust(play: SuperPlay, fight: Fight) -> list[Event]:
            return orders.adjust(play, fight, orders.commanded(play, fight, who), name, [value])

        await self.in_fight(interaction, adjust)

    @combat.command(description="Someone steps into a line of sight, and draws free shots (GM)")
    @app_commands.describe(who="A foe or a hero")
    async def opportunity(self, interaction: discord.Interaction, who: Name) -> None:
        await self.in_fight(
            interaction, lambda play, fight: orders.expose(play, fight, who), GM_ONLY
        )

    @combat.command(
        name="orders", description="Say what your hero does in a fight without being asked"
    )
    @app_commands.describe(
        armour="Use it against a hit",
        soak="Give up ranks against a hit",
        dodge="Roll against bites",
        character=YOUR_HERO,
    )
    async def give_orders(
        self,
        interaction: discord.Interaction,
        armour: Literal["ask", "always", "never"] | None = None,
        soak: Literal["ask", "always", "to avoid being wounded", "never"] | None = None,
        dodge: Literal["ask", "always"] | None = None,
        character: Name | None = None,
    ) -> None:
        given = {"armour": armour, "soak": soak, "dodge": dodge}
        await self.act(
            interaction,
            lambda play: standing_orders.give(play, characters.acting(play, character), given),
            ASIDE,
        )

    @combat.command(description="See the chance of a bite, a disfigurement or a death (GM)")
    @app_commands.rename(band="range")
    @app_commands.describe(
        foes="To try a fight before starting it, or more foes in this one", band=_RANGE
    )
    async def forecast(
        self, interaction: discord.Interaction, foes: Foes | None = None, band: Band = "close"
    ) -> None:
        async def suppose(_session: Session, play: SuperPlay) -> SuperPlay:
            play = replace(play, dice=Dice(Random()), secret_dice=Dice(Random()))
            roster.bring(play, roster.read_foes(play, foes or "", band))
            if positions.fight_here(play).showdown:
                raise Refusal("A showdown turns on who is picked next, so I can't forecast one.")
            return play

        async with answering(interaction) as answer:
            supposed = await self.bot.pipeline.read(
                ActionRequest.of(interaction), self.game, GM_ONLY, suppose
            )
            await answer.private(await self._forecasts.make(supposed))

    @combat.command(description="End the fight. Being hurt passes, and timers keep running (GM)")
    async def end(self, interaction: discord.Interaction) -> None:
        await self.in_fight(interaction, roster.end, GM_ONLY)

    @autocomplete(start, "foes")
    @autocomplete(start, "hidden")
    @autocomplete(add, "foes")
    @autocomplete(forecast, "foes")
    async def foe_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.foe_list(interaction, typed)

    @autocomplete(remove, "who")
    @autocomplete(reveal, "who")
    @autocomplete(adjust, "who")
    @autocomplete(opportunity, "who")
    async def fighter_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.fighters(interaction, typed)

    @autocomplete(add, "hero")
    @autocomplete(give_orders, "character")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)

    @autocomplete(adjust, "name")
    async def dial_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lambda play: list(_dials(play, interaction)))

    @autocomplete(adjust, "value")
    async def dial_values(self, interaction: discord.Interaction, typed: str) -> Choices:
        def values(play: SuperPlay) -> dict[str, str]:
            found = _dials(play, interaction)
            return dict(
                found[choose(interaction.namespace.name or "", list(found), "setting")].options
            )

        return await self.suggest(interaction, typed, values)


def _dials(play: SuperPlay, interaction: discord.Interaction) -> dict[str, fighter_settings.Dial]:
    fight = positions.fight_here(play)
    return fighter_settings.dials(
        play, fight, orders.commanded(play, fight, interaction.namespace.who or "")
    )
