"""Fights, their board, and the choice before a blow lands."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE, GM_ONLY, RATE_LIMITED, Policy
from bot.ui.controls import Press
from cogs.games.armies.cog import ArmiesCog, Label, Shift, armies, attempt, with_usual_options
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.armies import reactions
from rules.games.armies.combat import blows, fights
from rules.games.armies.heroes import npcs
from rules.games.armies.model import scenes
from rules.games.armies.model.book import Arm
from rules.games.armies.model.state import MAX_FOES, ArmiesPlay, Blow, Fight
from rules.games.armies.rolls import deeds


class Fights(ArmiesCog):
    @armies.command(description="See the fight's board, or as a GM, bring foes")
    @app_commands.describe(foe="GM: what attacks", count="GM: how many")
    async def fight(
        self,
        interaction: discord.Interaction,
        foe: Name | None = None,
        count: Range[int, 1, MAX_FOES] | None = None,
    ) -> None:
        def bring(play: ArmiesPlay) -> list[Event]:
            return fights.start(play, npcs.muster(play, foe or npcs.SHAMBLER), count or 1)

        if foe or count:
            await self.act(interaction, bring, GM_ONLY)
        else:
            await self.act(
                interaction, lambda play: [fights.board(play, fights.here(play), quiet=False)]
            )

    @with_usual_options
    @armies.command(description="Attack a foe, the horde or another survivor")
    @app_commands.describe(
        target="The first foe unless you choose",
        weapon="Your own unless you choose",
        skill="Struggle or Firearms unless you choose",
        maximum="A firearm's top damage",
    )
    async def attack(
        self,
        interaction: discord.Interaction,
        target: Label | None = None,
        weapon: Arm | None = None,
        skill: Name | None = None,
        shift: Shift = 0,
        feeling: Label | None = None,
        maximum: Range[int, 1, 200] | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def roll(play: ArmiesPlay) -> list[Event]:
            survivor = scenes.actor(play, character)
            arm = weapon or survivor.sheet.weapon
            tried = attempt(survivor, skill or deeds.fighting_skill(arm), shift, feeling)
            return deeds.attack(play, survivor, tried, deeds.aim_at(play, target, arm, maximum))

        await self.act(interaction, roll, RATE_LIMITED, rolled)

    @with_usual_options
    @armies.command(description="One foe attacks a survivor of your choice (GM)")
    @app_commands.describe(foe="Who attacks", target="Whom")
    async def strike(
        self,
        interaction: discord.Interaction,
        foe: Label,
        target: Name,
        rolled: Faces | None = None,
    ) -> None:
        def roll(play: ArmiesPlay) -> list[Event]:
            fight = fights.here(play)
            attacker = choose(foe, list(fight.foes.values()), "foe", lambda each: each.label)
            victim = scenes.living(characters.find(play, target))
            return blows.strike(play, fight, [attacker], victim)

        await self.act(interaction, roll, GM_ONLY, rolled)

    @autocomplete(fight, "foe")
    async def foe_kinds(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: [each.name for each in npcs.kinds(play)], GM_ONLY
        )

    @autocomplete(attack, "target")
    async def target_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, deeds.targets)

    @autocomplete(strike, "foe")
    async def foe_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: [e.label for e in fights.here(play).foes.values()]
        )

    @autocomplete(strike, "target")
    async def prey_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.anyone(interaction, typed)

    @on_press("armies.attack")
    async def press_attack(self, interaction: discord.Interaction, press: Press) -> None:
        foe_id = next(iter(press.values), None)
        await self._on_board(
            interaction, press, lambda play, _: deeds.attack_from_board(play, foe_id), RATE_LIMITED
        )

    @on_press("armies.gamble")
    async def gamble(self, interaction: discord.Interaction, press: Press) -> None:
        def roll(play: ArmiesPlay, fight: Fight) -> list[Event]:
            return fights.gamble(play, fight, scenes.able(play, scenes.pressing(play)))

        await self._on_board(interaction, press, roll, ANYONE)

    @on_press("armies.foes")
    async def foes_attack(self, interaction: discord.Interaction, press: Press) -> None:
        await self._on_board(interaction, press, blows.strike_all)

    @on_press("armies.round")
    async def next_round(self, interaction: discord.Interaction, press: Press) -> None:
        await self._on_board(interaction, press, reactions.end_round)

    @on_press("armies.end")
    async def end_fight(self, interaction: discord.Interaction, press: Press) -> None:
        await self._on_board(interaction, press, reactions.end_fight)

    @on_press("armies.dodge")
    async def dodge(self, interaction: discord.Interaction, press: Press) -> None:
        await self._on_blow(interaction, press, deeds.dodge)

    @on_press("armies.cover")
    async def take_cover(self, interaction: discord.Interaction, press: Press) -> None:
        await self._on_blow(
            interaction, press, lambda play, blow: deeds.dodge(play, blow, behind_cover=True)
        )

    @on_press("armies.escape")
    async def escape(self, interaction: discord.Interaction, press: Press) -> None:
        await self._on_blow(interaction, press, blows.escape)

    @on_press("armies.take")
    async def take_it(self, interaction: discord.Interaction, press: Press) -> None:
        await self._on_blow(interaction, press, blows.land)

    async def _on_board(
        self,
        interaction: discord.Interaction,
        press: Press,
        rule: Callable[[ArmiesPlay, Fight], list[Event]],
        terms: Policy = GM_ONLY,
    ) -> None:
        fight_id, round_ = press.args.split(",")
        await self.act(
            interaction,
            lambda play: rule(play, fights.on_board(play, fight_id, int(round_))),
            terms,
        )

    async def _on_blow(
        self,
        interaction: discord.Interaction,
        press: Press,
        rule: Callable[[ArmiesPlay, Blow], list[Event]],
    ) -> None:
        await self.act(interaction, lambda play: rule(play, blows.by_id(play, press.args)))
