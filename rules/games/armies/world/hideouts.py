"""Finding a hideout, working on it, and living in it."""

from math import ceil
from typing import Literal

from rules.campaigns import whereabouts
from rules.core.events import Event, SecretReply
from rules.core.likeness import fold
from rules.core.parsing import read_name
from rules.core.refusal import Refusal
from rules.games.armies.combat import wounds
from rules.games.armies.heroes import moves
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model import scenes
from rules.games.armies.model.percentile import Check, against, dice_sum
from rules.games.armies.model.state import MAX_FEATURES, MAX_SIZE, ArmiesPlay, Hideout, Survivor
from rules.supplies import scarcity

Feature = Literal["defense", "weakness"]
Side = Literal["inside", "outside"]

_REST_A_DAY = 1


class HideoutShown(Event, kind="armies.HideoutShown", record="none"):
    pinned: bool = True
    hideout: Hideout
    outside: list[str]
    worked: list[str]
    moves: list[Move]  # that somebody may make
    has_crew: bool
    at_peace: bool
    abandoned: bool = False


class Found(Event, kind="armies.Found", record="headline"):
    name: str
    rating: int


class Worked(Event, kind="armies.Worked"):
    name: str
    change: int
    rating: int
    gained: Feature | None


class DayPassed(Event, kind="armies.DayPassed"):
    day: int


class Intruded(Event, kind="armies.Intruded"):
    name: str
    got_in: bool


class IntruderRolled(SecretReply, kind="armies.IntruderRolled"):
    check: Check


class Fell(Event, kind="armies.Fell", record="headline"):
    alert: bool = True
    name: str


def here(play: ArmiesPlay) -> Hideout:
    if play.channel_id not in play.state.hideouts:
        raise Refusal("There is no hideout here. Look for one with /armies search.")
    return play.state.hideouts[play.channel_id]


def by_id(play: ArmiesPlay, hideout_id: str) -> Hideout:
    return scenes.by_id(play.state.hideouts, hideout_id, "That hideout was left. Nothing was done.")


def standing(hideout: Hideout) -> Hideout:
    if hideout.fallen:
        raise Refusal(f"{hideout.name} has fallen. Find another with /armies search.")
    return hideout


def found(play: ArmiesPlay, name: str, check: Check) -> list[Event]:
    """01 would make the worst site of all, so it counts as the best strong roll."""
    rating = max(1, min(check.target, 99)) if check.grade == "critical" else check.face
    old = play.state.hideouts.get(play.channel_id)
    events = abandon(play, old) if old else []
    hideout = play.state.hideouts[play.channel_id] = Hideout(
        id=play.new_id(),
        channel_id=play.channel_id,
        name=name,
        rating=rating,
        handles=rating // 10,
        unnamed_weaknesses=ceil(rating // 10 / 2) if check.grade == "weak" else 0,
    )
    return [*events, Found(name=name, rating=rating), shown(play, hideout, quiet=False)]


def worked(hideout: Hideout, check: Check) -> list[Event]:
    gained: Feature | None = None
    if check.passed and (check.matched or check.grade == "critical"):
        change, gained = dice_sum(check.face), "defense"
        hideout.handles = min(hideout.handles + 1, MAX_SIZE)
    elif check.passed:
        change = dice_sum(check.face) if check.grade == "strong" else check.face // 10
    elif check.matched:
        change, gained = -dice_sum(check.face), "weakness"
        hideout.unnamed_weaknesses = min(hideout.unnamed_weaknesses + 1, MAX_SIZE)
    else:
        return []
    hideout.rating = max(0, min(hideout.rating + change, MAX_SIZE))
    if hideout.before_siege is not None:
        hideout.before_siege = max(0, min(hideout.before_siege + change, MAX_SIZE))
    return [Worked(name=hideout.name, change=change, rating=hideout.known_rating, gained=gained)]


def name_feature(play: ArmiesPlay, hideout: Hideout, feature: Feature, text: str) -> list[Event]:
    name, defense = read_name(text), feature == "defense"
    named = hideout.defenses if defense else hideout.weaknesses
    if fold(name) in map(fold, named):
        raise Refusal(f"{hideout.name} already has “{name}”. Name something else.")
    if len(named) >= MAX_FEATURES:
        raise Refusal(f"A hideout lists {MAX_FEATURES} of those. Leave the rest unnamed.")
    if not (hideout.handles if defense else hideout.unnamed_weaknesses):
        play.bar(f"{hideout.name} has no unnamed {feature}. A match on /armies work brings one.")
    elif defense:
        hideout.handles -= 1
    else:
        hideout.unnamed_weaknesses -= 1
    named.append(name)
    return [shown(play, hideout)]


def move(play: ArmiesPlay, survivor: Survivor, *, inside: bool) -> list[Event]:
    moves.make(play, survivor, Move.GO_IN if inside else Move.GO_OUT)
    hideout = here(play)
    others = [each for each in hideout.outside if each != survivor.id]
    hideout.outside = others if inside else [*others, survivor.id]
    return [shown(play, hideout)]


def crew(play: ArmiesPlay) -> list[Survivor]:
    return [each for each in whereabouts.reached(play) if moves.may(play, each, Move.WORK)]


def next_day(play: ArmiesPlay, hideout: Hideout, day: int) -> list[Event]:
    if hideout.day != day:
        raise Refusal("That day has passed already. Nothing was done.")
    passed = scarcity.spend_days(play.at(hideout.channel_id), 1)
    return [DayPassed(day=hideout.day), *passed, shown(play, hideout, quiet=False)]


def pass_days(play: ArmiesPlay, days: int, fed: int) -> list[Event]:
    """In a hideout or on the road. Everyone may work again, and each day with food mends."""
    if danger := scenes.danger(play):
        play.bar(f"Days can't pass with {danger} here. End it on its board, or use /armies flee.")
    if hideout := play.state.hideouts.get(play.channel_id):
        hideout.day, hideout.worked = hideout.day + days, []
    patients = wounds.wounded_here(play)
    return wounds.heal(play, patients, fed * _REST_A_DAY) if patients and fed else []


def intrude(play: ArmiesPlay, skill: int) -> list[Event]:
    """The rating is the least that an intruder must roll."""
    hideout = standing(here(play))
    check = against(play.secret_dice, skill, minimum=hideout.rating)
    return [Intruded(name=hideout.name, got_in=check.passed), IntruderRolled(check=check)]


def amend(play: ArmiesPlay, rating: int | None, handles: int | None) -> list[Event]:
    """A GM's word. A rating raises a fallen hideout, or makes one where there is none."""
    if rating is not None and scenes.has_room(play, play.state.hideouts):
        made = Hideout(id=play.new_id(), channel_id=play.channel_id, name="The hideout", rating=0)
        hideout = play.state.hideouts.setdefault(play.channel_id, made)
        hideout.rating, hideout.fallen, hideout.before_siege = rating, False, None
    if handles is not None:
        here(play).handles = handles
    return [shown(play, here(play), quiet=False)]


def fall(hideout: Hideout) -> list[Event]:
    hideout.fallen, hideout.doomed, hideout.rating, hideout.before_siege = True, False, 0, None
    return [Fell(channel_id=hideout.channel_id, name=hideout.name)]


def abandon(play: ArmiesPlay, hideout: Hideout) -> list[Event]:
    del play.state.hideouts[hideout.channel_id]
    return [shown(play, hideout).model_copy(update={"abandoned": True})]


def shown(play: ArmiesPlay, hideout: Hideout, *, quiet: bool = True) -> HideoutShown:
    play = play.at(hideout.channel_id)
    party = whereabouts.reached(play)
    return HideoutShown(
        subject=f"state/hideouts/{hideout.channel_id}",
        channel_id=hideout.channel_id,
        quiet=quiet,
        hideout=hideout.model_copy(update={"rating": hideout.known_rating}),
        outside=[each.name for each in party if each.id in hideout.outside],
        worked=[each.name for each in party if each.id in hideout.worked],
        moves=moves.offered(play, [Move.WORK, Move.GO_OUT, Move.GO_IN]),
        has_crew=len(crew(play)) > 1,
        at_peace=scenes.danger(play) is None,
    )
