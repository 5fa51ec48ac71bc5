"""One save for the whole party, on one card."""

from typing import cast

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.model.book import ATTRIBUTES, BOOK, Attribute
from rules.games.superdead.model.state import GroupSave, Hero, Save, SuperPlay
from rules.games.superdead.rolls.difficulty import DIFFICULTIES, from_cracking, from_wounds
from rules.games.superdead.rolls.saves import hero_save, roll_save

TESTS = [*ATTRIBUTES, *BOOK.skills]
MAX_OPEN = 10


class Asked(Event, kind="superdead.Asked"):
    group: GroupSave
    results: dict[str, Save | None]  # by name
    hindrances: dict[str, list[str]]  # likewise


def ask(play: SuperPlay, test: str, difficulty: str | None) -> list[Event]:
    skill = BOOK.skills.get(test)
    heroes = [
        hero
        for hero in characters.on_stage(play)
        if not hero.sheet.incapacitated
        and (not (skill and skill.needs_training) or test in hero.sheet.skills)
    ]
    if not heroes:
        raise Refusal(f"No hero on stage can roll {test}. See /character list.")
    group = GroupSave(
        id=play.new_id(),
        attribute=skill.attribute if skill else cast("Attribute", test),
        skill=test if skill else None,
        difficulty=difficulty,
        results=dict.fromkeys(hero.id for hero in heroes),
    )
    still_open = list(play.state.group_saves.items())[-(MAX_OPEN - 1) :]
    play.state.group_saves = {**dict(still_open), group.id: group}
    return [asked(play, group, quiet=False)]


def asked(play: SuperPlay, group: GroupSave, *, quiet: bool = True) -> Asked:
    heroes = [characters.by_id(play, key) for key in group.results]
    hindrances = {
        hero.name: [] if group.difficulty else _hindrances(hero, group) for hero in heroes
    }
    return Asked(
        subject=f"state/group_saves/{group.id}",
        quiet=quiet,
        group=group,
        results={hero.name: group.results[hero.id] for hero in heroes},
        hindrances=hindrances,
    )


def status(play: SuperPlay, group_id: str) -> list[Event]:
    group = play.state.group_saves.get(group_id)
    return [asked(play, group)] if group else []


def roll(play: SuperPlay, group_id: str, *, for_everyone: bool) -> list[Event]:
    """One press rolls for all of the caller's heroes, or for a GM, for all who are left."""
    group = play.state.group_saves.get(group_id)
    if group is None:
        raise Refusal("That roll is closed. Use /save to roll by yourself.")
    waiting = [characters.by_id(play, key) for key, save in group.results.items() if save is None]
    heroes = [hero for hero in waiting if for_everyone or characters.is_theirs(play, hero)]
    if waiting and not heroes:  # none wait once the last has been erased, and it closes
        raise Refusal("You have no hero left to roll on this card.")
    for hero in heroes:
        characters.claim(play, hero)
        if group.difficulty:  # the GM's word, so it replaces every other modifier
            score = hero.sheet.scores[group.attribute]
            group.results[hero.id] = roll_save(play, score, DIFFICULTIES[group.difficulty])
        else:
            saved = hero_save(play, hero, group.attribute, group.skill)
            group.results[hero.id] = saved.save
    return [_update(play, group)]


def excuse_the_gone(play: SuperPlay) -> list[Event]:
    groups = list(play.state.group_saves.values())
    return [
        _update(play, each) for each in groups if characters.excuse_the_gone(play, each.results)
    ]


def _update(play: SuperPlay, group: GroupSave) -> Asked:
    if all(group.results.values()):
        del play.state.group_saves[group.id]
    return asked(play, group)


def _hindrances(hero: Hero, group: GroupSave) -> list[str]:
    untrained = ["untrained"] if group.skill and group.skill not in hero.sheet.skills else []
    return [*untrained, *(s.name for s in [*from_wounds(hero.sheet), *from_cracking(hero.sheet)])]
