"""Zombies reaching the scene."""

from rules.campaigns import whereabouts
from rules.core.events import Event
from rules.games.superdead.combat.battlefield import board
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.heroes.stress import Strained, take_stress
from rules.games.superdead.model.fight import HORDE, Arrival, Extra, Fight, Kind
from rules.games.superdead.model.ranges import IMMEDIATE, USUAL_FEET, band_at
from rules.games.superdead.model.state import SuperPlay


class Arrived(Event, kind="superdead.Arrived", record="headline"):
    alert: bool = True
    groups: list[int | None]  # None for a horde, whose size is the GM's to tell
    mid_fight: bool


class HordeSeen(Event, kind="superdead.HordeSeen", record="story"):
    pass


def arrive(play: SuperPlay, groups: list[int]) -> list[Event]:
    """They are announced at once. A fight takes them in at its next movement phase."""
    fight = play.state.fights.get(play.channel_id)
    events: list[Event] = [_announce(play, groups)]
    for count in groups:
        play.state.arrivals[play.new_id()] = arrival = Arrival(
            channel_id=play.channel_id, count=count
        )
        events += dread(play, arrival)
    if fight and (fight.showdown or fight.phase == "over"):
        fight.showdown, fight.phase, fight.resolving = None, "movement", False
        fight.serial, fight.tick = fight.serial + 1, fight.tick + 1
        take_in(play, fight)
        events += board.views(play, fight, repost=True)
    return events


def announce_again(play: SuperPlay) -> list[Event]:
    """For those who came during a fight that ended before they could join it."""
    groups = [each.count for each in waiting(play).values()]
    return [_announce(play, groups)] if groups else []


def waiting(play: SuperPlay) -> dict[str, Arrival]:
    return {
        key: each for key, each in play.state.arrivals.items() if each.channel_id == play.channel_id
    }


def take_in(play: SuperPlay, fight: Fight, feet: int = USUAL_FEET["close"]) -> list[Extra]:
    groups = []
    for key, arrival in waiting(play).items():
        groups.append(enlist(play, fight, new_zombies(play, "shambler", arrival.count, feet)))
        groups[-1].seen_by = arrival.seen_by
        del play.state.arrivals[key]
    return groups


def new_zombies(play: SuperPlay, kind: Kind, count: int, feet: int) -> Extra:
    return Extra(id=play.new_id(), name=f"{kind.title()}s", kind=kind, count=count, at=feet)


def enlist(play: SuperPlay, fight: Fight, extra: Extra, *, lettered: bool = False) -> Extra:
    """They get their letter only once they are seen, or a gap would betray a hidden one.

    Until then, their position is how far they are from the party.
    """
    taken = {other.name for other in fight.extras}
    if lettered or extra.name in taken:
        letters = (_letters(number) for number in range(0 if lettered else 1, len(taken) + 2))
        names = (f"{extra.name} {letter}" for letter in letters)
        extra.name = next(name for name in names if name not in taken)
    ground, gap = Ground(play, fight), extra.at
    extra.at = ground.beyond_the_party(gap)
    # The living and the dead don't stand about together, so the later come from the other side.
    others = (each for each in ground.extras if {each.camp, extra.camp} == {"foes", "zombies"})
    if gap > IMMEDIATE and any(abs(each.at - extra.at) <= IMMEDIATE for each in others):
        extra.at = ground.beyond_the_party(-gap)
    if extra.is_horde:
        extra.ranges = {each.id: band_at(abs(gap)) for each in ground.party}
    (fight.foes if extra.side == "foe" else fight.allies)[extra.id] = extra
    return extra


def dread(play: SuperPlay, group: Arrival | Extra) -> list[Event]:
    """Seeing a horde is 1 stress, once for each hero and each horde."""
    if group.count < HORDE:
        return []
    fight = play.state.fights.get(play.channel_id)
    near = whereabouts.reached(play)
    unaware = (hero for hero in near if hero.id not in group.seen_by)
    if not (heroes := [hero for hero in unaware if fight is None or hero.id in fight.heroes]):
        return []
    group.seen_by = [*group.seen_by, *(hero.id for hero in heroes)]
    events: list[Event] = [HordeSeen()]
    for hero in heroes:
        events += [Strained(name=hero.name, points=1), take_stress(play, hero, 1)]
    for event in events:
        event.channel_id = play.channel_id
    return events


def _announce(play: SuperPlay, groups: list[int]) -> Arrived:
    return Arrived(
        channel_id=play.channel_id,
        groups=[None if count >= HORDE else count for count in groups],
        mid_fight=play.channel_id in play.state.fights,
    )


def _letters(number: int) -> str:
    laps, letter = divmod(number, 26)
    return chr(ord("A") + letter) + (str(laps + 1) if laps else "")
