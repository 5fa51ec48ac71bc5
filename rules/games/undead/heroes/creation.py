"""Making one of the Awakened. The builder stores nothing: its menus carry the picks so far."""

from collections.abc import Sequence

from rules.campaigns import characters
from rules.core.events import Event, Receipt
from rules.core.likeness import fold
from rules.core.parsing import choose, read_list, read_name
from rules.core.refusal import Refusal
from rules.games.undead.heroes import advancement
from rules.games.undead.heroes.editing import write_defenses, write_gear, write_supplies
from rules.games.undead.model.book import ACTIONS, BOOK, CALLINGS, Action, Calling, abilities_of
from rules.games.undead.model.sheet import LEARNABLE, Pack, Sheet
from rules.games.undead.model.state import UndeadPlay

SPREAD = (3, 2, 2, 1, 1)


class Drafted(Receipt, kind="undead.Drafted", record="none"):
    picks: list[str]  # a calling, a type, an ability, and for a Hivemind first its source
    options: list[str]  # none once the draft is whole


class Made(Receipt, kind="undead.Made", record="none"):
    name: str


def begin(play: UndeadPlay) -> list[Event]:
    characters.check_room(play)
    return [draft(play, [])]


def draft(play: UndeadPlay, picks: Sequence[str]) -> Drafted:
    options: Sequence[str]
    match picks:
        case []:
            options = CALLINGS
        case [_]:
            options = list(BOOK.types)
        case ["Hivemind", _]:
            options = CALLINGS[:-1]
        case [source, _] | ["Hivemind", _, source]:
            options = abilities_of(source)
        case _:
            options = []
    return Drafted(player_id=play.member_id, picks=list(picks), options=list(options))


def finish(play: UndeadPlay, picks: Sequence[str], answers: Sequence[str]) -> list[Event]:
    name, kind, actions, gear, defense = answers
    sheet = _sheet(choose(picks[0], CALLINGS, "calling"), kind, picks[-1], actions)
    write_gear(sheet, gear)
    write_defenses(sheet, defense)
    who = characters.add(play, name, sheet)
    return [characters.introduce(play, who), Made(player_id=play.member_id, name=who.name)]


def type_in(play: UndeadPlay, answers: Sequence[str]) -> list[Event]:
    name, nature, actions, gear, supplies = answers
    if len(parts := read_list(nature)) != 3:
        raise Refusal("Give a calling, a type and an ability, as in Lich, skeletal, Dark Warding.")
    sheet = _sheet(choose(parts[0], CALLINGS, "calling"), parts[1], parts[2], actions)
    write_gear(sheet, gear)
    write_supplies(sheet, supplies)
    return [characters.introduce(play, characters.add(play, name, sheet), "Typed in")]


def random_sheet(play: UndeadPlay) -> Sheet:
    """Never a Hivemind, which is for a player who wants one."""
    calling = play.dice.pick(CALLINGS[:-1])
    kind, ability = play.dice.pick(list(BOOK.types)), play.dice.pick(abilities_of(calling))
    return _sheet(calling, kind, ability, ",".join(BOOK.callings[calling].spread))


def read_actions(text: str) -> list[Action]:
    return list(dict.fromkeys(choose(each, ACTIONS, "action") for each in read_list(text)))


def _sheet(calling: Calling, kind: str, ability: str, ranked: str) -> Sheet:
    outline, actions = BOOK.callings[calling], read_actions(ranked)
    sheet = Sheet(
        calling=calling,
        type=read_name(kind, "type"),
        anti_type=BOOK.types.get(fold(kind), ""),
        gear=outline.gear,
        defenses=[outline.defense] if outline.defense else [],
    )
    ratings = (2, 1, 1) if sheet.hive else SPREAD
    if len(actions) != len(ratings):
        dots = ", ".join(map(str, ratings))
        raise Refusal(f"Name {len(ratings)} different actions, with commas. They get {dots} dots.")
    if sheet.hive:
        sheet.packs = [Pack(name="First host", dots=dict(zip(actions, ratings, strict=True)))]
    else:
        sheet.dots = dict(zip(actions, ratings, strict=True))
    advancement.learn(sheet, choose(ability, LEARNABLE, "ability"))
    return sheet
