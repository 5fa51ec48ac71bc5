"""One save for the whole party, on one card."""

from typing import cast

from rules.campaigns import whereabouts
from rules.core.events import Event
from rules.games.superdead.model import people
from rules.games.superdead.model.book import ATTRIBUTES, BOOK, Attribute
from rules.games.superdead.model.state import GroupSave, Hero, Save, SuperPlay
from rules.games.superdead.rolls import conditions
from rules.games.superdead.rolls.difficulty import GmsWord
from rules.games.superdead.rolls.saves import hero_save
from rules.kit.group_rolls import OpenRolls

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
        for hero in [*whereabouts.gather(play), *people.stand_ins(play)]
        if not conditions.obstacle(play, hero, "task" if skill else "save")
        and (not (skill and skill.needs_training) or test in hero.sheet.skills)
    ]
    if not heroes:
        raise whereabouts.nobody(f"roll {test}")
    group = GroupSave(
        id=play.new_id(),
        attribute=skill.attribute if skill else cast("Attribute", test),
        skill=test if skill else None,
        difficulty=difficulty,
        results=dict.fromkeys(hero.id for hero in heroes),
    )
    ROLLS.open(play, group)
    return [ROLLS.card(play, group, quiet=False)]


def _asked(play: SuperPlay, group: GroupSave) -> Asked:
    known = {*play.campaign.characters, *people.npcs(play)}
    heroes = [people.by_id(play, key) for key in group.results if key in known]
    hindrances = {
        hero.name: [] if group.difficulty else _hindrances(play, hero, group) for hero in heroes
    }
    return Asked(
        group=group,
        results={hero.name: group.results[hero.id] for hero in heroes},
        hindrances=hindrances,
    )


def roll(play: SuperPlay, group_id: str, *, for_everyone: bool) -> list[Event]:
    group = ROLLS.by_id(play, group_id)
    named = GmsWord(group.difficulty) if group.difficulty else None
    for hero in ROLLS.rollers(play, group, everyone=for_everyone):
        if not for_everyone:
            conditions.check(play, hero, "task" if group.skill else "save")
        saved = hero_save(play, hero, group.attribute, group.skill, named=named)
        group.results[hero.id] = saved.save
    return [ROLLS.update(play, group)]


def _hindrances(play: SuperPlay, hero: Hero, group: GroupSave) -> list[str]:
    return [each.name for each in conditions.on_a_save(play, hero, group.attribute, group.skill)]


ROLLS = OpenRolls[GroupSave](
    field="group_saves",
    limit=MAX_OPEN,
    noun="hero",
    alone="/save to roll",
    results=lambda group: group.results,
    event=_asked,
    person=people.by_id,
    others=people.npcs,
)
