"""Fights: their commands, and the board's buttons."""

from collections.abc import Iterable, Sequence

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, shows, suggests
from bot.interactions.autocomplete import choices
from bot.interactions.request import GM_ONLY
from bot.ui.controls import Form
from cogs.games.squad.cards import actions, forms
from cogs.games.squad.cog import SquadCog, held, squad
from cogs.kit.options import Doing, Name, Rolled, Who, Yours
from rules.campaigns import characters
from rules.campaigns.whereabouts import naming
from rules.core.events import Event
from rules.core.parsing import read_yes_no
from rules.games.squad.combat import attacks, battles, board, turns, zombie_turns
from rules.games.squad.heroes import npcs
from rules.games.squad.model.book import POWERS
from rules.games.squad.model.state import MAX_DISTANCE, MAX_ZOMBIES, Battle, SquadPlay, Survivor
from rules.voices.descriptions import described

_MOVES = {
    "make an opening": turns.make_an_opening,
    "fall back": turns.fall_back,
    "run": turns.run,
    "pass": turns.pass_turn,
}


class Fights(SquadCog):
    @squad.command(description="Start a fight with these zombies, or add them to it (GM)")
    @app_commands.describe(
        zombie="One of the book's, or your own from /gm npc",
        count="How many",
        powers=f"Separated by commas, such as {', '.join(list(POWERS)[:3])}",
        killed_by="The only thing that finishes them, such as fire",
        surprise="Roll for surprise; by default, only against diggers",
        water="The fight is in water",
        distance="How far off they start. Each turn they cover their Move",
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
        distance: Range[int, 0, MAX_DISTANCE] = 0,
        who: Who | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        npc = npcs.muster(play, zombie, powers, killed_by)
        return battles.fight(
            naming(play, who), npc, count, surprise=surprise, in_water=water, distance=distance
        )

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
        doing: Doing | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        battle, survivor = board.here(play), characters.acting(play, character)
        events = attacks.attack(
            play, battle, survivor, target, weapon, headshot=headshot, afar=afar
        )
        return described(play, doing, events)

    @squad.command(name="act", description="Use your turn for something other than an attack")
    @app_commands.describe(move="What you do")
    @app_commands.choices(move=choices(list(_MOVES)))
    @acts()
    def make_move(
        self,
        play: SquadPlay,
        move: str,
        doing: Doing | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        events = _MOVES[move](play, board.here(play), characters.acting(play, character))
        return described(play, doing, events)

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
        return battles.join(play, characters.acting(play, character))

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

    @shows(on=actions.ASK_ATTACK)
    def ask_attack(self, play: SquadPlay, battle_id: str, turn: int) -> Form:
        _, survivor = _turn(play, battle_id, turn)
        headshots = play.state.house_rules.headshots == "on"
        return forms.attack(survivor, f"{battle_id},{turn}", headshots=headshots)

    @acts(on=actions.ATTACK_WITH)
    def attack_with(
        self, play: SquadPlay, battle_id: str, turn: int, values: Sequence[str]
    ) -> list[Event]:
        target, weapon, afar, *headshot = (each.strip() for each in values)
        return attacks.attack(
            play,
            *_turn(play, battle_id, turn),
            target or None,
            weapon or None,
            headshot=any(read_yes_no(each, "a head shot") for each in headshot),
            afar=read_yes_no(afar, "the distance"),
        )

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
        return turns.treat(play, healer, *_treatment(play, values[0]))

    @acts(on=actions.PATCH_UP)
    def press_patch_up(self, play: SquadPlay, values: Sequence[str]) -> list[Event]:
        patient, kit = _treatment(play, values[0])
        return turns.treat(play, turns.medic(play, patient, kit), patient, kit)

    @acts(on=actions.OPENING)
    def press_opening(self, play: SquadPlay, battle_id: str, turn: int) -> list[Event]:
        return turns.make_an_opening(play, *_turn(play, battle_id, turn))

    @acts(on=actions.FALL_BACK)
    def press_fall_back(self, play: SquadPlay, battle_id: str, turn: int) -> list[Event]:
        return turns.fall_back(play, *_turn(play, battle_id, turn))

    @acts(on=actions.PASS)
    def press_pass(self, play: SquadPlay, battle_id: str, turn: int) -> list[Event]:
        return turns.pass_turn(play, *_turn(play, battle_id, turn))

    @acts(on=actions.RUN)
    def press_run(self, play: SquadPlay, battle_id: str, turn: int) -> list[Event]:
        return turns.run(play, *_turn(play, battle_id, turn))

    @acts(GM_ONLY, on=actions.NEXT)
    def press_next(
        self, play: SquadPlay, battle_id: str, turn: int, values: Sequence[str]
    ) -> list[Event]:
        return zombie_turns.go_on(play, board.pressed(play, battle_id, turn), *values)

    @acts(GM_ONLY, on=actions.END)
    def press_end(self, play: SquadPlay, battle_id: str, turn: int) -> list[Event]:
        return battles.end(play, board.pressed(play, battle_id, turn))

    @shows(GM_ONLY, on=actions.SCREEN)
    def press_screen(self, play: SquadPlay, battle_id: str, turn: int) -> Event:
        return board.screened(play, board.pressed(play, battle_id, turn))


def _turn(play: SquadPlay, battle_id: str, turn: int) -> tuple[Battle, Survivor]:
    battle = board.pressed(play, battle_id, turn)
    return battle, turns.whose_turn(play, battle)


def _treatment(play: SquadPlay, picked: str) -> tuple[Survivor, str]:
    patient_id, _, kit = picked.partition(",")
    return characters.by_id(play, patient_id), kit
