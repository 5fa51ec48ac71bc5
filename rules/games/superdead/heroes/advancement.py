"""Experience, and the nine improvements."""

from collections.abc import Sequence

from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, read_name, read_note
from rules.core.refusal import Refusal
from rules.games.superdead.heroes.bonds import add_bond
from rules.games.superdead.heroes.editing import read_power_name
from rules.games.superdead.heroes.powers import find_power
from rules.games.superdead.heroes.stress import shed_stress
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.sheet import (
    MAX_LISTED,
    MAX_POWERS,
    MAX_RANK,
    MAX_XP,
    Bond,
    Power,
    Sheet,
)
from rules.games.superdead.model.state import Hero, SuperPlay

IMPROVEMENTS = {
    "power": "A new power at +2",
    "powers": "Two new powers at +1",
    "rank": "Improve a power by 1",
    "skill": "Learn a skill",
    "trait": "Gain a trait",
    "stunt": "Learn a stunt",
    "flaw": "Overcome a flaw",
    "calm": "Clear all stress",
    "bond": "Form a new bond",
}
BARRED_LEVELS = 2


class Earned(Event, kind="superdead.Earned"):
    hero_id: str
    name: str
    xp: int
    level: int
    earned_level: int


class Improved(Event, kind="superdead.Improved", record="headline"):
    hero_id: str
    name: str
    level: int
    improvement: str
    details: list[str]
    powers: list[Power]
    more_to_take: bool


def grant(_play: SuperPlay, hero: Hero, amount: int) -> Earned:
    sheet = hero.sheet
    sheet.xp = min(sheet.xp + amount, MAX_XP)
    return Earned(
        hero_id=hero.id,
        name=hero.name,
        xp=sheet.xp,
        level=sheet.level,
        earned_level=sheet.earned_level,
    )


def check_level_earned(hero: Hero) -> None:
    sheet = hero.sheet
    if sheet.level == len(BOOK.levels):
        raise Refusal(f"{hero.name} is at level {sheet.level}, and there is none higher.")
    if sheet.earned_level <= sheet.level:
        raise Refusal(
            f"{hero.name} has {sheet.xp} XP, and level {sheet.level + 1} takes "
            f"{BOOK.levels[sheet.level]}. A GM awards it with /gm xp."
        )


def choices(sheet: Sheet, improvement: str) -> list[str] | None:
    """What the improvement can be applied to, if it is picked from a list."""
    return {
        "rank": [power.name for power in sheet.powers if power.base_rank < MAX_RANK],
        "skill": [skill for skill in BOOK.skills if skill not in sheet.skills],
        "stunt": sheet.stunts_tried if len(sheet.stunts) < MAX_LISTED else [],
        "flaw": sheet.flaws,
    }.get(improvement)


def obstacle(sheet: Sheet, improvement: str) -> str | None:
    """Why there is nothing to take, which no GM's ruling can change."""
    if choices(sheet, improvement) == []:
        return "no stunt was tried this level" if improvement == "stunt" else "none is left"
    needs_room = {
        "power": len(sheet.powers) + 1 > MAX_POWERS,
        "powers": len(sheet.powers) + 2 > MAX_POWERS,
        "trait": len(sheet.traits) >= MAX_LISTED,
    }
    return "the sheet is full" if needs_room.get(improvement) else None


def barred_until(sheet: Sheet, improvement: str) -> int | None:
    """The first level at which it may be taken again, if that is still to come."""
    taken = [level for level, pick in enumerate(sheet.improvements, 2) if pick == improvement]
    free = taken[-1] + BARRED_LEVELS + 1 if taken else 0
    return free if free > sheet.level + 1 else None


def check_improvement(play: SuperPlay, hero: Hero, improvement: str, level: int) -> None:
    """`level` is the one that the menu was opened for, so a stale menu takes no second level."""
    check_level_earned(hero)
    if level != hero.sheet.level + 1:
        raise Refusal(f"Level {level} has been taken. Run /levelup again for the next.")
    if reason := obstacle(hero.sheet, improvement):
        raise Refusal(f"That can't be taken: {reason}. Pick another improvement.")
    if not play.by_gm:
        _check_bar(play, hero, improvement)


def improve(
    play: SuperPlay, hero: Hero, improvement: str, level: int, answers: Sequence[str] = ()
) -> list[Event]:
    check_improvement(play, hero, improvement, level)
    _check_bar(play, hero, improvement)
    sheet = hero.sheet
    if options := choices(sheet, improvement):
        answers = [choose(answers[0], options, "choice")]
    before = [power.model_copy(deep=True) for power in sheet.powers]
    details = _apply(play, hero, improvement, answers)
    sheet.improvements, sheet.stunts_tried = [*sheet.improvements, improvement], []
    return [
        Improved(
            hero_id=hero.id,
            name=hero.name,
            level=sheet.level,
            improvement=improvement,
            details=details,
            powers=[power for power in sheet.powers if power not in before],
            more_to_take=sheet.earned_level > sheet.level,
        )
    ]


def _check_bar(play: SuperPlay, hero: Hero, improvement: str) -> None:
    if until := barred_until(hero.sheet, improvement):
        play.bar(f"{hero.name} took that recently. It is open again at level {until}.")


def _apply(play: SuperPlay, hero: Hero, improvement: str, answers: Sequence[str]) -> list[str]:
    """Returns what to say of it, beyond the powers that changed."""
    sheet = hero.sheet
    match improvement:
        case "power" | "powers":
            for answer in answers:
                _add_power(sheet, read_power_name(answer, sheet.powers), 2 // len(answers))
            return []
        case "rank":
            find_power(hero, answers[0]).base_rank += 1
            return []
        case "skill":
            sheet.skills = [*sheet.skills, answers[0]]
        case "trait":
            sheet.traits = [*sheet.traits, read_name(answers[0], "trait")]
        case "stunt":
            sheet.stunts = [*sheet.stunts, answers[0]]
        case "flaw":
            sheet.flaws = [flaw for flaw in sheet.flaws if flaw != answers[0]]
        case "calm":
            shed_stress(sheet, sheet.stress, play.state.house_rules)
            sheet.cracked = False
        case "bond":
            add_bond(sheet, Bond(name=read_name(answers[0]), story=read_note(answers[1])))
    return [read_note(answer) for answer in answers]


def _add_power(sheet: Sheet, name: str, rank: int) -> None:
    if fold(name) in (fold(power.name) for power in sheet.powers):
        raise Refusal(f"{name} is on the sheet already. Name a new power, or improve that one.")
    sheet.powers = [*sheet.powers, Power.new(name, rank)]
