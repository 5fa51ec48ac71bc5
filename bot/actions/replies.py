"""What an interaction is answered with, once its action is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.actions import addressing
from bot.interactions.request import ActionRequest, Policy
from bot.interactions.responder import DONE
from bot.ui.cards import Card, Tone, merge
from db.core.schema import Delivery
from rules.core.campaign import is_waiting
from rules.core.events import Audience, Event, Overview
from rules.core.play import AnyPlay

_HELD = Card(
    lines=["That scene is waiting for a channel. The table will see this once it has one."],
    tone=Tone.WARNING,
)
ANONYMOUSLY_DONE = Card(
    lines=["The table is told. Nobody learns who asked, and I keep no record of it."],
    tone=Tone.GOOD,
)


@dataclass(frozen=True)
class Outcome:
    """All that an action produced."""

    drawn: Sequence[addressing.Drawn]
    letters: Sequence[addressing.Letter]
    owed: Sequence[Delivery] = ()  # one for each letter, unless there is no campaign
    revised: Sequence[addressing.Revision] = ()


@dataclass(frozen=True)
class Reply:
    """The answer to an interaction, and how to give it."""

    card: Card
    how: Literal["private", "public", "redraw", "nod"]
    delivery: Delivery | None = None  # what it settles
    if_lost: Card | None = None  # what its owner is sent, should Discord lose a private one
    warning: Card | None = None  # follows it, privately


def reply_to(request: ActionRequest, policy: Policy, play: AnyPlay, outcome: Outcome) -> Reply:
    """Anyone can inspect the options behind a public reply, so a GM's business is answered
    privately, and the outbox posts the table's part."""
    brief = request.on_public or (policy.told_once and play.in_dm)
    drawn = (e for e in outcome.drawn if not (brief and _is_found_elsewhere(e.event)))
    private = addressing.for_caller(play, list(drawn))
    if not private and (reply := _redraw(request, outcome)):
        return reply
    if not (private or policy.gm_only) and (reply := _public(request, outcome)):
        return reply
    card = merge(private) if private else DONE
    held = any(is_waiting(letter.recipient_id) for letter in outcome.letters)
    moved = (each.delivery for each in outcome.revised if not each.delivery.message_id)
    places = {*(e.recipient_id for e in outcome.letters), *(e.recipient_id for e in moved)}
    posts_here = request.channel_ids[0] in places
    if request.on_public and posts_here and not private:
        return Reply(card, "nod")
    sent_too = any(letter.recipient_id == request.member_id for letter in outcome.letters)
    if_lost = DONE if sent_too and not any(each.event.quiet for each in outcome.drawn) else card
    in_dm = request.guild_id is None and play.campaign.id is not None
    card = addressing.as_dm(play.campaign, card) if in_dm else card
    return Reply(card, "private", if_lost=if_lost, warning=_HELD if held else None)


def _is_found_elsewhere(event: Event) -> bool:
    """Or each press on a board would leave a private message behind. And with a bite in it, a
    GM's press would be answered in another way than without, which the table could see."""
    return isinstance(event, Overview) or (event.ALWAYS_SENT and not event.quiet)


def _redraw(request: ActionRequest, outcome: Outcome) -> Reply | None:
    for revision in outcome.revised:
        delivery = revision.delivery
        pressed = request.message_id is not None and delivery.message_id == request.message_id
        if pressed and delivery.audience == Audience.TABLE:
            card = Card.model_validate(delivery.card)
            if revision.alone:
                return Reply(
                    card.but(pings=None) if request.in_private_thread else card, "redraw", delivery
                )
            # While its edits are failing, the card itself would show the presser nothing.
            return Reply(card.but(rows=[], pings=None), "private" if delivery.attempts else "nod")
    return None


def _public(request: ActionRequest, outcome: Outcome) -> Reply | None:
    for number, letter in enumerate(outcome.letters):
        here = letter.audience is Audience.TABLE and letter.recipient_id == request.channel_ids[0]
        if not here or letter.card.alert:
            continue
        pinged = set(letter.card.pings.members if letter.card.pings else ()) - {request.member_id}
        # The outbox finds out who is in a private thread, and the others answer with a redraw.
        redraws = request.from_menu or request.from_play
        # A reply would head a post in character with the name of whoever wrote it.
        if outcome.owed and (
            redraws or letter.card.voice or (request.in_private_thread and pinged)
        ):
            return Reply(letter.card, "nod")
        return Reply(letter.card, "public", outcome.owed[number] if outcome.owed else None)
    return None
