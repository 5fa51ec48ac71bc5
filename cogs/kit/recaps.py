"""A session's recap, for `/session recap`, the next kickoff and the campaign's book."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.actions import story
from rules.campaigns import recaps
from rules.campaigns.story import Passage, kinds_recorded_as
from rules.core.facts import Fact, fact
from rules.core.play import AnyPlay

_EMOJI = re.compile(r"^[^\w“\"(]+")


def told(play: AnyPlay, passages: Sequence[Passage], room: int) -> list[str]:
    """Plain lines, of what the table saw."""
    seen = [each for each in passages if not each.secret]
    headlines = kinds_recorded_as("headline", play.game.key)
    facts: list[Fact] = []
    for each in seen:
        if each.kind in headlines and each.title and not each.facts:
            facts += fact("news", _EMOJI.sub("", story.plain(each.title)))
        facts += each.facts
    return recaps.tell([*facts, *fact("met", *_known_and_named(play, seen))], room)


def still_open(play: AnyPlay) -> list[str]:
    return [*play.game.situation(play), *play.state.open_hooks()]


def _known_and_named(play: AnyPlay, passages: Sequence[Passage]) -> list[str]:
    """The NPCs whom the table knows, and who came into this session after its kickoff."""
    known = play.game.npcs.known(replace(play, actor_id=None))
    if not known:
        return []
    titles = "\n".join(story.plain(each.title) for each in passages)
    return [name for name in known if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", titles)]
