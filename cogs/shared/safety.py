"""The X-card, lines and veils. `/session` has their commands, and the buttons are here."""

from collections.abc import Sequence
from datetime import timedelta

from bot.actions.addressing import recorded
from bot.app.cog import SharedCog
from bot.app.handlers import acts, shows
from bot.interactions.request import ANONYMOUS, GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Form
from cogs.shared.cards import actions
from cogs.shared.cards import safety as cards
from db.core.schema import EntryKind
from db.core.session import Session
from db.queries import journal
from rules.campaigns import safety
from rules.core.campaign import BoundaryKind
from rules.core.events import Audience, Event
from rules.core.play import AnyPlay

ONCE_IN = timedelta(minutes=1)  # it pings the table, and nobody can be asked to stop

_LATEST = 10
_LATELY = timedelta(days=1)


class Safety(SharedCog):
    @shows(ANONYMOUS, on=actions.SAFETY_SHOW)
    def show_all(self, play: AnyPlay) -> Card:
        return cards.listed(play)

    @shows(ANONYMOUS, on=actions.SAFETY_ASK)
    def ask(self, _play: AnyPlay, kind: str) -> Form:
        return cards.form(_kind(kind))

    @acts(ANONYMOUS, on=actions.SAFETY_ADD)
    def add(self, play: AnyPlay, kind: str, values: Sequence[str]) -> list[Event]:
        return safety.add(play, _kind(kind), values[0])

    @acts(GM_ONLY, on=actions.SAFETY_REMOVE)
    def remove(self, play: AnyPlay, values: Sequence[str]) -> list[Event]:
        return safety.remove(play, values[0])


async def x_card(session: Session, play: AnyPlay) -> list[Event]:
    """One that comes on the heels of another is answered alike, and posts nothing more."""
    asides = await journal.latest(session, play.campaign_id, EntryKind.ASIDE, count=_LATEST)
    fresh = (kept for entry in asides if play.now - entry.at < ONCE_IN for kept in entry.events)
    if play.campaign.paused and any(kept["kind"] == safety.XCardRaised.KIND for kept in fresh):
        return []
    steps = await journal.latest(session, play.campaign_id, EntryKind.STEP, count=_LATEST)
    told = (each.event for e in steps if play.now - e.at < _LATELY for each in recorded(e))
    scenes = (each.channel_id for each in told if each.audience is Audience.TABLE)
    return safety.raise_x_card(play, filter(None, scenes))


def _kind(text: str) -> BoundaryKind:
    return "veil" if text == "veil" else "line"
