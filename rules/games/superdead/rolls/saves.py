"""Attribute tests: a d10 plus difficulty, at or under the score."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.model import people
from rules.games.superdead.model.book import BOOK, Attribute
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.model.state import Hero, Save, SuperPlay
from rules.games.superdead.rolls import conditions
from rules.games.superdead.rolls.difficulty import (
    Difficulty,
    Source,
    stack,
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
    # Those that would change the outcome, which a GM can count with one press.
    optional: list[Source] = Field(default_factory=list)
    hero_id: str | None = None
    recounted: str | None = None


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
    hero = roller(play, character, attempt.score, "score", "task" if attempt.skill else "save")
    return people.act(play, hero, lambda play: [_attempt(play, hero, attempt, insist=insist)])


def _attempt(play: SuperPlay, hero: Hero | None, attempt: Attempt, *, insist: bool) -> Saved:
    skill = attempt.skill
    attribute = attempt.attribute or (BOOK.skills[skill].attribute if skill else None)
    if attempt.score is not None:
        score = attempt.score
    elif hero and attribute:
        score = hero.sheet.scores[attribute]
    else:
        raise Refusal("Say what to roll against: an attribute, a skill or a score.")
    sources = _hindrances(play, hero, attribute, skill) if hero else []
    difficulty = weigh(play, sources, attempt.difficulty)
    if not insist and not passes(1 + difficulty.modifier, score, play.state.house_rules):
        raise Hopeless(
            f"Even a 1 fails against {score} at {difficulty.modifier:+}. "
            "Try another approach, or roll anyway.",
            hero.id if hero else None,
        )
    saved = Saved(
        name=hero.name if hero else None,
        attribute=attribute,
        skill=skill,
        save=roll_save(play, score, difficulty.modifier),
        difficulty=difficulty,
        reminders=conditions.reminders(play, hero) if hero else [],
    )
    if hero and not (difficulty.named_by_gm or people.is_screened(play, hero)):
        saved.hero_id = hero.id
        saved.optional = [
            each
            for each in conditions.optional(play, hero)
            if _judged(play, saved.save, [*difficulty.sources, each]).passed != saved.save.passed
        ]
    return saved


def recount(
    play: SuperPlay, hero: Hero, attribute: Attribute | None, save: Save, sources: list[Source]
) -> list[Event]:
    """The same die, with the last of these sources newly counted."""
    judged = _judged(play, save, sources)
    return [
        Saved(
            name=hero.name,
            attribute=attribute,
            skill=None,
            save=judged,
            difficulty=Difficulty(modifier=judged.modifier),
            reminders=[],
            recounted=sources[-1].name,
        )
    ]


def _judged(play: SuperPlay, save: Save, sources: Sequence[Source]) -> Save:
    modifier = stack(sources, play.state.house_rules)
    passed = passes(save.die + modifier, save.score, play.state.house_rules)
    return Save(die=save.die, modifier=modifier, score=save.score, passed=passed)


def hero_save(
    play: SuperPlay,
    hero: Hero,
    attribute: Attribute,
    skill: str | None = None,
    sources: Sequence[Source] = (),
    named: str | None = None,
    *,
    unseen: bool = False,
) -> Saved:
    """A save that another rule calls for."""
    difficulty = weigh(
        play, [*sources, *_hindrances(play, hero, attribute, skill, unseen=unseen)], named
    )
    return Saved(
        name=hero.name,
        attribute=attribute,
        skill=skill,
        save=roll_save(
            people.roller(play, hero), hero.sheet.scores[attribute], difficulty.modifier
        ),
        difficulty=difficulty,
        reminders=conditions.reminders(play, hero),
    )


def _hindrances(
    play: SuperPlay,
    hero: Hero,
    attribute: Attribute | None,
    skill: str | None,
    *,
    unseen: bool = False,
) -> list[Source]:
    if skill and skill not in hero.sheet.skills and BOOK.skills[skill].needs_training:
        play.bar(f"{hero.name} can't attempt {skill} untrained. Find someone who has the skill.")
    return conditions.on_a_save(play, hero, attribute, skill, unseen=unseen)
