"""The cards that are rolled from: whom each is for, and which of its rolls they may make."""

from dataclasses import dataclass
from typing import Literal, get_args

from rules.campaigns import characters
from rules.core.refusal import Refusal
from rules.games.armies.combat import blows, fights
from rules.games.armies.heroes import moves
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model import order
from rules.games.armies.model.state import ArmiesPlay, Survivor
from rules.games.armies.rolls import groups
from rules.games.armies.world import hideouts, hordes

Source = Literal["fight", "horde", "blow", "group", "walls", "sheet"]
SOURCES: tuple[Source, ...] = get_args(Source)

_ROLLS: dict[Source, tuple[Move, ...]] = {
    "fight": (Move.ATTACK, Move.AID, Move.INITIATIVE),
    "horde": (Move.THIN, Move.RUN, Move.DOOR, Move.AID),
    "blow": (Move.DODGE, Move.COVER),
    "group": (Move.ANSWER,),
    "walls": (Move.WORK,),
    "sheet": (Move.CHECK,),
}


def card_for(play: ArmiesPlay, survivor: Survivor, move: Move) -> str:
    """For a command: the id of the oldest blow or shared roll that waits for them."""
    if move in _ROLLS["blow"]:
        theirs = (e for e in play.state.blows.values() if e.survivor_id == survivor.id)
        keys = [each.id for each in theirs if each.dodge is None]
        lack = f"{survivor.name} has no blow to dodge. For anything else, use /armies check."
    elif move is Move.ANSWER:
        asked = (e for e in play.state.groups.values() if survivor.id in e.answers)
        keys = [each.id for each in asked if each.answers[survivor.id] is None]
        lack = f"No shared roll waits for {survivor.name}. Use /armies check or /armies stress."
    else:
        return ""
    if not keys:
        raise Refusal(lack)
    return keys[0]


@dataclass(frozen=True)
class Occasion:
    source: Source
    key: str  # the id of what the card shows
    count: int = 0  # a fight's round, or a horde's step

    def scene(self, play: ArmiesPlay) -> ArmiesPlay:
        """The action where it belongs. It refuses a card that is out of date."""
        match self.source:
            case "fight":
                return play.at(fights.on_board(play, self.key, self.count).channel_id)
            case "horde":
                return play.at(hordes.on_board(play, self.key, self.count).channel_id)
            case "blow":
                return play.at(blows.by_id(play, self.key).channel_id)
            case "walls":
                return play.at(hideouts.by_id(play, self.key).channel_id)
        return play

    def roller(self, play: ArmiesPlay, survivor_id: str = "", move: Move | None = None) -> Survivor:
        """With no id, whichever of the caller's survivors the card is waiting for."""
        if self.source == "blow":
            return characters.by_id(play, blows.by_id(play, self.key).survivor_id)
        if survivor_id or self.source == "sheet":
            return characters.acting_id(play, survivor_id or self.key)
        if self.source == "group":
            return groups.next_to_roll(play, self.key)
        up = order.survivor_up(play, fights.here(play)) if self.source == "fight" else None
        return moves.pressing(play, [move] if move else _ROLLS[self.source], up.id if up else "")

    def rolls(self, play: ArmiesPlay, survivor: Survivor) -> list[Move]:
        """Those open to them. With none, it says why."""
        usual = _ROLLS[self.source]
        if found := [move for move in usual if self._allows(play, survivor, move)]:
            return found
        raise moves.obstacle(play, survivor, usual[0]) or Refusal(
            f"{survivor.name} has nothing left to roll on that card."
        )

    def _allows(self, play: ArmiesPlay, survivor: Survivor, move: Move) -> bool:
        if self.source == "blow":
            return blows.can_dodge(play, blows.by_id(play, self.key), move)
        has_use = move is not Move.AID or bool(moves.patients(play, survivor))
        return has_use and moves.may(play, survivor, move)
