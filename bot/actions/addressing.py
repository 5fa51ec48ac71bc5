"""Who is owed which message for an action's events."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from bot.ui.cards import DISMISS_ROW, MAX_PINGS, MAX_ROWS, Card, Pings, merge
from bot.ui.markdown import dotted, escape, unescape
from bot.ui.registry import CardRegistry
from db.core.schema import Delivery, Entry
from db.core.session import Session
from db.queries import deliveries
from db.queries.journal import Past
from rules.campaigns import portraits, whereabouts
from rules.campaigns.reminders import Called
from rules.core.campaign import NOBODY, Campaign, Ping, is_waiting
from rules.core.events import Audience, Event
from rules.core.facts import Fact
from rules.core.play import AnyPlay
from rules.record.recaps import facts_of

_LETTERS_A_MESSAGE = 3500
_BURIED = timedelta(minutes=10)


@dataclass(frozen=True)
class Drawn:
    """An event with its card."""

    event: Event
    card: Card
    facts: Sequence[Fact] = ()

    def record(self) -> dict[str, Any]:
        """The form that the journal keeps."""
        return {
            "kind": self.event.KIND,
            "event": self.event.model_dump(mode="json"),
            "card": self.card.model_dump(mode="json", exclude_defaults=True, exclude={"picture"}),
            **facts_as_kept(self.facts),
        }


def facts_as_kept(facts: Sequence[Fact]) -> dict[str, Any]:
    return {"facts": [each.model_dump(exclude_defaults=True) for each in facts]} if facts else {}


def new_nonce() -> str:
    return secrets.token_hex(12)


def recorded(entry: Entry | Past) -> list[Drawn]:
    """A journal entry's cards, each with the part of its event that says who may see it."""
    return [
        Drawn(
            Event.model_validate(record["event"], extra="ignore"),
            Card.model_validate(record["card"]),
        )
        for record in entry.events
    ]


@dataclass(frozen=True)
class Letter:
    """One message for one recipient, before it is stored as a delivery."""

    audience: Audience
    recipient_id: int
    subject: str | None
    card: Card

    def delivery(self, entry: Entry, meant_for: datetime) -> Delivery:
        held = is_waiting(self.recipient_id)
        return Delivery(
            campaign_id=entry.campaign_id,
            entry_id=entry.id,
            interaction_id=entry.interaction_id,
            audience=self.audience,
            recipient_id=self.recipient_id,
            subject=self.subject,
            card=self.card.model_dump(mode="json"),
            nonce=new_nonce(),
            meant_for=meant_for,
            due_at=None if held else entry.at,
            failure=deliveries.HELD if held else None,
        )


def loose_delivery(audience: str, recipient_id: int, card: Card, now: datetime) -> Delivery:
    """One that no action in a campaign owes."""
    return Delivery(
        campaign_id=None,
        entry_id=None,
        audience=audience,
        recipient_id=recipient_id,
        card=card.model_dump(mode="json"),
        nonce=new_nonce(),
        meant_for=now,
        due_at=now,
    )


@dataclass(frozen=True)
class Revision:
    """An edit that an action made to a delivery."""

    delivery: Delivery
    alone: bool  # no earlier edit of the message is on its way, so none can land after this one


def draw(registry: CardRegistry, play: AnyPlay, events: Iterable[Event]) -> list[Drawn]:
    events = _last_word_on_each_subject(events)
    for event in events:
        if event.audience is Audience.TABLE and event.channel_id is None:
            event.channel_id = play.channel_id
    return [
        Drawn(event, _stamped(play, event, registry.draw(event)), facts_of(play, event))
        for event in events
    ]


def _stamped(play: AnyPlay, event: Event, card: Card) -> Card:
    roller = "" if card.voice else unescape(card.title)  # a speaker has their own portrait, or none
    card = card.without_the_gms_buttons() if play.campaign.has_no_gm else card
    return card.but(
        campaign_id=play.campaign.id,
        alert=event.alert,
        silent=event.silent,
        portrait=card.portrait or portraits.of_roller(play, event, roller),
    )


def address(play: AnyPlay, drawn: Sequence[Drawn], *, answered: bool = False) -> list[Letter]:
    """One message for each recipient, one for its alerts, and one for each subject.

    A GM who is `answered` with the whole of a secret is not sent it as well. With no GM, one
    action can tell a whole run of things, so nothing joins a message that another has followed.
    """
    spared = play.actor_id if answered and _fits_one_answer(_shown_to_caller(play, drawn)) else None
    piles: dict[tuple[Audience, int, str | None, bool, int], list[Card]] = defaultdict(list)
    run = 0
    for each in drawn:
        if not each.event.quiet:
            if play.campaign.has_no_gm and each.event.audience is Audience.TABLE:
                run += bool(each.event.subject or each.event.alert)
            for recipient_id in _recipients(play, each.event):
                event = each.event
                seen = event.audience is Audience.GMS and recipient_id == spared
                if seen and not event.ALWAYS_SENT:
                    continue
                place = run if event.audience is Audience.TABLE else 0
                key = event.audience, recipient_id, event.subject, event.alert, place
                piles[key].append(each.card)
    return [
        Letter(audience, recipient_id, subject, card)
        for (audience, recipient_id, subject, alert, _), pile in piles.items()
        for part in ([pile] if subject or alert else _by_the_message(pile))
        for card in _dress(play, audience, recipient_id, merge(part))
    ]


def ping_on_the_cards(drawn: Sequence[Drawn]) -> list[Drawn]:
    """Someone who is called needs no message of their own, if a card being posted can do it."""
    kept = [each for each in drawn if not isinstance(each.event, Called)]
    for call in drawn:
        if not isinstance(called := call.event, Called):
            continue
        loud = [e for e in kept if e.event.channel_id == called.channel_id and not e.event.quiet]
        posts = [each for each in loud if each.event.audience is Audience.TABLE]
        pinged = {member for e in posts if e.card.pings for member in e.card.pings.members}
        if not (members := [each for each in called.members if each not in pinged]):
            continue
        if asking := next((each for each in posts if each.event.subject == called.asks), None):
            pings = Pings(members=[*(asking.card.pings or Pings()).members, *members])
            kept[kept.index(asking)] = replace(asking, card=asking.card.but(pings=pings))
        else:
            kept.append(call)
    return kept


def for_caller(play: AnyPlay, drawn: Sequence[Drawn]) -> list[Card]:
    """What the caller is shown privately, at once."""
    shown = _shown_to_caller(play, drawn)
    # Rows of like buttons on one card invite a wrong tap, so a secret's own stay on its DM.
    crowded = sum(bool(each.card.rows) for each in shown) > 1
    return [
        each.card.but(
            alert=False,
            rows=[] if crowded and _is_live(each) else each.card.rows,
        )
        for each in shown
    ]


def _shown_to_caller(play: AnyPlay, drawn: Sequence[Drawn]) -> list[Drawn]:
    return [
        each
        for each in drawn
        if (each.event.audience is Audience.GMS and play.by_gm)
        or (each.event.quiet and each.event.player_id == play.actor_id)
    ]


def _fits_one_answer(shown: Sequence[Drawn]) -> bool:
    """With every word and every button."""
    cards = [each.card for each in shown]
    crowded = sum(bool(card.rows) for card in cards) > 1
    stripped = crowded and any(_is_live(e) and not e.event.ALWAYS_SENT for e in shown)
    rows = sum(len(card.rows) for card in cards)
    return not stripped and rows < MAX_ROWS and len(_by_the_message(cards)) == 1


def _is_live(drawn: Drawn) -> bool:
    return bool(drawn.event.subject) and not drawn.event.quiet


def as_dm(campaign: Campaign[Any, Any], card: Card) -> Card:
    channel = None if is_waiting(campaign.channel_id) else f"<#{campaign.channel_id}>"
    return card.but(
        origin=dotted(escape(campaign.settings.name), channel),
        rows=[*card.rows[: MAX_ROWS - 1], DISMISS_ROW],
    )


async def refresh(session: Session, play: AnyPlay, drawn: Sequence[Drawn]) -> list[Revision]:
    """Edit the messages already owed or sent about these events' subjects. Later events win.

    A pinned event that finds no message stops being quiet, so that `address` posts it.
    """
    latest = {(e.event.subject, e.event.audience.value): e for e in drawn if e.event.subject}
    if not latest:
        return []
    revised, unposted = [], {key: each for key, each in latest.items() if each.event.pinned}
    for delivery in await deliveries.about(session, play.campaign_id, [key[0] for key in latest]):
        key = (delivery.subject or "", delivery.audience)
        if (each := latest.get(key)) is None:
            continue
        unposted.pop(key, None)
        dress = _pinging_the_seated if delivery.audience == Audience.TABLE else as_dm
        # A roll keeps the portrait that it was posted with, whatever dice redraw it.
        card = dress(play.campaign, each.card.but(portrait=(delivery.card or {}).get("portrait")))
        if each.event.pinned and not each.event.quiet:
            deliveries.revise(delivery, None, play.now)
            deliveries.save(session, delivery)
        # Even an edit that changes nothing shows, and would tell the table that something had.
        elif delivery.card is None or _differs(card, Card.model_validate(delivery.card)):
            revised.append(Revision(delivery, alone=delivery.due_at is None))
            if _is_buried(play, delivery):
                card = card.but(pings=None)
                deliveries.post_anew(session, delivery, new_nonce(), play.now)
            deliveries.revise(delivery, card.model_dump(mode="json"), play.now)
            deliveries.save(session, delivery)
    for each in unposted.values():
        each.event.quiet = False
    return revised


def had_effect(drawn: Drawn, revised: Sequence[Revision]) -> bool:
    """False for a redraw that changed nothing, which undo and the log must not report."""
    event = drawn.event
    if event.audience is not Audience.TABLE or not event.quiet:
        return True
    edited = ((each.delivery.subject, each.delivery.audience) for each in revised)
    return (event.subject, Audience.TABLE) in edited


def _differs(new: Card, old: Card) -> bool:
    """An edit pings nobody, so one is never made for its pings."""
    return new.but(pings=None) != old.but(pings=None)


def _is_buried(play: AnyPlay, delivery: Delivery) -> bool:
    """By post, an old card is far up the channel, where nobody would see it change."""
    posted = delivery.audience == Audience.TABLE and delivery.message_id and not delivery.due_at
    return bool(
        play.campaign.settings.by_post and posted and play.now - delivery.meant_for > _BURIED
    )


def _last_word_on_each_subject(events: Iterable[Event]) -> list[Event]:
    """What changed twice in one action is told as it ended, with the first change's sound."""
    told: dict[object, Event] = {}
    for place, event in enumerate(events):
        loud = event.subject and not event.quiet
        key = (event.subject, event.audience, event.player_id, event.alert) if loud else place
        first = told.get(key)
        told[key] = event.model_copy(update={"silent": first.silent}) if first else event
    return list(told.values())


def _by_the_message(pile: Sequence[Card]) -> list[list[Card]]:
    """So that no card is cut for the sake of those beside it."""
    parts: list[list[Card]] = []
    room = 0
    for card in pile:
        size = len("\n".join(["", "****", card.title, *card.lines, card.status]))
        if card.voice:  # it shares its message with nothing
            size = _LETTERS_A_MESSAGE + 1
        if size > room:
            parts.append([])
            room = _LETTERS_A_MESSAGE
        parts[-1].append(card)
        room -= size
    return parts


def _recipients(play: AnyPlay, event: Event) -> list[int]:
    if event.audience is Audience.TABLE:
        channel_id = event.channel_id or play.channel_id
        # A waiting scene's live cards are drawn afresh when it resumes.
        return [] if is_waiting(channel_id) and event.subject else [channel_id]
    if event.audience is Audience.GMS:
        return play.campaign.gms
    assert event.player_id is not None
    return [] if event.player_id == NOBODY else [event.player_id]


def _dress(play: AnyPlay, audience: Audience, recipient_id: int, card: Card) -> Iterator[Card]:
    campaign = play.campaign
    if audience is not Audience.TABLE:
        yield as_dm(campaign, card)
        return
    first, *overflow = (
        _pings(play.at(recipient_id)) if card.alert and not card.pings else [card.pings]
    )
    yield _pinging_the_seated(campaign, card.but(pings=first))
    for pings in overflow:
        yield Card(alert=True, pings=pings, status=f"**{card.title}**")


def _pinging_the_seated(campaign: Campaign[Any, Any], card: Card) -> Card:
    """A character's player may have left the campaign, or the server."""
    if not (card.pings and card.pings.members):
        return card
    seated = campaign.seated
    members = [member_id for member_id in card.pings.members if member_id in seated]
    return card.but(pings=Pings(members=members[:MAX_PINGS]) if members else None)


def _pings(play: AnyPlay) -> Sequence[Pings | None]:
    """A role or @here would call those in other scenes too."""
    campaign, near = play.campaign, whereabouts.players_reached(play)
    if campaign.settings.ping is Ping.NOBODY:
        return [None]
    if campaign.settings.ping is Ping.HERE and near is None:
        return [Pings(here=True)]
    if campaign.settings.ping is Ping.ROLE and near is None:
        return [Pings(role_id=campaign.settings.ping_role_id)]
    table = list(dict.fromkeys([*(near or campaign.players), *campaign.gms]))
    return [Pings(members=table[at : at + MAX_PINGS]) for at in range(0, len(table), MAX_PINGS)]
