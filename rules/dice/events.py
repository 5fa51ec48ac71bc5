"""`/roll`: who sees the dice. It is no game's roll, so it makes nobody a player."""

from datetime import datetime

from rules.core.events import Event, Receipt, Secret
from rules.core.model import Model
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.dice.reading import read
from rules.dice.results import Rolled
from rules.dice.rolling import roll_all


class Request(Model):
    text: str
    name: str = ""  # of the saved roll
    private: bool = False
    to_gm: bool = False


class Result(Model):
    member_id: int
    name: str
    rolls: list[Rolled]


class RolledOpenly(Event, kind="RolledOpenly"):
    result: Result
    again: str  # what Roll again carries
    hidden_at: datetime | None = None  # when it was rolled, if it is only now revealed


class RolledForGms(Secret, kind="RolledForGms"):
    result: Result
    failure: str = ""


class RolledInSecret(Receipt, kind="RolledInSecret"):
    result: Result | None  # None unless it is shown here
    to_gm: bool
    revealable: bool
    key: str  # of what Reveal and Roll again need


def roll_openly(play: AnyPlay, request: Request, again: str) -> list[Event]:
    result = _result(play, request, roll_all(play.dice, request.text))
    return [RolledOpenly(result=result, again=again)]


def roll_secretly(play: AnyPlay, request: Request) -> tuple[Result, str]:
    """Also returns why the roll failed, if telling the roller would tell them about the dice."""
    read(request.text)
    try:
        return _result(play, request, roll_all(play.secret_dice, request.text)), ""
    except Refusal as refusal:
        if may_see(play, request):
            raise
        return _result(play, request, []), str(refusal)


def may_see(play: AnyPlay, request: Request) -> bool:
    """A player's roll for the GMs is blind, unless it is private as well."""
    return request.private or play.by_gm


def tell(play: AnyPlay, request: Request, result: Result, failure: str, key: str) -> list[Event]:
    # A GM is answered with the GMs' own card.
    shown = request.private and not (request.to_gm and play.by_gm)
    receipt = RolledInSecret(
        player_id=play.member_id,
        result=result if shown else None,
        to_gm=request.to_gm,
        revealable=may_see(play, request),
        key=key,
    )
    return [RolledForGms(result=result, failure=failure), receipt] if request.to_gm else [receipt]


def _result(play: AnyPlay, request: Request, rolls: list[Rolled]) -> Result:
    return Result(member_id=play.member_id, name=request.name, rolls=rolls)
