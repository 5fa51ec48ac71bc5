"""Rolling, and keeping what a card's buttons will need."""

from datetime import datetime, timedelta

from bot.actions.pipeline import PLAYER_RATE
from db.core.schema import StashRow
from db.core.session import Session
from db.queries import journal, repeats, stash
from rules.core.events import Event
from rules.core.model import Model
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.dice import events
from rules.dice.events import Request, Result

_IN_THE_BUTTON = 50  # characters, which is what its id has room for
_KEPT = "#"  # no roll starts with it


class Hidden(Model):
    request: Request
    result: Result | None  # None if it is not the roller's to reveal, or has been revealed
    at: datetime


async def roll(session: Session, play: AnyPlay, request: Request) -> list[Event]:
    if not (request.private or request.to_gm):
        return events.roll_openly(play, request, _again(session, play, request))
    if request.to_gm and play.campaign.has_no_gm:
        raise Refusal("This game has no GM to send it to. Leave out to_gm, or use private.")
    if request.to_gm and not play.by_gm:
        await _check_rate(session, play)
    result, failure = events.roll_secretly(play, request)
    theirs = result if events.may_see(play, request) else None
    hidden = Hidden(request=request, result=theirs, at=play.now)
    key = stash.put(
        session, play.campaign.id, play.member_id, hidden.model_dump(mode="json"), play.now
    )
    return events.tell(play, request, result, failure, key)


async def reveal(session: Session, play: AnyPlay, key: str) -> list[Event]:
    row, hidden = await _hidden(session, play, key)
    if hidden.result is None:
        raise Refusal("That roll has been revealed already, so I did nothing this time.")
    row.content = {**row.content, "result": None}
    session.save(row, "content")
    again = _again(session, play, hidden.request)
    return [events.RolledOpenly(result=hidden.result, again=again, hidden_at=hidden.at)]


async def hidden_request(session: Session, play: AnyPlay, key: str) -> Request:
    _, hidden = await _hidden(session, play, key)
    return hidden.request


async def repeated(session: Session, play: AnyPlay, args: str) -> Request:
    if not args.startswith(_KEPT):
        return Request(text=args)
    row = await repeats.get(session, args.removeprefix(_KEPT), play.now)
    if row is None:
        raise Refusal(
            f"Nobody has made that roll for {repeats.KEPT_FOR.days} days, so I have let it go. "
            "Type it again with /roll."
        )
    return Request(text=row.text, name=row.name)


def _again(session: Session, play: AnyPlay, request: Request) -> str:
    """A short roll rides in the button itself, and so never expires."""
    text = request.text
    if not request.name and text.isascii() and text.isprintable() and len(text) <= _IN_THE_BUTTON:
        return text
    return _KEPT + repeats.put(session, play.member_id, request.name, text, play.now)


async def _hidden(session: Session, play: AnyPlay, key: str) -> tuple[StashRow, Hidden]:
    row = await stash.get(session, key, play.member_id, play.now)
    if row is None:
        raise Refusal("I keep a secret roll for a day, and that one is gone. Use /roll again.")
    return row, Hidden.model_validate(row.content)


async def _check_rate(session: Session, play: AnyPlay) -> None:
    """The pipeline's own limit goes by command, and would count the open rolls too."""
    since, kind = play.now - timedelta(minutes=1), events.RolledForGms.KIND
    sent = await journal.times_reported(session, play.campaign_id, play.member_id, kind, since)
    if sent >= PLAYER_RATE:
        raise Refusal(f"A player can send the GMs {PLAYER_RATE} rolls a minute. Wait a moment.")
