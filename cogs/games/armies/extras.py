"""Rolling from a card with whatever a command could add, and a card's moves by command."""

from collections.abc import Sequence

from discord import app_commands

from bot.app.handlers import acts, shows
from bot.interactions.autocomplete import choices
from bot.interactions.request import RATE_LIMITED
from bot.ui.cards import Card
from bot.ui.controls import Form
from cogs.games.armies.cards import actions
from cogs.games.armies.cards import extras as cards
from cogs.games.armies.cog import ArmiesCog, Feeling, Rolled, Shift, armies
from cogs.kit.options import Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.armies.combat import fights
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model.state import ArmiesPlay
from rules.games.armies.rolls import extras
from rules.games.armies.rolls.occasions import SOURCES, Occasion, card_for
from rules.games.armies.world import hordes

_BY_COMMAND = {
    **{move: cards.LABELS[move] for move in (Move.DODGE, Move.COVER, Move.RUN, Move.DOOR)},
    Move.RETURN: "Go back",
    Move.ANSWER: "Shared roll",
    Move.INITIATIVE: "Initiative",
    Move.PASS: "Pass",
}
_UNROLLED = {Move.PASS: fights.pass_turn, Move.RETURN: hordes.go_back}


class CardRolls(ArmiesCog):
    @armies.command(name="act", description="Make a move that a card offers")
    @app_commands.describe(move="Which")
    @app_commands.choices(move=choices({m.value: label for m, label in _BY_COMMAND.items()}))
    @acts(RATE_LIMITED)
    def make_move(
        self,
        play: ArmiesPlay,
        move: str,
        shift: Shift = 0,
        feeling: Feeling | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        survivor, chosen = characters.acting(play, character), Move(move)
        if chosen in _UNROLLED and not (shift or feeling):
            return _UNROLLED[chosen](play, survivor)
        added = extras.Extras(shift=shift, feeling=feeling)
        return extras.roll(play, survivor, chosen, added, card_for(play, survivor, chosen))

    @shows(on=actions.ADD)
    def add_to_a_roll(self, play: ArmiesPlay, source: str, key: str, count: int) -> Card | Form:
        occasion, play = _occasion(play, source, key, count)
        survivor = occasion.roller(play)
        return cards.picker(occasion, survivor, occasion.rolls(play, survivor))

    @shows(on=actions.ASK_EXTRAS)
    def ask_extras(
        self, play: ArmiesPlay, source: str, key: str, count: int, who: str, move: Move
    ) -> Form:
        occasion, play = _occasion(play, source, key, count)
        return cards.form(occasion, occasion.roller(play, who), move)

    @acts(RATE_LIMITED, on=actions.ROLL)
    def roll_from_card(
        self,
        play: ArmiesPlay,
        source: str,
        key: str,
        count: int,
        who: str,
        move: Move,
        values: Sequence[str],
    ) -> list[Event]:
        occasion, play = _occasion(play, source, key, count)
        survivor = occasion.roller(play, who, move)
        added = extras.read_extras(dict(zip(cards.boxes(move), values, strict=False)))
        return extras.roll(play, survivor, move, added, key)

    @acts(RATE_LIMITED, on=actions.TEND)
    def press_tend(
        self, play: ArmiesPlay, source: str, key: str, count: int, who: str, values: Sequence[str]
    ) -> list[Event]:
        occasion, play = _occasion(play, source, key, count)
        healer = occasion.roller(play, who, Move.AID)
        return extras.roll(play, healer, Move.AID, extras.Extras(target=values[0]))


def _occasion(play: ArmiesPlay, source: str, key: str, count: int) -> tuple[Occasion, ArmiesPlay]:
    occasion = Occasion(choose(source, SOURCES, "card"), key, count)
    return occasion, occasion.scene(play)
