"""Fights, their board, and the choice before a blow lands."""

from collections.abc import Iterable, Sequence

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import acts, suggests
from bot.interactions.request import GM_ONLY, RATE_LIMITED
from cogs.games.armies.cards import actions
from cogs.games.armies.cog import ArmiesCog, Feeling, Rolled, Shift, Skill, armies, attempt
from cogs.kit.options import Anyone, Name, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.armies import reactions
from rules.games.armies.combat import blows, fights
from rules.games.armies.heroes import npcs
from rules.games.armies.model import scenes
from rules.games.armies.model.book import Arm
from rules.games.armies.model.state import MAX_FOES, ArmiesPlay
from rules.games.armies.rolls import deeds

FoeName = Range[str, 1, 110]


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

    @armies.command(description="Attack a foe, the horde or another survivor")
    @app_commands.describe(
        target="The first foe unless you choose",
        weapon="Your own unless you choose",
        skill="Struggle or Firearms unless you choose",
        maximum="A firearm's top damage",
    )
    @acts(RATE_LIMITED)
    def attack(
        self,
        play: ArmiesPlay,
        target: FoeName | None = None,
        weapon: Arm | None = None,
        skill: Skill | None = None,
        shift: Shift = 0,
        feeling: Feeling | None = None,
        maximum: Range[int, 1, 200] | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        survivor = scenes.actor(play, character)
        arm = weapon or survivor.sheet.weapon
        tried = attempt(survivor, skill or deeds.fighting_skill(arm), shift, feeling)
        return deeds.attack(play, survivor, tried, deeds.aim_at(play, target, arm, maximum))

    @armies.command(description="One foe attacks a survivor of your choice (GM)")
    @app_commands.describe(foe="Who attacks", target="Whom")
    @acts(GM_ONLY)
    def strike(
        self, play: ArmiesPlay, foe: FoeName, target: Anyone, rolled: Rolled | None = None
    ) -> list[Event]:
        fight = fights.here(play)
        attacker = choose(foe, list(fight.foes.values()), "foe", lambda each: each.label)
        return blows.strike(play, fight, [attacker], scenes.living(characters.find(play, target)))

    @suggests(fight, "foe", GM_ONLY)
    def foe_kinds(self, play: ArmiesPlay) -> Iterable[str]:
        return list(npcs.ROSTER.foes(play))

    @suggests(attack, "target")
    def target_names(self, play: ArmiesPlay) -> Iterable[str]:
        return deeds.targets(play)

    @suggests(strike, "foe")
    def foe_names(self, play: ArmiesPlay) -> Iterable[str]:
        return [e.label for e in fights.here(play).foes.values()]

    @acts(RATE_LIMITED, on=actions.ATTACK)
    def press_attack(
        self, play: ArmiesPlay, fight_id: str, round_: int, values: Sequence[str]
    ) -> list[Event]:
        fights.on_board(play, fight_id, round_)
        return deeds.attack_from_board(play, next(iter(values), None))

    @acts(on=actions.GAMBLE)
    def gamble(self, play: ArmiesPlay, fight_id: str, round_: int) -> list[Event]:
        return fights.gamble(
            play, fights.on_board(play, fight_id, round_), scenes.able(play, scenes.pressing(play))
        )

    @acts(GM_ONLY, on=actions.FOES)
    def foes_attack(self, play: ArmiesPlay, fight_id: str, round_: int) -> list[Event]:
        return blows.strike_all(play, fights.on_board(play, fight_id, round_))

    @acts(GM_ONLY, on=actions.ROUND)
    def next_round(self, play: ArmiesPlay, fight_id: str, round_: int) -> list[Event]:
        return reactions.end_round(play, fights.on_board(play, fight_id, round_))

    @acts(GM_ONLY, on=actions.END)
    def end_fight(self, play: ArmiesPlay, fight_id: str, round_: int) -> list[Event]:
        return reactions.end_fight(play, fights.on_board(play, fight_id, round_))

    @acts(on=actions.DODGE)
    def dodge(self, play: ArmiesPlay, blow_id: str) -> list[Event]:
        return deeds.dodge(play, blows.by_id(play, blow_id))

    @acts(on=actions.COVER)
    def take_cover(self, play: ArmiesPlay, blow_id: str) -> list[Event]:
        return deeds.dodge(play, blows.by_id(play, blow_id), behind_cover=True)

    @acts(on=actions.ESCAPE)
    def escape(self, play: ArmiesPlay, blow_id: str) -> list[Event]:
        return blows.escape(play, blows.by_id(play, blow_id))

    @acts(on=actions.TAKE)
    def take_it(self, play: ArmiesPlay, blow_id: str) -> list[Event]:
        return blows.land(play, blows.by_id(play, blow_id))
