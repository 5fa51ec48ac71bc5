"""Fights: their commands, and the board's buttons."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import GM_ONLY
from bot.ui.controls import Press
from cogs.games.squad.cog import YOURS, SquadCog, squad
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.squad.combat import attacks, battles, board, zombie_turns
from rules.games.squad.heroes import npcs, survivors
from rules.games.squad.model.book import POWERS
from rules.games.squad.model.state import MAX_ZOMBIES, Battle, SquadPlay, Survivor


class Fights(SquadCog):
    @squad.command(description="Start a fight with these zombies, or add them to it (GM)")
    @app_commands.describe(
        zombie="One of the book's, or your own from /gm npc",
        count="How many",
        powers="Separated by commas",
        killed_by="The only thing that finishes them, such as fire",
        surprise="Roll for surprise; by default, only against diggers",
        water="The fight is in water",
        rolled=ROLLED,
    )
    async def fight(
        self,
        interaction: discord.Interaction,
        zombie: Name,
        count: Range[int, 1, MAX_ZOMBIES] = 1,
        powers: Range[str, 1, 100] | None = None,
        killed_by: Name | None = None,
        surprise: bool | None = None,
        water: bool | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def start(play: SquadPlay) -> list[Event]:
            npc = npcs.muster(play, zombie, powers, killed_by)
            return battles.fight(play, npc, count, surprise=surprise, in_water=water)

        await self.act(interaction, start, GM_ONLY, rolled)

    @squad.command(description="Attack a zombie on your turn")
    @app_commands.rename(weapon="with")
    @app_commands.describe(
        target="The one that is on you unless you choose",
        weapon="Your best unless you choose; anything that isn't Stuff deals a d4",
        headshot="One die lower, to destroy it outright",
        afar="From more than five feet away",
        character=YOURS,
        rolled=ROLLED,
    )
    async def attack(
        self,
        interaction: discord.Interaction,
        target: Range[str, 1, 100] | None = None,
        weapon: Name | None = None,
        headshot: bool = False,
        afar: bool = False,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def strike(play: SquadPlay) -> list[Event]:
            battle, survivor = board.here(play), survivors.actor(play, character)
            return attacks.attack(
                play, battle, survivor, target, weapon, headshot=headshot, afar=afar
            )

        await self.act(interaction, strike, rolled=rolled)

    @squad.command(name="next", description="Roll the zombies' turns, or skip a survivor's (GM)")
    @app_commands.describe(target="Whom they all go for", rolled=ROLLED)
    async def go_on(
        self,
        interaction: discord.Interaction,
        target: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda play: zombie_turns.go_on(play, board.here(play), target),
            GM_ONLY,
            rolled,
        )

    @squad.command(description="Enter this channel's fight late")
    @app_commands.describe(character=YOURS)
    async def join(self, interaction: discord.Interaction, character: Name | None = None) -> None:
        await self.act(
            interaction, lambda play: battles.join(play, survivors.actor(play, character))
        )

    @squad.command(description="Take a zombie or a survivor out of the fight (GM)")
    @app_commands.describe(who="Anyone on the board")
    async def remove(self, interaction: discord.Interaction, who: Range[str, 1, 100]) -> None:
        await self.act(interaction, lambda play: battles.remove(play, who), GM_ONLY)

    @squad.command(name="board", description="Bring the fight's board to the bottom of the channel")
    async def show_board(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, lambda play: [board.view(play, board.here(play), repost=True)])

    @squad.command(description="End this channel's fight (GM)")
    async def end(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, lambda play: battles.end(play, board.here(play)), GM_ONLY)

    @squad.command(description="Decide in secret what it takes to finish any zombie (GM)")
    @app_commands.describe(killed_by="Such as fire or holy water; or anything")
    async def weakness(self, interaction: discord.Interaction, killed_by: Name) -> None:
        await self.act(interaction, lambda play: npcs.set_weakness(play, killed_by), GM_ONLY)

    @autocomplete(fight, "zombie")
    async def kinds(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lambda play: list(npcs.kinds(play)), GM_ONLY)

    @autocomplete(fight, "powers")
    async def powers(self, interaction: discord.Interaction, typed: str) -> Choices:
        so_far = typed[: len(typed) - len(typed.rpartition(",")[2].lstrip())]
        return await self.suggest(interaction, typed, lambda _: [so_far + each for each in POWERS])

    @autocomplete(attack, "target")
    async def zombie_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: [z.label for z in board.here(play).zombies.values()]
        )

    @autocomplete(attack, "weapon")
    async def weapon_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.held(interaction, typed, "weapon")

    @autocomplete(attack, "character")
    @autocomplete(join, "character")
    @autocomplete(go_on, "target")
    async def fighter_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)

    @autocomplete(remove, "who")
    async def board_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: battles.names(play, board.here(play)).values()
        )

    @on_press("squad.attack")
    async def press_attack(self, interaction: discord.Interaction, press: Press) -> None:
        def strike(play: SquadPlay, battle: Battle, survivor: Survivor) -> list[Event]:
            return attacks.attack(play, battle, survivor, next(iter(press.values), None))

        await self._take_turn(interaction, press, strike)

    @on_press("squad.headshot")
    async def press_headshot(self, interaction: discord.Interaction, press: Press) -> None:
        def strike(play: SquadPlay, battle: Battle, survivor: Survivor) -> list[Event]:
            return attacks.attack(play, battle, survivor, press.values[0], headshot=True)

        await self._take_turn(interaction, press, strike)

    @on_press("squad.treat")
    async def press_treat(self, interaction: discord.Interaction, press: Press) -> None:
        def treat(play: SquadPlay, _battle: Battle, healer: Survivor) -> list[Event]:
            return attacks.treat(play, healer, characters.by_id(play, press.values[0]), None)

        await self._take_turn(interaction, press, treat)

    @on_press("squad.patch_up")
    async def press_patch_up(self, interaction: discord.Interaction, press: Press) -> None:
        def treat(play: SquadPlay) -> list[Event]:
            patient = characters.by_id(play, press.values[0])
            return attacks.treat(play, survivors.actor(play, None), patient, None)

        await self.act(interaction, treat)

    @on_press("squad.pass")
    async def press_pass(self, interaction: discord.Interaction, press: Press) -> None:
        await self._take_turn(interaction, press, attacks.pass_turn)

    @on_press("squad.run")
    async def press_run(self, interaction: discord.Interaction, press: Press) -> None:
        await self._take_turn(interaction, press, attacks.run)

    @on_press("squad.next")
    async def press_next(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda play: zombie_turns.go_on(play, _battle(play, press)), GM_ONLY
        )

    @on_press("squad.end")
    async def press_end(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: battles.end(play, _battle(play, press)), GM_ONLY)

    @on_press("squad.screen")
    async def press_screen(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(
            interaction,
            lambda play: self.bot.registry.draw(board.screened(play, _battle(play, press))),
            GM_ONLY,
        )

    async def _take_turn(
        self,
        interaction: discord.Interaction,
        press: Press,
        rule: Callable[[SquadPlay, Battle, Survivor], list[Event]],
    ) -> None:
        def turn(play: SquadPlay) -> list[Event]:
            battle = _battle(play, press)
            return rule(play, battle, attacks.whose_turn(play, battle))

        await self.act(interaction, turn)


def _battle(play: SquadPlay, press: Press) -> Battle:
    battle_id, turn = press.args.split(",")
    return board.pressed(play, battle_id, int(turn))
