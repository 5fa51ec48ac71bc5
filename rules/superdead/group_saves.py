"""One save for the whole party, on one card."""

from typing import cast

from rules import characters
from rules.events import Event
from rules.refusal import Refusal
from rules.superdead.book import ATTRIBUTES, BOOK, Attribute
from rules.superdead.difficulty import from_name
from rules.superdead.saves import hero_save
from rules.superdead.state import GroupSave, Save, SuperPlay

TESTS = [*ATTRIBUTES, *BOOK.skills]
MAX_OPEN = 10


class Asked(Event):
    group: GroupSave
    results: dict[str, Save | None]  # by name


def ask(play: SuperPlay, test: str, difficulty: str | None) -> list[Event]:
    skill = BOOK.skills.get(test)
    heroes = [
        hero
        for hero in characters.on_stage(play)
        if not (skill and skill.needs_training) or test in hero.sheet.skills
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
    results = {characters.by_id(play, key).name: save for key, save in group.results.items()}
    return Asked(subject=f"state/group_saves/{group.id}", quiet=quiet, group=group, results=results)


def roll(play: SuperPlay, group_id: str, *, for_everyone: bool) -> list[Event]:
    """One press rolls for all of the caller's heroes, or for a GM, for all who are left."""
    group = play.state.group_saves.get(group_id)
    if group is None:
        raise Refusal("That roll is closed. Use /save to roll by yourself.")
    waiting = [characters.by_id(play, key) for key, save in group.results.items() if save is None]
    heroes = [hero for hero in waiting if for_everyone or characters.is_theirs(play, hero)]
    if not heroes:
        raise Refusal("You have no hero left to roll on this card.")
    for hero in heroes:
        characters.claim(play, hero)
        sources = from_name(group.difficulty)
        group.results[hero.id] = hero_save(play, hero, group.attribute, group.skill, sources).save
    if all(group.results.values()):
        del play.state.group_saves[group.id]
    return [asked(play, group)]
