"""What an interaction is answered with, once its action is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot import posting
from bot.calls import Call, Terms
from bot.cards import Card, Tone, merge
from db.schema import Delivery
from rules.events import Audience
from rules.play import AnyPlay


@dataclass(frozen=True)
class Outcome:
    drawn: Sequence[posting.Drawn]
    letters: Sequence[posting.Letter]
    owed: Sequence[Delivery] = ()  # one for each letter, unless there is no campaign
    revised: Sequence[posting.Revision] = ()


@dataclass(frozen=True)
class Reply:
    card: Card
    how: Literal["private", "public", "redraw", "nod"]
    delivery: Delivery | None = None  # what it settles


def reply_to(call: Call, terms: Terms, play: AnyPlay, outcome: Outcome) -> Reply:
    """Anyone can inspect the options behind a public reply, so a GM's business is answered
    privately, and the courier posts the table's part."""
    private = posting.for_caller(play, outcome.drawn)
    for revision in outcome.revised if not private else ():
        delivery = revision.delivery
        pressed = call.message_id is not None and delivery.message_id == call.message_id
        if pressed and delivery.audience == Audience.TABLE:
            card = Card.model_validate(delivery.card)
            if revision.alone:
                return Reply(card, "redraw", delivery)
            # While its edits are failing, the card itself would show the presser nothing.
            return Reply(card.but(rows=[], pings=None), "private" if delivery.attempts else "nod")
    for number, letter in enumerate(outcome.letters if not (private or terms.gm_only) else ()):
        here = letter.audience is Audience.TABLE and letter.recipient_id == call.channel_ids[0]
        if here and not letter.card.alert:
            return Reply(letter.card, "public", outcome.owed[number] if outcome.owed else None)
    card = merge(private) if private else Card(lines=["Done."], tone=Tone.GOOD)
    in_dm = call.guild_id is None and play.campaign.id is not None
    return Reply(posting.as_dm(play.campaign, card) if in_dm else card, "private")
