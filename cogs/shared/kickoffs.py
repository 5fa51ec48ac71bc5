"""Drafting a kickoff, and keeping it for its card's buttons."""

import re

from bot.actions import story
from cogs.kit.logs import headlines
from db.core.session import Session
from db.queries import stash
from rules.campaigns.sessions import Kickoff, KickoffDrafted
from rules.campaigns.story import by_session
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

_MARKUP = re.compile(r"\\(.)|[*_~`]|(?<=@)\u200b")


async def last_time(session: Session, play: AnyPlay) -> list[str]:
    """The latest session's headlines, as plain text."""
    sessions = by_session(await story.read(session, play, secrets=False))
    latest = sessions[max(sessions)] if sessions else []
    return [_MARKUP.sub(r"\1", title) for title in headlines(latest, play)]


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
