"""Making a survivor. The builder stores nothing: its buttons carry the picks so far."""

import re
from collections.abc import Sequence

from rules.campaigns import characters
from rules.core.events import Event, Receipt
from rules.core.parsing import choose, read_name
from rules.core.refusal import Refusal
from rules.games.squad.model.book import ABILITIES, BOOK, KINDS, Ability, Kind
from rules.games.squad.model.ladder import read_die
from rules.games.squad.model.sheet import Sheet, Stuff
from rules.games.squad.model.state import SquadPlay

ABILITY_DICE = (10, 8, 6, 4)
STUFF_DICE = (10, 6)


class Drafted(Receipt, kind="squad.Drafted"):
    abilities: list[Ability]  # from the largest die down
    kinds: list[Kind]


class Made(Receipt, kind="squad.Made"):
    name: str


def begin(play: SquadPlay) -> list[Event]:
    characters.check_room(play)
    return [draft(play, [])]


def draft(play: SquadPlay, picks: Sequence[str]) -> Drafted:
    abilities = [ability for pick in picks for ability in ABILITIES if ability == pick]
    if len(abilities) == len(ABILITIES) - 1:
        abilities += [ability for ability in ABILITIES if ability not in abilities]
    kinds = [kind for pick in picks for kind in KINDS if kind == pick]
    return Drafted(player_id=play.member_id, abilities=abilities, kinds=kinds)


def finish(play: SquadPlay, picks: Sequence[str], name: str, items: Sequence[str]) -> list[Event]:
    drafted = draft(play, picks)
    survivor = characters.add(play, name, _sheet(drafted.abilities, drafted.kinds, items))
    return [
        characters.introduce(play, survivor),
        Made(player_id=play.member_id, name=survivor.name),
    ]


def type_in(play: SquadPlay, answers: Sequence[str]) -> list[Event]:
    """From paper. The dice may have been raised since creation, so any on the ladder will do."""
    name, typed, *items = answers
    dice = [read_die(each, "an ability") for each in re.findall(r"[^\s,;]+", typed)]
    if len(dice) != len(ABILITIES):
        raise Refusal("Give four dice: Survival, Health, Intellect and Persona, as d10 d8 d6 d4.")
    stuff = [_typed_stuff(text, die) for text, die in zip(items, STUFF_DICE, strict=True)]
    sheet = Sheet.model_validate({**dict(zip(ABILITIES, dice, strict=True)), "stuff": stuff})
    return [characters.introduce(play, characters.add(play, name, sheet), "Typed in")]


def random_sheet(play: SquadPlay) -> Sheet:
    """Always a weapon, and either armour or medicine."""
    left = list(ABILITIES)
    abilities = [left.pop(play.dice.roll(size) - 1) for size in range(len(left), 1, -1)]
    others: list[Kind] = ["armour", "medicine"]
    kinds: list[Kind] = ["weapon", play.dice.pick(others)]
    return _sheet([*abilities, *left], kinds, [play.dice.pick(BOOK.stuff[kind]) for kind in kinds])


def _sheet(abilities: Sequence[Ability], kinds: Sequence[Kind], items: Sequence[str]) -> Sheet:
    stuff = [
        Stuff(name=read_name(name, "item's name"), kind=kind, die=die)
        for name, kind, die in zip(items, kinds, STUFF_DICE, strict=True)
    ]
    return Sheet.model_validate({**dict(zip(abilities, ABILITY_DICE, strict=True)), "stuff": stuff})


def _typed_stuff(text: str, die: int) -> Stuff:
    name, comma, kind = text.rpartition(",")
    if not comma:
        raise Refusal(f"Say what kind of Stuff “{text}” is after a comma: {', '.join(KINDS)}.")
    return Stuff(
        name=read_name(name, "item's name"), kind=choose(kind, KINDS, "kind of Stuff"), die=die
    )
