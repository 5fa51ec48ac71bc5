"""Fights, their board, and the choice before a blow lands."""

from collections.abc import Iterable, Sequence

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import acts, shows, suggests
from bot.interactions.request import GM_ONLY, RATE_LIMITED
from cogs.games.armies.cards import actions
from cogs.games.armies.cog import ArmiesCog, Feeling, Rolled, Shift, Skill, armies
from cogs.kit.options import Anyone, Doing, Name, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.armies import reactions
from rules.games.armies.combat import blows, fights, strikes
from rules.games.armies.heroes import moves, npcs
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model.book import Arm
from rules.games.armies.model.state import MAX_FOES, ArmiesPlay
from rules.games.armies.rolls import deeds, extras
from rules.games.armies.rolls.extras import Extras
from rules.voices.descriptions import described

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
        maximum: Range[int, 1, extras.MAX_DAMAGE] | None = None,
        doing: Doing | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        added = Extras(
            target=target, weapon=weapon, skill=skill, shift=shift, feeling=feeling, maximum=maximum
        )
        events = extras.roll(play, characters.acting(play, character), Move.ATTACK, added)
        return described(play, doing, events)

    @armies.command(description="One foe attacks a survivor of your choice (GM)")
    @app_commands.describe(foe="Who attacks", target="Whom")
    @acts(GM_ONLY)
    def strike(
        self, play: ArmiesPlay, foe: FoeName, target: Anyone, rolled: Rolled | None = None
    ) -> list[Event]:
        fight = fights.here(play)
        attacker = choose(foe, list(fight.foes.values()), "foe", lambda each: each.label)
        return strikes.strike(play, fight, [attacker], characters.find(play, target))

    @suggests(fight, "foe", GM_ONLY)
    def foe_kinds(self, play: ArmiesPlay) -> Iterable[str]:
        return list(npcs.ROSTER.foes(play))

    @suggests(attack, "target")
    def target_names(self, play: ArmiesPlay) -> Iterable[str]:
        own = None if play.by_gm else characters.current(play)
        return {k: name for k, name in deeds.targets(play).items() if not own or k != own.id}

    @suggests(strike, "foe")
    def foe_names(self, play: ArmiesPlay) -> Iterable[str]:
        return [e.label for e in fights.here(play).foes.values()]

    @acts(RATE_LIMITED, on=actions.ATTACK)
    def press_attack(
        self, play: ArmiesPlay, fight_id: str, round_: int, values: Sequence[str], up_id: str = ""
    ) -> list[Event]:
        fight, foe_id = fights.on_board(play, fight_id, round_), next(iter(values), None)
        if foe_id and foe_id not in fight.foes:
            raise Refusal("That foe is down. Pick another.")
        survivor = moves.pressing(play, [Move.ATTACK], up_id)
        return extras.roll(play, survivor, Move.ATTACK, Extras(target=foe_id))

    @acts(on=actions.PASS)
    def press_pass(self, play: ArmiesPlay, fight_id: str, round_: int, up_id: str) -> list[Event]:
        fights.on_board(play, fight_id, round_)
        return fights.pass_turn(play, moves.pressing(play, [Move.PASS], up_id))

    @acts(on=actions.GAMBLE)
    def gamble(self, play: ArmiesPlay, fight_id: str, round_: int) -> list[Event]:
        fights.on_board(play, fight_id, round_)
        survivor = moves.pressing(play, [Move.INITIATIVE])
        return extras.roll(play, survivor, Move.INITIATIVE, Extras())

    @acts(GM_ONLY, on=actions.FOES)
    def foes_attack(
        self, play: ArmiesPlay, fight_id: str, round_: int, values: Sequence[str], up_id: str = ""
    ) -> list[Event]:
        fight = fights.on_board(play, fight_id, round_)
        fights.check_turn(play, fight, up_id)
        return strikes.foes_turn(play, fight, characters.by_id(play, values[0]) if values else None)

    @acts(GM_ONLY, on=actions.SKIP)
    def skip(self, play: ArmiesPlay, fight_id: str, round_: int, up_id: str) -> list[Event]:
        fight = fights.on_board(play, fight_id, round_)
        fights.check_turn(play, fight, up_id)
        return fights.skip(play, fight)

    @acts(GM_ONLY, on=actions.ROUND)
    def next_round(self, play: ArmiesPlay, fight_id: str, round_: int) -> list[Event]:
        return reactions.end_round(play, fights.on_board(play, fight_id, round_))

    @acts(GM_ONLY, on=actions.END)
    def end_fight(self, play: ArmiesPlay, fight_id: str, round_: int) -> list[Event]:
        return reactions.end_fight(play, fights.on_board(play, fight_id, round_))

    @shows(GM_ONLY, on=actions.SCREEN)
    def see_foes(self, play: ArmiesPlay, fight_id: str, round_: int) -> Event:
        return fights.screened(play, fights.on_board(play, fight_id, round_))

    @acts(on=actions.DODGE)
    def dodge(self, play: ArmiesPlay, blow_id: str) -> list[Event]:
        return _dodge(play, blow_id, Move.DODGE)

    @acts(on=actions.COVER)
    def take_cover(self, play: ArmiesPlay, blow_id: str) -> list[Event]:
        return _dodge(play, blow_id, Move.COVER)

    @acts(on=actions.ESCAPE)
    def escape(self, play: ArmiesPlay, blow_id: str) -> list[Event]:
        return blows.escape(play, blows.by_id(play, blow_id))

    @acts(on=actions.TAKE)
    def take_it(self, play: ArmiesPlay, blow_id: str) -> list[Event]:
        return blows.land(play, blows.by_id(play, blow_id))


def _dodge(play: ArmiesPlay, blow_id: str, move: Move) -> list[Event]:
    victim = characters.by_id(play, blows.by_id(play, blow_id).survivor_id)
    return extras.roll(play, victim, move, Extras(), blow_id)
