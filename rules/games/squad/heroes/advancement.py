"""Experience, and the larger dice that it buys."""

from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.squad.heroes import moves
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model.book import BOOK, Ability
from rules.games.squad.model.ladder import LADDER, step
from rules.games.squad.model.sheet import MAX_XP
from rules.games.squad.model.state import SquadPlay, Survivor

AWARDS = {name: (block.max_hp, block.max_hp) for name, block in BOOK.zombies.items()}
_XP_A_SIDE = 50


class Earned(Event, kind="squad.Earned"):
    name: str
    amount: int
    xp: int


class Raised(Event, kind="squad.Raised", record="headline"):
    name: str
    ability: Ability
    die: int
    cost: int
    xp: int


def cost(die: int) -> int | None:
    """Of the step up from this die."""
    return None if die == LADDER[-1] else _XP_A_SIDE * step(die, 1)


def grant(_play: SquadPlay, survivor: Survivor, amount: int) -> Event:
    survivor.sheet.xp = min(survivor.sheet.xp + amount, MAX_XP)
    return Earned(name=survivor.name, amount=amount, xp=survivor.sheet.xp)


def raise_die(play: SquadPlay, survivor: Survivor, ability: Ability) -> list[Event]:
    moves.make(play, survivor, Move.RAISE)
    sheet = survivor.sheet
    price, die = cost(sheet.die(ability)), step(sheet.die(ability), 1)
    if price is None:
        raise Refusal(f"{ability.title()} is at d{die}, the top of the ladder. Raise another.")
    if sheet.xp < price:
        play.bar(f"A d{die} costs {price} XP, and {survivor.name} has {sheet.xp}.")
    paid = min(price, sheet.xp)
    sheet.xp -= paid
    setattr(sheet, ability, die)
    return [Raised(name=survivor.name, ability=ability, die=die, cost=paid, xp=sheet.xp)]
