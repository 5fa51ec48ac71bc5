"""What the fighting cogs share."""

from collections.abc import Callable

import discord

from bot.interactions.autocomplete import Choices
from bot.interactions.request import ANYONE, GM_ONLY, Policy
from bot.ui.controls import Press
from cogs.games.superdead.common.cog import SuperDeadCog
from rules.core.events import Event
from rules.games.superdead.combat import roster
from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.state import SuperPlay

FightRule = Callable[[SuperPlay, Fight], list[Event]]


class FightCog(SuperDeadCog):
    async def in_fight(
        self,
        interaction: discord.Interaction,
        rule: FightRule,
        terms: Policy = ANYONE,
        rolled: str | None = None,
    ) -> None:
        """For a command, which means this channel's fight."""
        await self.act(
            interaction, lambda play: rule(play, positions.fight_here(play)), terms, rolled
        )

    async def on_fight(
        self,
        interaction: discord.Interaction,
        press: Press,
        rule: FightRule,
        terms: Policy = ANYONE,
    ) -> None:
        """For a press, whose first argument names its fight."""

        def run(play: SuperPlay) -> list[Event]:
            fight = positions.by_id(play, press.args.partition(",")[0])
            return rule(play.at(fight.channel_id), fight)

        await self.act(interaction, run, terms)

    async def fighters(self, interaction: discord.Interaction, typed: str) -> Choices:
        def names(play: SuperPlay) -> dict[str, str]:
            fight = positions.fight_here(play)
            seen = [*fight.foes.values(), *fight.heroes.values()]
            hidden = {foe.id: f"{foe.name} (hidden)" for foe in fight.hidden.values() if play.by_gm}
            return {**{each.id: positions.name_of(play, each) for each in seen}, **hidden}

        return await self.suggest(interaction, typed, names)

    async def foe_list(self, interaction: discord.Interaction, typed: str) -> Choices:
        """Completes the last name of a list such as "2 criminal, 5 sham"."""
        start, comma, last = typed.rpartition(",")
        name = last.lstrip("0123456789x× ") if last.strip()[:1].isdigit() else last.lstrip()
        before = start + comma + last.removesuffix(name)
        return await self.suggest(
            interaction,
            typed,
            lambda play: [before + each for each in roster.foe_names(play)],
            GM_ONLY,
        )


def rest_of(press: Press) -> list[str]:
    """A press's arguments after its fight."""
    return press.args.split(",")[1:]
