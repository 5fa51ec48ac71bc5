"""Experience, what it buys, and what each session allows."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.refusal import Refusal
from rules.games.armies.heroes import moves, skills
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model.book import MAX_RATING, Stat
from rules.games.armies.model.percentile import Check
from rules.games.armies.model.sheet import MAX_BOUGHT, MAX_SKILLS, MAX_XP, Sitting
from rules.games.armies.model.state import ArmiesPlay, Survivor

AWARDS = {"Surviving a session": (1, 3), "A memorable moment": (1, 1)}
POOL = "Relationship pool"
POINTS_AN_XP = 2
NEW_SKILL = 10  # its price, and where it starts
_SKILL_XP_A_SESSION, _STAT_XP_A_SESSION, _STAT_PRICE = 3, 2, 2


class Earned(Event, kind="armies.Earned"):
    name: str
    amount: int
    xp: int


class Improved(Event, kind="armies.Improved"):
    name: str
    what: str
    rating: int
    cost: int | None  # None when a match taught it
    xp: int


def grant(_play: ArmiesPlay, survivor: Survivor, amount: int) -> Event:
    survivor.sheet.xp = min(survivor.sheet.xp + amount, MAX_XP)
    return Earned(name=survivor.name, amount=amount, xp=survivor.sheet.xp)


def improve(
    play: ArmiesPlay, survivor: Survivor, what: str, times: int = 1, stat: Stat | None = None
) -> list[Event]:
    moves.require(play, survivor, Move.IMPROVE)
    sheet = survivor.sheet
    if fold(what) == fold(POOL):
        if sheet.bought + times * POINTS_AN_XP > MAX_BOUGHT:
            raise Refusal(f"XP can buy {MAX_BOUGHT} relationship points in all. Buy fewer.")
        sheet.bought += times * POINTS_AN_XP
        return [_pay(play, survivor, POOL, sheet.pool, times)]
    name, _ = skills.prepare(sheet, skills.Attempt(what, stat=stat))
    if raised := skills.stat_called(name):
        if (rating := sheet.stat(raised) + times) > MAX_RATING:
            raise Refusal(f"A stat stops at {MAX_RATING}. Raise something else.")
        setattr(sheet, raised, rating)
        return [_pay(play, survivor, name, rating, times * _STAT_PRICE, _STAT_XP_A_SESSION)]
    if skill := sheet.skill(name):
        skills.learn(sheet, name, None, skill.rating + times)
        return [_pay(play, survivor, name, skill.rating, times, _SKILL_XP_A_SESSION)]
    skills.learn(sheet, name, stat, NEW_SKILL)
    return [_pay(play, survivor, name, NEW_SKILL, NEW_SKILL)]


def practise(survivor: Survivor, name: str, check: Check) -> list[Event]:
    """A match on a major check teaches a point, pass or fail."""
    sheet, skill = survivor.sheet, survivor.sheet.skill(name)
    if not (skill and check.kind == "major" and check.matched):
        return []
    if name in sheet.used.practised or skill.rating >= sheet.stat(skill.stat):
        return []
    skill.rating += 1
    sheet.used.practised = [*sheet.used.practised, name][-MAX_SKILLS:]
    return [Improved(name=survivor.name, what=name, rating=skill.rating, cost=None, xp=sheet.xp)]


def refresh(play: ArmiesPlay) -> None:
    for survivor in characters.everyone(play):
        survivor.sheet.used = Sitting()


def _pay(
    play: ArmiesPlay, survivor: Survivor, what: str, rating: int, price: int, limit: int = 0
) -> Improved:
    sheet = survivor.sheet
    if sheet.xp < price:
        play.bar(f"That costs {price} XP, and {survivor.name} has {sheet.xp}.")
    if limit:
        if (spent := sheet.used.xp.get(what, 0) + price) > limit:
            play.bar(f"{what} can take {limit} XP a session. Wait for the next.")
        held = {name: xp for name, xp in sheet.used.xp.items() if name in skills.names(sheet)}
        sheet.used.xp = {**held, what: min(spent, MAX_XP)}
    paid = min(price, sheet.xp)
    sheet.xp -= paid
    return Improved(name=survivor.name, what=what, rating=rating, cost=paid, xp=sheet.xp)
