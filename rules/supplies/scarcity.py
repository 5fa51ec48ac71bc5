"""Starting, moving and looking at the tracks. Only a look tells the table anything."""

from collections.abc import Mapping, Sequence
from typing import Literal

from rules.core.events import Event, Secret, SecretReply
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.core.stock import EMPTY, TRACKS, Stock, Track
from rules.supplies.wording import finding

Scenario = Literal["doomsday", "action"]
DOTS: dict[Scenario, int] = {"doomsday": 17, "action": 14}
STRESS_RANKS = {4: 4, 5: 6}  # by level
DAYS_OF_FOOD = (30, 14, 7, 2, 1)  # that each level lasts


class Stocktake(SecretReply, kind="Stocktake"):
    stocks: dict[Track, Stock]
    by_the_sheets: list[Track]  # those that stand where the gear carried puts them


class Crisis(Secret, kind="Crisis"):
    silent: bool = True
    track: Track


class Prompted(Secret, kind="Prompted", record="none"):
    """Something happened that the GMs may want to move a track for, a dot at a time."""

    reason: str
    track: Track | None  # None leaves it to them
    dots: int  # below 0 for a find
    at_limit: bool = False  # the track can't move that way


class Inspected(Event, kind="Inspected"):
    findings: dict[Track, str]


class Travelled(Event, kind="SuppliesCarried"):
    days: int


class WentHungry(Event, kind="WentHungry"):
    days: int


def start(play: AnyPlay, scenario: Scenario, chosen: Mapping[Track, int]) -> list[Event]:
    """Dots that the GM has not placed fall at random on the other tracks."""
    if play.state.supplies:
        play.bar("Supplies are already being tracked. Use /supplies change to move one.")
    levels = {track: chosen.get(track, 0) for track in TRACKS}
    free = [track for track in TRACKS if track not in chosen]
    placed, dots = sum(chosen.values()), DOTS[scenario]
    if not 0 <= dots - placed <= EMPTY * len(free):
        play.bar(f"That start has {dots} dots, at most {EMPTY} a track. Your levels miss that.")
    for _ in range(dots - placed):
        if room := [track for track in free if levels[track] < EMPTY]:
            levels[play.secret_dice.pick(room) if room[1:] else room[0]] += 1
    play.state.supplies = {track: Stock(level=level) for track, level in levels.items()}
    empty = (track for track in TRACKS if _stock(play, track).level == EMPTY)
    return [stocktake(play), *(Crisis(track=track) for track in empty)]


def tracked(play: AnyPlay) -> dict[Track, Stock]:
    stocks: dict[Track, Stock] = play.state.supplies
    if not stocks:
        raise Refusal(
            "Supplies aren't being tracked. " + play.ask_a_gm("A GM begins with /supplies start.")
        )
    return stocks


def stocktake(play: AnyPlay) -> Stocktake:
    allowed = {track: play.game.supply_levels(play, track) for track in TRACKS}
    stocks = {track: _stock_within(play, track, allowed[track]) for track in TRACKS}
    bound = [
        t for t, levels in allowed.items() if len(levels) <= EMPTY and stocks[t].level == levels[-1]
    ]
    return Stocktake(stocks=stocks, by_the_sheets=bound)


def level_of(play: AnyPlay, track: Track) -> int:
    """Nothing is scarce in a campaign that doesn't track supplies."""
    return _stock(play, track).level if play.state.supplies else 0


def set_level(play: AnyPlay, track: Track, level: int) -> list[Event]:
    crises = _set_within(play, track, level, play.game.supply_levels(play, track))
    return [stocktake(play), *crises]


def _set_within(play: AnyPlay, track: Track, level: int, allowed: range) -> list[Event]:
    """A low level is news only if it is worse than where the unseen rise began."""
    before, level = _stock_within(play, track, allowed), _nearest(level, allowed)
    known = before.risen_from if before.unnoticed else before.level
    unnoticed = level in STRESS_RANKS and level > known
    play.state.supplies[track] = Stock(
        level=level, unnoticed=unnoticed, risen_from=known if unnoticed else 0
    )
    return [Crisis(track=track)] if before.level < level == EMPTY else []


def move(play: AnyPlay, track: Track, dots: int) -> list[Event]:
    return set_level(play, track, _stock(play, track).level + dots)


def place(play: AnyPlay, track: Track, owed: int) -> list[Event]:
    """One of several dots whose tracks are the GM's choice."""
    if _stock(play, track).level == EMPTY:
        raise Refusal(f"There is no {track} left to lose. Pick another track.")
    rest = Prompted(quiet=True, reason="Still to place", track=None, dots=owed - 1)
    return [*([rest] if rest.dots else []), *move(play, track, 1)]


def prompt(play: AnyPlay, reason: str, track: Track | None, dots: int = 1) -> list[Event]:
    if not (play.state.supplies and dots):
        return []
    at_limit = track is not None and level_of(play, track) == (EMPTY if dots > 0 else 0)
    subject = offer_subject(play)
    return [Prompted(subject=subject, reason=reason, track=track, dots=dots, at_limit=at_limit)]


def offer_subject(play: AnyPlay) -> str:
    """A press replaces its whole message, so each offer has a message to itself."""
    return f"offers/{play.new_id()}"


def inspect(play: AnyPlay, tracks: Sequence[Track]) -> list[Event]:
    findings = {track: finding(track, _stock(play, track).level) for track in tracks}
    return [Inspected(findings=findings), *(e for track in tracks for e in notice(play, track))]


def notice(play: AnyPlay, track: Track) -> list[Event]:
    """The party sees how low it has run, by looking or by reaching for what isn't there."""
    stock = _stock(play, track)
    if not (stock.unnoticed and stock.level in STRESS_RANKS):
        return []
    stock.unnoticed, stock.risen_from = False, 0
    return play.game.on_shortage(play, track, STRESS_RANKS[stock.level])


def travel(play: AnyPlay, days: int) -> list[Event]:
    if len(play.game.supply_levels(play, "nourishment")) == 1:
        raise Refusal("Here the food on the sheets is what counts. Move the game clock instead.")
    return [Travelled(days=days), *spend_days(play, days)]


def spend_days(play: AnyPlay, days: int) -> list[Event]:
    """The party eats its way down the track a day at a time, and then goes without."""
    if not play.state.supplies:
        return play.game.on_days_passed(play, days, days)
    fed, allowed = 0, play.game.supply_levels(play, "nourishment")  # it counts every sheet's gear
    crises: list[Event] = []
    while fed < days and (food := _stock_within(play, "nourishment", allowed)).level < EMPTY:
        fed += 1
        if food.days_used + 1 < DAYS_OF_FOOD[food.level]:
            food.days_used += 1
            play.state.supplies["nourishment"] = food
        else:
            crises = _set_within(play, "nourishment", food.level + 1, allowed)
    passed = play.game.on_days_passed(play, days, fed)
    hunger = [WentHungry(days=days - fed), *notice(play, "nourishment")] if fed < days else []
    return [stocktake(play), *passed, *hunger, *crises]


def _stock(play: AnyPlay, track: Track) -> Stock:
    return _stock_within(play, track, play.game.supply_levels(play, track))


def _stock_within(play: AnyPlay, track: Track, allowed: range) -> Stock:
    """A file may have left a track out, and the sheets may have changed since it was set."""
    stock = tracked(play).get(track) or Stock(level=0)
    level = _nearest(stock.level, allowed)
    return stock if level == stock.level else Stock(level=level)


def _nearest(level: int, allowed: range) -> int:
    return max(allowed[0], min(level, allowed[-1]))
