"""Fights: their commands, and the board's buttons."""

from collections.abc import Iterable, Sequence

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, shows, suggests
from bot.interactions.request import GM_ONLY
from cogs.games.squad.cards import actions
from cogs.games.squad.cog import SquadCog, held, squad
from cogs.kit.options import Name, Rolled, Who, Yours
from rules.campaigns import characters
from rules.campaigns.whereabouts import naming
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
    )
    @acts(GM_ONLY)
    def fight(
        self,
        play: SquadPlay,
        zombie: Name,
        count: Range[int, 1, MAX_ZOMBIES] = 1,
        powers: Range[str, 1, 100] | None = None,
        killed_by: Name | None = None,
        surprise: bool | None = None,
        water: bool | None = None,
        who: Who | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        npc = npcs.muster(play, zombie, powers, killed_by)
        return battles.fight(naming(play, who), npc, count, surprise=surprise, in_water=water)

    @squad.command(description="Attack a zombie on your turn")
    @app_commands.rename(weapon="with")
    @app_commands.describe(
        target="The one that is on you unless you choose",
        weapon="Your best unless you choose; anything that isn't Stuff deals a d4",
        headshot="One die lower, to destroy it outright",
        afar="From more than five feet away",
    )
    @acts()
    def attack(
        self,
        play: SquadPlay,
        target: Range[str, 1, 100] | None = None,
        weapon: Name | None = None,
        headshot: bool = False,
        afar: bool = False,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        battle, survivor = board.here(play), survivors.actor(play, character)
        return attacks.attack(play, battle, survivor, target, weapon, headshot=headshot, afar=afar)

    @squad.command(name="next", description="Roll the zombies' turns, or skip a survivor's (GM)")
    @app_commands.describe(target="Whom they all go for")
    @acts(GM_ONLY)
    def go_on(
        self, play: SquadPlay, target: Yours | None = None, rolled: Rolled | None = None
    ) -> list[Event]:
        return zombie_turns.go_on(play, board.here(play), target)

    @squad.command(description="Enter this channel's fight late")
    @acts()
    def join(self, play: SquadPlay, character: Yours | None = None) -> list[Event]:
        return battles.join(play, survivors.actor(play, character))

    @squad.command(description="Take a zombie or a survivor out of the fight (GM)")
    @app_commands.describe(who="Anyone on the board")
    @acts(GM_ONLY)
    def remove(self, play: SquadPlay, who: Range[str, 1, 100]) -> list[Event]:
        return battles.remove(play, who)

    @squad.command(name="board", description="Bring the fight's board to the bottom of the channel")
    @acts()
    def show_board(self, play: SquadPlay) -> list[Event]:
        return [board.view(play, board.here(play), repost=True)]

    @squad.command(description="End this channel's fight (GM)")
    @acts(GM_ONLY)
    def end(self, play: SquadPlay) -> list[Event]:
        return battles.end(play, board.here(play))

    @squad.command(description="Decide in secret what it takes to finish any zombie (GM)")
    @app_commands.describe(killed_by="Such as fire or holy water; or anything")
    @acts(GM_ONLY)
    def weakness(self, play: SquadPlay, killed_by: Name) -> list[Event]:
        return npcs.set_weakness(play, killed_by)

    @suggests(fight, "zombie", GM_ONLY)
    def kinds(self, play: SquadPlay) -> Iterable[str]:
        return list(npcs.ROSTER.foes(play))

    @suggests(fight, "powers")
    def powers(self, typed: str) -> Iterable[str]:
        so_far = typed[: len(typed) - len(typed.rpartition(",")[2].lstrip())]
        return [so_far + each for each in POWERS]

    @suggests(attack, "target")
    def zombie_names(self, play: SquadPlay) -> Iterable[str]:
        return [z.label for z in board.here(play).zombies.values()]

    @suggests(attack, "weapon")
    def weapon_names(self, play: SquadPlay, filled: Namespace) -> list[str]:
        return held(play, filled, "weapon")

    @suggests(remove, "who")
    def board_names(self, play: SquadPlay) -> Iterable[str]:
        return battles.names(play, board.here(play)).values()

    @acts(on=actions.ATTACK)
    def press_attack(
        self, play: SquadPlay, battle_id: str, turn: int, values: Sequence[str]
    ) -> list[Event]:
        return attacks.attack(play, *_turn(play, battle_id, turn), next(iter(values), None))

    @acts(on=actions.HEADSHOT)
    def press_headshot(
        self, play: SquadPlay, battle_id: str, turn: int, values: Sequence[str]
    ) -> list[Event]:
        return attacks.attack(play, *_turn(play, battle_id, turn), values[0], headshot=True)

    @acts(on=actions.TREAT)
    def press_treat(
        self, play: SquadPlay, battle_id: str, turn: int, values: Sequence[str]
    ) -> list[Event]:
        _, healer = _turn(play, battle_id, turn)
        return attacks.treat(play, healer, characters.by_id(play, values[0]), None)

    @acts(on=actions.PATCH_UP)
    def press_patch_up(self, play: SquadPlay, values: Sequence[str]) -> list[Event]:
        patient = characters.by_id(play, values[0])
        return attacks.treat(play, survivors.actor(play, None), patient, None)

    @acts(on=actions.PASS)
    def press_pass(self, play: SquadPlay, battle_id: str, turn: int) -> list[Event]:
        return attacks.pass_turn(play, *_turn(play, battle_id, turn))

    @acts(on=actions.RUN)
    def press_run(self, play: SquadPlay, battle_id: str, turn: int) -> list[Event]:
        return attacks.run(play, *_turn(play, battle_id, turn))

    @acts(GM_ONLY, on=actions.NEXT)
    def press_next(self, play: SquadPlay, battle_id: str, turn: int) -> list[Event]:
        return zombie_turns.go_on(play, board.pressed(play, battle_id, turn))

    @acts(GM_ONLY, on=actions.END)
    def press_end(self, play: SquadPlay, battle_id: str, turn: int) -> list[Event]:
        return battles.end(play, board.pressed(play, battle_id, turn))

    @shows(GM_ONLY, on=actions.SCREEN)
    def press_screen(self, play: SquadPlay, battle_id: str, turn: int) -> Event:
        return board.screened(play, board.pressed(play, battle_id, turn))


def _turn(play: SquadPlay, battle_id: str, turn: int) -> tuple[Battle, Survivor]:
    battle = board.pressed(play, battle_id, turn)
    return battle, attacks.whose_turn(play, battle)
