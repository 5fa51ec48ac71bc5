"""A game night: the kickoff that opens it, and the close that stops its clocks."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaigns import characters, gm, timers, whereabouts
from rules.core.events import Event, SecretReply
from rules.core.likeness import fold
from rules.core.model import Model
from rules.core.parsing import one_line, read_number
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

PART_LENGTH = 900  # so that the whole kickoff fits one card
BEATS_AN_HOUR = 6
MAX_BEATS = 100
MAX_AWARD = 100_000


@dataclass(frozen=True)
class Sitting:
    """The latest session, as the journal has it."""

    number: int = 0
    open: bool = False


class Kickoff(Model):
    """The opening of a session. Its parts are plain text, which the GM may rewrite."""

    number: int
    recap: str
    situation: str
    hooks: str
    stakes: str = ""
    rolled: list[str]  # the stakes' keys
    character_id: str | None  # whose need they are, if not everyone's
    beats: int | None


class KickoffDrafted(SecretReply, kind="KickoffDrafted", record="none"):
    kickoff: Kickoff
    key: str  # of the kept draft
    has_stakes: bool  # the game does


class SessionStarted(Event, kind="SessionStarted"):
    number: int
    kickoff: Kickoff
    present: list[str]
    title: str = ""  # of a story with no GM, which has no kickoff to read


class SessionEnded(Event, kind="SessionEnded"):
    number: int  # 0 before the first


class AwardsOffered(SecretReply, kind="AwardsOffered", record="none"):
    awards: dict[str, tuple[int, int]]


def draft(
    play: AnyPlay, sitting: Sitting, recap: Sequence[str], name: str | None, beats: int | None
) -> Kickoff:
    """From what the table knows, so that it is safe to post unread."""
    scene = play.campaign.scenes.get(play.channel_id)
    situation = [*([f"Scene: {scene.name}."] if scene else []), *play.game.situation(play)]
    if apart := whereabouts.elsewhere(play):
        situation.append(f"Elsewhere: {', '.join(apart)}.")
    by_beats = play.campaign.settings.by_post or play.state.counts_beats
    return Kickoff(
        number=sitting.number + 1,
        recap=_listed(recap),
        situation=" ".join(situation)[:PART_LENGTH],
        hooks=_listed(play.state.open_hooks()),
        rolled=[],
        character_id=characters.find(play, name).id if name else None,
        beats=beats or (BEATS_AN_HOUR if by_beats else None),
    )


def roll_stakes(play: AnyPlay, kickoff: Kickoff) -> None:
    stakes = play.game.stakes
    if stakes is None:
        raise Refusal(f"{play.game.title} has no stakes to roll. Write your own with Edit.")
    whose = f"{characters.by_id(play, kickoff.character_id).name}: " if kickoff.character_id else ""
    kickoff.rolled = stakes.roll(play)
    kickoff.stakes = "\n".join(whose + stakes.wording[key] for key in kickoff.rolled)


def rewrite(play: AnyPlay, kickoff: Kickoff, parts: Sequence[str]) -> None:
    """Stakes that are no longer named start no timer."""
    tidied = ("\n".join(filter(None, map(one_line, part.splitlines()))) for part in parts)
    kickoff.recap, kickoff.situation, kickoff.hooks, kickoff.stakes = tidied
    wording = play.game.stakes.wording if play.game.stakes else {}
    names = {key: fold(wording[key].partition(".")[0]) for key in kickoff.rolled}
    kickoff.rolled = [key for key, name in names.items() if name in fold(kickoff.stakes)]


def start(play: AnyPlay, sitting: Sitting, kickoff: Kickoff) -> list[Event]:
    if kickoff.number != sitting.number + 1:
        raise Refusal("That draft is for another session. Run /session start for a fresh one.")
    if play.campaign.paused:
        timers.resume(play)
    if sitting.open:  # the last one was never ended
        play.game.reset_for_session(play)
    present = [character.name for character in characters.on_stage(play)]
    events: list[Event] = [SessionStarted(number=kickoff.number, kickoff=kickoff, present=present)]
    if stakes := play.game.stakes:
        for key in kickoff.rolled:
            events += stakes.begin(play, key, kickoff.character_id, kickoff.beats)
    return events


def begin_a_story(number: int, title: str, premise: str) -> Event:
    """The journal finds a session by the first event of an action, which this must be."""
    kickoff = Kickoff(
        number=number,
        recap="",
        situation=premise,
        hooks="",
        rolled=[],
        character_id=None,
        beats=None,
    )
    return SessionStarted(number=number, kickoff=kickoff, present=[], title=title)


def end(play: AnyPlay, sitting: Sitting) -> list[Event]:
    """A table that never posts a kickoff can still close its evenings."""
    if not play.campaign.paused:
        timers.pause(play)
    elif not sitting.open:
        raise Refusal("No session is under way, and the timers are frozen. Award XP with /gm xp.")
    play.game.reset_for_session(play)
    return [
        SessionEnded(number=sitting.number),
        AwardsOffered(awards=dict(play.game.experience.awards)),
    ]


def award(play: AnyPlay, deeds: Sequence[str], amounts: Sequence[str]) -> list[Event]:
    """As one award, with each deed's share."""
    earned = {
        deed: read_number(amount, deed, 0, MAX_AWARD)
        for deed, amount in zip(deeds, amounts, strict=True)
        if amount.strip()
    }
    awards = [gm.award(play, amount, deed, None) for deed, amount in earned.items() if amount]
    if not awards:
        raise Refusal("That awards nothing. Give at least one amount.")
    shares = [each for each, *_ in awards if isinstance(each, gm.Awarded)]
    whole = gm.Awarded(amount=sum(earned.values()), reason=None, usual=None, shares=shares)
    return [whole if shares[1:] else shares[0], *awards[-1][1:]]


def _listed(items: Sequence[str]) -> str:
    """As many of the last as fit."""
    lines = [f"• {item}" for item in items]
    while len(lines) > 1 and len("\n".join(lines)) > PART_LENGTH:
        del lines[0]
    return "\n".join(lines)[:PART_LENGTH]
