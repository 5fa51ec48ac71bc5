"""Reading skills as people type them, and working out what one rolls against."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.likeness import fold, guesses, same_name
from rules.core.parsing import choose, known_or_own, matching, read_list, read_name, read_number
from rules.core.refusal import Refusal
from rules.games.armies.model.book import BOOK, MAX_RATING, STATS, Stat
from rules.games.armies.model.percentile import Check, Kind
from rules.games.armies.model.sheet import MAX_SKILLS, Feeling, Sheet, Skill

HIDEOUT = "Hideout"
BASIC_RATING = 15
KNOWN = {**BOOK.basic_skills, **BOOK.usual_skills}

_TYPED = re.compile(r"(?P<name>.*?)\s*(?:\((?P<stat>[^()]*)\))?\s*(?P<rating>[0-9]+) ?%?")


@dataclass(frozen=True)
class Attempt:
    """A skill or a stat by name, and what bears on it."""

    skill: str
    kind: Kind = "significant"
    shift: int = 0
    minimum: int = 0
    stat: Stat | None = None  # for a skill that neither the sheet nor the book has
    feelings: Sequence[Feeling] = field(default_factory=tuple)

    @property
    def modifiers(self) -> dict[str, int]:
        named = {"shift": self.shift, **{each.label: each.points for each in self.feelings}}
        return {cause: points for cause, points in named.items() if points}


def names(sheet: Sheet) -> list[str]:
    own = [skill.name for skill in sheet.skills]
    return [*own, *(stat.title() for stat in STATS), *(n for n in KNOWN if not sheet.skill(n))]


def prepare(sheet: Sheet, attempt: Attempt) -> tuple[str, Check]:
    """The skill's full name, and the check before its dice are thrown."""
    name = read_name(attempt.skill, "skill")
    known = next(iter(same_name(name, names(sheet))), None)
    if not (known or attempt.stat or matching(name, names(sheet)) or guesses(name, names(sheet))):
        raise Refusal(
            f"There is no skill called “{name}” on the sheet. Pick one from the list, or try it "
            "unskilled with /armies check and its stat."
        )
    name = known or (name if attempt.stat else choose(name, names(sheet), "skill"))
    if skill := sheet.skill(name):
        return name, shifted(attempt, skill.rating, sheet.stat(skill.stat))
    if stat := stat_called(name):
        return name, shifted(attempt, sheet.stat(stat), sheet.stat(stat))
    return name, shifted(attempt, None, sheet.stat(attempt.stat or KNOWN[name]))


def shifted(attempt: Attempt, skill: int | None, stat: int) -> Check:
    """A shift moves both numbers, and a relationship only the one that stands for the skill."""
    bonus = sum(each.points for each in attempt.feelings)
    return Check(
        kind=attempt.kind,
        skill=None if skill is None else skill + attempt.shift + bonus,
        stat=stat + attempt.shift + (bonus if skill is None else 0),
        minimum=attempt.minimum,
    )


def stat_called(name: str) -> Stat | None:
    return next((stat for stat in STATS if stat == fold(name)), None)


def basics(sheet: Sheet) -> list[Skill]:
    def rating(name: str, stat: Stat) -> int:
        free = sheet.speed // 2 if name == "Initiative" else BASIC_RATING
        return max(1, min(free, sheet.stat(stat)))

    return [Skill(name=n, stat=s, rating=rating(n, s)) for n, s in BOOK.basic_skills.items()]


def learn(sheet: Sheet, name: str, stat: Stat | None, rating: int) -> None:
    """Set a skill, whether or not the sheet has it. A rating of 0 forgets it."""
    name = read_name(name, "skill's name")
    if stat_called(name) or fold(name) == fold(HIDEOUT):
        raise Refusal(f"A skill can't be called {name}. Pick another name.")
    old = sheet.skill(name)
    name = old.name if old else next((each for each in KNOWN if fold(each) == fold(name)), name)
    stat = stat or (old.stat if old else KNOWN.get(name))
    if stat is None:
        raise Refusal(f"Say which stat {name} hangs from: Body, Speed, Mind or Soul.")
    if rating > sheet.stat(stat):
        raise Refusal(f"{name} can't pass {stat.title()}, which is {sheet.stat(stat)}. Lower it.")
    if old and rating:
        old.stat, old.rating = stat, rating
    elif old:
        sheet.skills.remove(old)
    elif rating:
        if len(sheet.skills) >= MAX_SKILLS:
            raise Refusal(f"A sheet holds {MAX_SKILLS} skills. Set one to 0 to forget it.")
        sheet.skills.append(Skill(name=name, stat=stat, rating=rating))


def learn_all(sheet: Sheet, text: str, stat: Stat | None = None) -> None:
    """From a list such as `Struggle 40, Lockpicking (Speed) 30`."""
    for item in read_list(text.replace("\n", ",")):
        if not (typed := _TYPED.fullmatch(item)):
            raise Refusal(
                f"I can't read “{item}” as a skill. Write it as Struggle 40, or as "
                "Lockpicking (Speed) 30."
            )
        rating = read_number(typed["rating"], "a skill", 0, MAX_RATING)
        named = choose(typed["stat"], STATS, "stat") if typed["stat"] else stat
        known = [*(each.name for each in sheet.skills), *KNOWN]
        name = known_or_own(typed["name"], known, "skill", "a skill of your own")
        learn(sheet, name, named, rating)


def own(sheet: Sheet, name: str) -> Skill:
    return choose(name, sheet.skills, "skill", lambda skill: skill.name)
