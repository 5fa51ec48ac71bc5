"""`/combat`. The board's buttons do most of this, with nothing to type."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.client import Bot
from bot.app.handlers import acts, suggests
from bot.interactions.request import ASIDE, GM_ONLY, ActionRequest
from bot.interactions.responder import answering
from cogs.games.superdead.combat.cog import Feet, FighterName, Foes, distance
from cogs.games.superdead.combat.forecasts import MAX_WAITING, play_out
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.kit.options import Name, Who, Yours
from cogs.kit.slow_work import SlowWork
from db.core.session import Session
from rules.campaigns import characters
from rules.campaigns.whereabouts import naming
from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.superdead.combat import orders, roster
from rules.games.superdead.combat.battlefield import (
    board,
    fighter_settings,
    positions,
)
from rules.games.superdead.combat.rounds import phases
from rules.games.superdead.harm import standing_orders
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.ranges import USUAL_FEET
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.rollers import alive

_RANGE = "Close, at 90 ft, unless you choose"
_FRIENDS = {
    "allies": "NPCs who fight beside the heroes",
    "bystanders": "NPCs who only try to get away",
}


class Combat(SuperDeadCog):
    combat = app_commands.Group(name="combat", description="Fights, played on one board")

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        # A thread of their own, so that odds and maps never wait for one.
        thread = ThreadPoolExecutor(1, "forecasts")
        self._forecasts = SlowWork(thread, MAX_WAITING, "with another forecast")

    @combat.command(description="Start a fight with everyone in this scene (GM)")
    @app_commands.rename(band="range")
    @app_commands.describe(
        band=_RANGE, hidden="More foes, whom the table can't see yet", **_FRIENDS
    )
    @acts(GM_ONLY)
    def start(
        self,
        play: SuperPlay,
        foes: Foes | None = None,
        band: Band = "close",
        hidden: Foes | None = None,
        allies: Foes | None = None,
        bystanders: Foes | None = None,
        feet: Feet | None = None,
        who: Who | None = None,
    ) -> list[Event]:
        cast = roster.cast_of(
            play, foes, distance(band, feet), hidden=hidden, allies=allies, bystanders=bystanders
        )
        return roster.start(naming(play, who), cast)

    @combat.command(description="Bring foes, allies or a hero into the fight (GM)")
    @app_commands.rename(band="range")
    @app_commands.describe(
        band=_RANGE, hidden="The table can't see them yet", hero="A hero who joins", **_FRIENDS
    )
    @acts(GM_ONLY)
    def add(
        self,
        play: SuperPlay,
        foes: Foes | None = None,
        band: Band = "close",
        hidden: bool = False,
        hero: Yours | None = None,
        allies: Foes | None = None,
        bystanders: Foes | None = None,
        feet: Feet | None = None,
    ) -> list[Event]:
        fight = positions.fight_here(play)
        if bool(foes or allies or bystanders) == bool(hero):
            raise Refusal("Give either a hero, or some foes, allies or bystanders.")
        if hero:
            return roster.join(play, fight, characters.find(play, hero))
        seen, unseen = (None, foes) if hidden else (foes, None)
        return roster.bring(
            play,
            roster.cast_of(
                play,
                seen,
                distance(band, feet),
                hidden=unseen,
                allies=allies,
                bystanders=bystanders,
            ),
        )

    @combat.command(description="Take someone out of the fight (GM)")
    @acts(GM_ONLY)
    def remove(self, play: SuperPlay, who: FighterName) -> list[Event]:
        return roster.remove(play, positions.fight_here(play), who)

    @combat.command(description="Show the table a hidden foe (GM)")
    @app_commands.describe(who="A hidden foe")
    @acts(GM_ONLY)
    def reveal(self, play: SuperPlay, who: FighterName) -> list[Event]:
        return roster.reveal(play, positions.fight_here(play), who)

    @combat.command(description="Resolve this phase, without waiting for anyone (GM)")
    @acts(GM_ONLY)
    def resolve(self, play: SuperPlay) -> list[Event]:
        return phases.resolve(play, positions.fight_here(play))

    @combat.command(
        name="next", description="Finish movement, or skip any other phase unrolled (GM)"
    )
    @acts(GM_ONLY)
    def next_phase(self, play: SuperPlay) -> list[Event]:
        return phases.next_phase(play, positions.fight_here(play))

    @combat.command(name="show", description="Bring the board back within reach")
    @acts(ASIDE)
    def repost(self, play: SuperPlay) -> list[Event]:
        fight = positions.fight_here(play)
        return [
            *board.views(play, fight, repost=True),
            *([board.screened(play, fight)] if play.by_gm else []),
        ]

    @combat.command(
        name="set",
        description="Change a fighter's orders, or as a GM, their range, side, cover or numbers",
    )
    @app_commands.describe(
        who="Your own hero, or for a GM, anyone", name="What to change", value="Its new value"
    )
    @acts()
    def adjust(
        self, play: SuperPlay, who: FighterName, name: Name, value: Range[str, 1, 300]
    ) -> list[Event]:
        fight = positions.fight_here(play)
        return orders.adjust(play, fight, orders.commanded(play, fight, who), name, [value])

    @combat.command(description="Someone steps into a line of sight, and draws free shots (GM)")
    @acts(GM_ONLY)
    def opportunity(self, play: SuperPlay, who: FighterName) -> list[Event]:
        return orders.expose(play, positions.fight_here(play), who)

    @combat.command(
        name="orders", description="Say what your hero does in a fight without being asked"
    )
    @app_commands.describe(
        armour="Use it against a hit",
        soak="Give up ranks against a hit",
        dodge="Roll against bites",
    )
    @acts(ASIDE)
    def give_orders(
        self,
        play: SuperPlay,
        armour: Literal["ask", "always", "never"] | None = None,
        soak: Literal["ask", "always", "to avoid being wounded", "never"] | None = None,
        dodge: Literal["ask", "always"] | None = None,
        character: Yours | None = None,
    ) -> list[Event]:
        given = {"armour": armour, "soak": soak, "dodge": dodge}
        return standing_orders.give(play, alive(play, character), given)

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
            roster.bring(play, roster.cast_of(play, foes, USUAL_FEET[band]))
            if positions.fight_here(play).showdown:
                raise Refusal("A showdown turns on who is picked next, so I can't forecast one.")
            return play

        async with answering(interaction) as answer:
            supposed = await self.bot.pipeline.read(
                ActionRequest.of(interaction), self.game, GM_ONLY, suppose
            )
            await answer.private(
                await self._forecasts.do(supposed.campaign_id, partial(play_out, supposed))
            )

    @combat.command(description="End the fight. Being hurt passes, and timers keep running (GM)")
    @acts(GM_ONLY)
    def end(self, play: SuperPlay) -> list[Event]:
        return roster.end(play, positions.fight_here(play))

    @suggests(adjust, "name")
    def dial_names(self, play: SuperPlay, filled: Namespace) -> Iterable[str]:
        return list(_dials(play, filled))

    @suggests(adjust, "value")
    def dial_values(self, play: SuperPlay, filled: Namespace) -> dict[str, str]:
        found = _dials(play, filled)
        return dict(found[choose(filled.name or "", list(found), "setting")].options)


def _dials(play: SuperPlay, filled: Namespace) -> dict[str, fighter_settings.Dial]:
    fight = positions.fight_here(play)
    return fighter_settings.dials(play, fight, orders.commanded(play, fight, filled.who or ""))
