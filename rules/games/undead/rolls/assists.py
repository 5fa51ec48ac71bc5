"""Assists. A helper shares the consequence, so the roll waits until they have agreed."""

from dataclasses import replace

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed
from rules.games.undead.model.book import Position
from rules.games.undead.model.reports import Narrated
from rules.games.undead.model.state import Assist, Awakened, PlannedRoll, UndeadPlay
from rules.games.undead.rolls import rolls, throws
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import clocks


class HelpAsked(Event, kind="undead.HelpAsked"):
    assist_id: str
    asker: str
    helper: str
    roll: str
    position: Position
    declined: bool
    pings: list[int]
    outcome: str = ""  # once it is over


class HelpLapsed(Event, kind="undead.HelpLapsed", record="none"):
    quiet: bool = True


def roll_or_ask(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    """Nobody is asked when the caller could answer for the helper."""
    helper = characters.find(play, attempt.helper) if attempt.helper else None
    if helper is None or play.by_gm or characters.is_theirs(play, helper):
        return rolls.roll(play, who, attempt)
    rolls.check(play, who, attempt)
    pack = throws.body(who, attempt.pack)
    planned = PlannedRoll(
        action=attempt.action,
        kind=attempt.kind,
        position=attempt.position,
        effect=attempt.effect,
        using=[t.name for t in throws.check_toggles(play, who, attempt) if not t.always],
        pack=pack.name if pack else None,
        bonus=attempt.bonus,
        tier=attempt.tier,
        clock=attempt.clock and clocks.find(play, attempt.clock).name,
    )
    assist = Assist(
        id=play.new_id(),
        asker_id=who.id,
        helper_id=helper.id,
        channel_id=play.channel_id,
        roll=planned,
    )
    others = {key: each for key, each in play.state.assists.items() if each.asker_id != who.id}
    play.state.assists = {**others, assist.id: assist}
    return [_card(play, assist, quiet=False)]


def agree(play: UndeadPlay, assist_id: str) -> list[Event]:
    assist = _waiting(play, assist_id)
    helper = characters.acting_id(play, assist.helper_id)
    who = characters.by_id(play, assist.asker_id)
    whereabouts.move(play, [who, helper])
    attempt = replace(_attempt(assist), helper=helper.name)
    return [_close(play, assist, f"{helper.name} helped."), *rolls.roll(play, who, attempt)]


def decline(play: UndeadPlay, assist_id: str) -> list[Event]:
    assist = _waiting(play, assist_id)
    helper = characters.acting_id(play, assist.helper_id)
    if assist.declined:
        raise Refusal(f"{helper.name} has said no already. It is for the other to roll now.")
    who, assist.declined = characters.by_id(play, assist.asker_id), True
    told = Narrated(
        title=f"{helper.name} stays out of it",
        waiting=[f"{who.name}: roll alone, or try something else."],
        pings=characters.players_of([who]),
    )
    return [_card(play, assist), told]


def go_alone(play: UndeadPlay, assist_id: str) -> list[Event]:
    assist = _waiting(play, assist_id)
    who = characters.acting_id(play, assist.asker_id)
    closed = _close(play, assist, f"{who.name} went ahead alone.")
    return [closed, *rolls.roll(play, who, _attempt(assist))]


def drop_the_stale(play: UndeadPlay) -> None:
    """Whatever took the asker out of action, or spent what the roll would need."""

    def stands(assist: Assist) -> bool:
        who, helper = (characters.by_id(play, key) for key in (assist.asker_id, assist.helper_id))
        if helper not in characters.on_stage(play) or not allowed.may(helper, "assist"):
            assist.declined = True
        there = play.at(assist.channel_id)
        return not allowed.objection(there, lambda each: rolls.check(each, who, _attempt(assist)))

    play.state.assists = {key: each for key, each in play.state.assists.items() if stands(each)}


def status(play: UndeadPlay, assist_id: str) -> list[Event]:
    assist = play.state.assists.get(assist_id)
    return [_card(play, assist) if assist else HelpLapsed(subject=_subject(assist_id))]


def posted_anew(play: UndeadPlay) -> list[Event]:
    return [_card(play, each, quiet=False) for each in play.state.assists.values()]


def _subject(assist_id: str) -> str:
    return f"state/assists/{assist_id}"


def _attempt(assist: Assist) -> Attempt:
    return Attempt(**assist.roll.model_dump())


def _waiting(play: UndeadPlay, assist_id: str) -> Assist:
    if assist_id not in play.state.assists:
        raise Refusal("That roll isn't waiting any more. Start another with /undead roll.")
    return play.state.assists[assist_id]


def _close(play: UndeadPlay, assist: Assist, outcome: str) -> HelpAsked:
    del play.state.assists[assist.id]
    return _card(play, assist).model_copy(update={"outcome": outcome, "pings": []})


def _card(play: UndeadPlay, assist: Assist, *, quiet: bool = True) -> HelpAsked:
    helper = characters.by_id(play, assist.helper_id)
    return HelpAsked(
        subject=_subject(assist.id),
        channel_id=assist.channel_id or None,
        quiet=quiet,
        assist_id=assist.id,
        asker=characters.by_id(play, assist.asker_id).name,
        helper=helper.name,
        roll=rolls.named(_attempt(assist)),
        position=assist.roll.position or "default",
        declined=assist.declined,
        pings=[] if assist.declined else characters.players_of([helper]),
    )
