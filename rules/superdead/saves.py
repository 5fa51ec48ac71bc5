"""Attribute tests: a d10 plus difficulty, at or under the score."""

from dataclasses import dataclass

from rules.events import Event
from rules.model import Model
from rules.refusal import Refusal
from rules.superdead.book import BOOK, Attribute
from rules.superdead.difficulty import Difficulty, Source, from_cracking, from_wounds, weigh
from rules.superdead.house_rules import HouseRules
from rules.superdead.rollers import roller
from rules.superdead.state import Hero, SuperPlay


class Save(Model):
    die: int
    modifier: int
    score: int
    passed: bool


class Saved(Event):
    name: str | None
    attribute: Attribute | None
    skill: str | None
    save: Save
    difficulty: Difficulty
    burdened: bool


class Hopeless(Refusal):
    """No die could pass. The caller may still insist."""

    def __init__(self, message: str, hero_id: str | None) -> None:
        super().__init__(message)
        self.hero_id = hero_id


@dataclass(frozen=True)
class Attempt:
    attribute: Attribute | None = None
    skill: str | None = None
    difficulty: str | None = None
    score: int | None = None


def passes(roll: int, score: int, house_rules: HouseRules) -> bool:
    return roll < score or (roll == score and house_rules.ties == "pass")


def roll_save(play: SuperPlay, score: int, modifier: int = 0) -> Save:
    die = play.dice.roll(10)
    passed = passes(die + modifier, score, play.state.house_rules)
    return Save(die=die, modifier=modifier, score=score, passed=passed)


def save(
    play: SuperPlay, attempt: Attempt, character: str | None = None, *, insist: bool = False
) -> list[Event]:
    hero = roller(play, character, attempt.score, "score")
    attribute = attempt.attribute or (
        BOOK.skills[attempt.skill].attribute if attempt.skill else None
    )
    if attempt.score is not None:
        score = attempt.score
    elif hero and attribute:
        score = hero.sheet.scores[attribute]
    else:
        raise Refusal("Say what to roll against: an attribute, a skill or a score.")
    difficulty = weigh(play, _hindrances(play, hero, attempt.skill), attempt.difficulty)
    if not insist and not passes(1 + difficulty.modifier, score, play.state.house_rules):
        raise Hopeless(
            f"Even a 1 fails against {score} at {difficulty.modifier:+}. "
            "Try another approach, or roll anyway.",
            hero.id if hero else None,
        )
    return [
        Saved(
            name=hero.name if hero else None,
            attribute=attribute,
            skill=attempt.skill,
            save=roll_save(play, score, difficulty.modifier),
            difficulty=difficulty,
            burdened=bool(hero and hero.sheet.burdened and not hero.sheet.cracked),
        )
    ]


def _hindrances(play: SuperPlay, hero: Hero | None, skill: str | None) -> list[Source]:
    if hero is None:
        return []
    sources = [*from_wounds(hero.sheet), *from_cracking(hero.sheet)]
    if skill is None or skill in hero.sheet.skills:
        return sources
    if not BOOK.skills[skill].needs_training:
        return [Source(name="untrained", modifier=1), *sources]
    if not play.by_gm:
        raise Refusal(
            f"{hero.name} can't attempt {skill} untrained. A GM can allow it by rolling for them."
        )
    return [Source(name="untrained, allowed by the GM", modifier=0), *sources]
