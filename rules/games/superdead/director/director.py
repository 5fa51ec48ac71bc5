"""After every action, all that a GM would do about it, until it is up to a player again."""

from collections.abc import Iterator

from rules.campaigns import characters
from rules.campaigns.characters import Introduced
from rules.campaigns.reminders import Reminded
from rules.campaigns.safety import XCardRaised
from rules.campaigns.sessions import SessionStarted
from rules.campaigns.timers import Countdown
from rules.core.campaign import is_waiting
from rules.core.events import Audience, Event, SecretReply
from rules.games.superdead.combat.battlefield.arrivals import Arrived
from rules.games.superdead.combat.battlefield.board import Report
from rules.games.superdead.combat.battlefield.noise import Inbound, NoTimer
from rules.games.superdead.combat.hordes import FleeRolled
from rules.games.superdead.director import advice, choosing, joining, pacing, skipping, view
from rules.games.superdead.director.acts import battles, fevers, omens, party, telling
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.scenes import pages
from rules.games.superdead.harm.death import Ended
from rules.games.superdead.heroes import bonds
from rules.games.superdead.model.state import SuperPlay

_BARELY_CLEAN = 7  # a getaway's total
_MOST_STEPS = 200  # far more than any action needs


def direct(play: SuperPlay, events: list[Event]) -> list[Event]:
    if play.state.story is None or is_waiting(play.campaign.channel_id):
        return events
    director = party.as_director(play)
    if not play.campaign.has_no_gm:
        return [*events, *_at_home(director, _hand_over(director))]
    pacing.note_the_press(play)
    _keep_together(director)
    if story(play).wait:  # the nudge is then the reminder
        events = [each for each in events if not isinstance(each, Reminded)]
    story(play).skippable &= play.campaign.paused
    told = _follow(director, events)
    for _ in range(0 if play.campaign.paused else _MOST_STEPS):
        told += _at_home(director, _follow(director, fevers.progress(director)))
        if (step := _next_step(director)) is None:
            break
        told += _at_home(director, _follow(director, step))
    if not (play.state.arrivals or play.state.fights):  # they were fled or lured as they came
        told = [each for each in told if not isinstance(each, Arrived)]
    told += _at_home(director, [*_tried(play), *view.redraw(director)])
    pacing.mind_the_wait(director)
    pacing.wait_for_the_absent(director)
    # Nobody is there to be answered, and the table needs only the last state of a live card.
    told = _latest([e for e in told if not (isinstance(e, SecretReply) and e.player_id is None)])
    told.sort(key=lambda each: not isinstance(each, SessionStarted))
    return advice.with_the_board_last(director, told)


def _next_step(play: SuperPlay) -> list[Event] | None:
    told = story(play)
    ending = told.over or told.pages[0].startswith("end:")
    if not ending and (risen := battles.raise_the_dead(play)) is not None:
        return risen
    if told.battle or battles.under_way(play):
        return battles.carry_on(play)
    turned = pages.turn(play)
    return choosing.count_votes(play) if turned is None else turned


def _follow(play: SuperPlay, events: list[Event]) -> list[Event]:
    """Each event, then what comes of it."""
    return [each for event in events for each in [event, *_consequences(play, event)]]


def _consequences(play: SuperPlay, event: Event) -> Iterator[Event]:
    match event:
        case NoTimer(inbound=noise) | Countdown(cue=Inbound() as noise, quiet=False):
            yield from omens.heard(play, noise)
        case FleeRolled(rolled=die) if die and die.total + len(event.modifiers) == _BARELY_CLEAN:
            telling.keep_secret(play, "One of them turned its head just after you had passed.")
        case Report():
            battles.note_the_results(play, event)
        case Introduced():
            joining.check_seats(play, taken=True)
        case XCardRaised():
            story(play).dozing = False  # so that no mere press ends this pause
            if event.channel_id == play.channel_id:
                story(play).skippable = True
                yield skipping.SkipOffered(channel_id=play.channel_id)
        case bonds.GriefPending() if bonds.mourners(play, event.lost):
            yield from bonds.grieve(play, event.lost)
        case Ended():
            event.subject = f"story/{play.new_id()}"  # which gives it a card of its own
            if event.was_hero and (hero := characters.called(play, event.name)):
                event.was_hero = False  # its buttons are for a table with a GM
                story(play).unsaid.append(hero.id)
                yield joining.fallen(play, hero)


def _keep_together(play: SuperPlay) -> None:
    """There is one scene, whatever thread somebody typed in."""
    play.state.whereabouts = {}
    for timer in play.campaign.timers.values():
        timer.channel_id = play.channel_id
    for arrival in play.state.arrivals.values():
        arrival.channel_id = play.channel_id
    omens.keep_pace(play)


def _tried(play: SuperPlay) -> list[Event]:
    """A hero who has rolled, or has something to lose, can't be rerolled."""
    told, rolled = story(play), play.claimed if play.dice.thrown else []
    tried = [
        hero
        for hero in map(play.campaign.characters.get, told.untried)
        if hero
        if hero.id in rolled
        or play.state.fight_with(hero.id)
        or hero.sheet.stress
        or hero.sheet.end
        or hero.sheet.bitten_at is not None
    ]
    for hero in tried:
        told.untried.remove(hero.id)
    return [joining.joined(play, hero, quiet=True) for hero in tried]


def _hand_over(play: SuperPlay) -> list[Event]:
    """To a GM, who finds the places, people, bites and plot where they would have put them."""
    closed, own = view.close(play), {omens.Omen.kind, *(each.kind for each in pacing.TIMER_EFFECTS)}
    play.campaign.timers = {k: e for k, e in play.campaign.timers.items() if e.kind not in own}
    play.state.story = None
    return closed


def _at_home(play: SuperPlay, events: list[Event]) -> list[Event]:
    for event in events:
        if event.audience is Audience.TABLE:
            event.channel_id = play.channel_id
    return events


def _latest(events: list[Event]) -> list[Event]:
    """Each live card once, as it ended, and posted anew if it was at any point.

    Results and newcomers stand where they were first told, ahead of all that came of them.
    """
    live = [each for each in events if each.subject and each.audience is Audience.TABLE]
    last = {each.subject: each for each in live}
    for each in live:
        last[each.subject].quiet &= each.quiet
    causes = (each for each in reversed(live) if isinstance(each, Report | joining.Joined))
    place = {**last, **{each.subject: each for each in causes}}
    kept = {id(each): last[subject] for subject, each in place.items()}
    stale = {id(each) for each in live} - kept.keys()
    return [kept.get(id(each), each) for each in events if id(each) not in stale]
