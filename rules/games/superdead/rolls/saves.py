"""Attribute tests: a d10 plus difficulty, at or under the score."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.model.book import BOOK, Attribute
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.model.state import Hero, Save, SuperPlay
from rules.games.superdead.rolls.difficulty import (
    Difficulty,
    Source,
    from_cracking,
    from_wounds,
    weigh,
)
from rules.games.superdead.rolls.rollers import roller


class Saved(Event, kind="superdead.Saved"):
    name: str | None
    attribute: Attribute | None
    skill: str | None
    save: Save
    difficulty: Difficulty
    reminders: list[str]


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
    difficulty = weigh(
        play, hindrances(play, hero, attempt.skill) if hero else [], attempt.difficulty
    )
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
            reminders=hero.sheet.reminders if hero else [],
        )
    ]


def hero_save(
    play: SuperPlay,
    hero: Hero,
    attribute: Attribute,
    skill: str | None = None,
    sources: Sequence[Source] = (),
    named: str | None = None,
) -> Saved:
    """A save that another rule calls for."""
    difficulty = weigh(play, [*sources, *hindrances(play, hero, skill)], named)
    return Saved(
        name=hero.name,
        attribute=attribute,
        skill=skill,
        save=roll_save(play, hero.sheet.scores[attribute], difficulty.modifier),
        difficulty=difficulty,
        reminders=hero.sheet.reminders,
    )


def hindrances(play: SuperPlay, hero: Hero, skill: str | None) -> list[Source]:
    sources = [*from_wounds(hero.sheet), *from_cracking(hero.sheet)]
    if skill is None or skill in hero.sheet.skills:
        return sources
    if BOOK.skills[skill].needs_training:
        play.bar(f"{hero.name} can't attempt {skill} untrained. Find someone who has the skill.")
        return sources
    return [Source(name="untrained", modifier=1), *sources]
