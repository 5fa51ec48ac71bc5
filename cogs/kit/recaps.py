"""A session's recap, for `/session recap`, the next kickoff and the campaign's book."""

import re
from dataclasses import replace

from bot.actions import story
from rules.core.facts import Fact, fact
from rules.core.play import AnyPlay
from rules.record import recaps
from rules.record.notes import opening
from rules.record.passages import Passages
from rules.record.story import kinds_recorded_as, words_and_dice
from rules.voices.posts import Said
from rules.voices.speakers import NARRATOR

_LAST_WORDS = 100
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)
_EMOJI = re.compile(r"^[^\w“\"(]+")


def told(play: AnyPlay, passages: Passages, room: int, *, quoting: bool) -> list[str]:
    """Plain lines, of what the table saw. What will be stored is told without `quoting`.

    It then has nothing of a post or a note, which its author may yet take out of the record.
    """
    seen = passages.where(lambda each: not each.secret and (quoting or not each.note_id))
    headlines = kinds_recorded_as("headline", play.game.key)
    facts: list[Fact] = []
    for each in seen:
        if each.kind in headlines and each.title and not each.facts:
            facts += fact("news", _EMOJI.sub("", story.plain(each.title)))
        if each.kind == Said.KIND and not each.about and each.title != NARRATOR:
            facts += fact("met", story.plain(each.title))
        facts += each.facts
    facts += fact("met", *_known_and_named(play, seen))
    facts += _last_words(play, seen) if quoting else []
    return recaps.tell(facts, room)


def still_open(play: AnyPlay) -> list[str]:
    return [*play.game.situation(play), *play.state.open_hooks()]


def _last_words(play: AnyPlay, passages: Passages) -> list[Fact]:
    """Where the story stopped."""
    prose = kinds_recorded_as("prose", play.game.key)
    for each in reversed(passages):
        words = story.plain(words_and_dice(each)[0]) if each.kind in prose else ""
        if words:
            last = _SPOILER.sub("(spoiler)", words).splitlines()[-1]
            said = opening(last.removeprefix("> "), _LAST_WORDS)
            return fact("said", f"{story.plain(each.title)}: “{said}”")
    return []


def _known_and_named(play: AnyPlay, passages: Passages) -> list[str]:
    """The NPCs whom the table knows, and whom a card of this session is about."""
    known = play.game.npcs.known(replace(play, actor_id=None))
    if not known:
        return []
    titles = "\n".join(story.plain(each.title) for each in passages)
    return [name for name in known if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", titles)]
