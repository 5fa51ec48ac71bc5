"""The director's voice, its decks of things to say, and what it keeps back for the end."""

from collections.abc import Sequence

from rules.core.events import Event
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.library import LINES, VILLAINS
from rules.games.superdead.director.content.shapes import Outcome
from rules.games.superdead.model.clock import spell_time
from rules.games.superdead.model.state import SuperPlay

_SECRETS_KEPT = 60


class Narrated(Event, kind="superdead.Narrated", record="story"):
    title: str = ""
    text: str = ""
    recap: str = ""
    grim: bool = False


class Taught(Event, kind="superdead.Taught", record="none"):
    text: str


def worded(play: SuperPlay, text: str, hero: str = "") -> str:
    if "{" not in text:
        return text
    if venture := story(play).venture:
        text = text.replace("{faction}", VILLAINS[venture.setting].factions[venture.faction])
    return text.replace("{hero}", hero)


def say(play: SuperPlay, text: str, hero: str = "", recap: str = "") -> list[Event]:
    told = Narrated(text=worded(play, text, hero), recap=worded(play, recap, hero))
    return [told] if text else []


def teach(play: SuperPlay, rule: str) -> list[Event]:
    """Each rule once, when it first comes up."""
    if rule in story(play).taught:
        return []
    story(play).taught.append(rule)
    return [Taught(text=LINES.lessons[rule])]


def deal(play: SuperPlay, deck: str, keys: Sequence[str]) -> str:
    """None comes again until all have."""
    dealt = story(play).dealt.setdefault(deck, [])
    if set(keys) <= set(dealt):
        dealt.clear()
    dealt.append(play.secret_dice.pick([key for key in keys if key not in dealt]))
    return dealt[-1]


def draw(play: SuperPlay, deck: str) -> Outcome:
    return LINES.decks[deck][place_in(play, deck)]


def place_in(play: SuperPlay, deck: str) -> int:
    """Of the next card, for a scene that must read the same each time that it is built."""
    return int(deal(play, deck, [str(place) for place in range(len(LINES.decks[deck]))]))


def keep_secret(play: SuperPlay, text: str) -> None:
    line = f"{spell_time(play.state.time).capitalize()}: {text}"
    story(play).secrets = [*story(play).secrets, line][-_SECRETS_KEPT:]
