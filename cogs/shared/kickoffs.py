"""Drafting a kickoff, and keeping it for its card's buttons."""

from bot.actions import story
from cogs.kit import recaps
from db.core.session import Session
from db.queries import journal, stash
from rules.campaigns.sessions import PART_LENGTH, Kickoff, KickoffDrafted
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal


async def last_time(session: Session, play: AnyPlay) -> list[str]:
    """The latest session's recap, as plain text."""
    latest = await anext(journal.spans(session, play.campaign_id))
    passages = await story.latest(session, play, latest, secrets=False)
    return recaps.told(play, passages, PART_LENGTH, quoting=False)


async def keep(session: Session, play: AnyPlay, kickoff: Kickoff) -> list[Event]:
    key = stash.put(
        session, play.campaign.id, play.member_id, kickoff.model_dump(mode="json"), play.now
    )
    return [KickoffDrafted(kickoff=kickoff, key=key, has_stakes=play.game.stakes is not None)]


async def kept(session: Session, play: AnyPlay, key: str) -> Kickoff:
    row = await stash.get(session, key, play.member_id, play.now)
    if row is None:
        raise Refusal("I keep a draft for a day, and that one is gone. Run /session start again.")
    return Kickoff.model_validate(row.content)
