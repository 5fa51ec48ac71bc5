"""The one safe place on the map: who lives there, its stash, and the food that they all need."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.campaigns import characters
from rules.core.events import Event, Receipt
from rules.core.likeness import fold
from rules.core.parsing import choose, read_list
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import gear, npcs
from rules.games.superdead.heroes.stress import strain
from rules.games.superdead.model import people
from rules.games.superdead.model.clock import DAY
from rules.games.superdead.model.items import Item
from rules.games.superdead.model.npc import Npc
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.model.world import MAX_STASHED
from rules.games.superdead.rolls import conditions
from rules.games.superdead.world import places

FOOD = "Rations"
PATIENCE = 3  # the days without food after which a resident leaves


class SafeHouseShown(Receipt, kind="superdead.SafeHouseShown", record="none"):
    name: str
    there: bool
    residents: list[str]
    stash: list[Item]
    food: bool
    mouths: int
    rations: int
    hero_id: str | None  # the caller's, if they can put and take
    carried: list[Item]


class SafeHouseSet(Event, kind="superdead.SafeHouseSet", record="headline"):
    name: str
    residents: list[str]
    food: bool


class Stashed(Event, kind="superdead.Stashed"):
    name: str | None  # None when a GM stocks it
    items: list[str]
    taken: bool


class Fed(Event, kind="superdead.Fed"):
    eaten: int
    left: int
    hungry: list[str]
    gone: list[str]


def name(play: SuperPlay) -> str | None:
    world = play.state.world
    place = world.map.places.get(world.safe_house.place or "")
    return place.name if place else None


def is_here(play: SuperPlay) -> bool:
    return bool(name(play)) and play.state.world.map.here == play.state.world.safe_house.place


def residents(play: SuperPlay) -> list[Npc]:
    return [npc for npc in play.state.npcs.values() if npc.resident and not npc.sheet.end]


def rations(play: SuperPlay) -> int:
    """All that the table knows of: in the stash, and on the heroes."""
    held = (item for hero in characters.on_stage(play) for item in hero.sheet.gear)
    return sum(map(_is_food, [*play.state.world.safe_house.stash, *held]))


def show(play: SuperPlay) -> SafeHouseShown:
    house, hero = play.state.world.safe_house, people.current(play)
    hero = None if hero is None or _obstacle(play, hero) else hero
    return SafeHouseShown(
        player_id=play.member_id,
        name=_existing(play),
        there=is_here(play),
        residents=[npc.name for npc in residents(play)],
        stash=house.stash,
        food=house.food,
        mouths=_mouths(play),
        rations=rations(play),
        hero_id=hero.id if hero else None,
        carried=hero.sheet.gear if hero else [],
    )


def arrange(
    play: SuperPlay, place: str | None, living: str | None, stock: str | None, *, food: bool | None
) -> list[Event]:
    """A GM's word on it. Only what is given changes, and the stash follows it to a new place."""
    world, house = play.state.world, play.state.world.safe_house
    if place:
        house.place = places.find(world.map, place)
        world.map.places[house.place].known = True
    title = _existing(play)
    if living is not None:
        named = [
            choose(each, npcs.ROSTER.names(play), "NPC of yours") for each in read_list(living)
        ]
        for npc in play.state.npcs.values():
            npc.resident, npc.met = npc.name in named, npc.met or npc.name in named
            npc.side = "bystander" if npc.resident and npc.side == "foe" else npc.side
    if food is not None:
        house.food, house.fed_day = (
            food,
            max(house.fed_day if house.food else 0, play.state.time // DAY),
        )
    events: list[Event] = []
    if place or living is not None or food is not None:
        events.append(
            SafeHouseSet(name=title, residents=[e.name for e in residents(play)], food=house.food)
        )
    if stock:
        meant = (each for typed in read_list(stock) for each in gear.all_meant(play, typed))
        events.append(_put(play, None, [gear.named(play, each) for each in meant]))
    return [*events, show(play)]


def put(play: SuperPlay, hero: Hero, names: Sequence[str], count: int = 1) -> list[Event]:
    _check(play, hero)
    return [_put(play, hero.name, [i for each in names for i in gear.part_with(hero, each, count)])]


def take(play: SuperPlay, hero: Hero, names: Sequence[str], count: int = 1) -> list[Event]:
    _check(play, hero)
    house, taken = play.state.world.safe_house, []
    for typed in names:
        item = choose(
            typed, list(dict.fromkeys(each.name for each in house.stash)), "item in the stash"
        )
        places_ = [at for at, each in enumerate(house.stash) if each.name == item]
        if count > len(places_):
            raise Refusal(f"The stash has only {len(places_)} of those. Give a smaller count.")
        taken += [house.stash.pop(at) for at in reversed(places_[-count:])]
    gear.stow(hero.sheet, taken)
    return [Stashed(name=hero.name, items=[each.name for each in taken], taken=True)]


def first_hunger(play: SuperPlay) -> int | None:
    """The midnight at which the food won't go round."""
    house, mouths = play.state.world.safe_house, _mouths(play)
    if not (house.food and name(play) and mouths):
        return None
    return (max(house.fed_day, play.state.time // DAY) + rations(play) // mouths + 1) * DAY


def _mouths(play: SuperPlay) -> int:
    return len(residents(play)) + len(characters.on_stage(play))


def feed(play: SuperPlay) -> list[Event]:
    """At each midnight, one Rations a head, from the stash first. Heroes eat before residents."""
    house, today = play.state.world.safe_house, play.state.time // DAY
    if not (house.food and name(play) and today > house.fed_day):
        return []
    days, house.fed_day = today - house.fed_day, today
    heroes, eaten, gone = characters.on_stage(play), 0, []
    starved: Counter[str] = Counter()
    stash, living = _meals_from(house.stash), residents(play)
    sheets = [*(hero.sheet for hero in heroes), *(npc.sheet for npc in living)]
    packs = {id(sheet): _meals_from(sheet.gear) for sheet in sheets}
    for _ in range(days):
        for hero in heroes:
            ate = next(stash, False) or next(packs[id(hero.sheet)], False)
            eaten, starved[hero.name] = eaten + ate, starved[hero.name] + (not ate)
        for npc in (each for each in living if each.resident):
            ate = next(stash, False) or next(packs[id(npc.sheet)], False)
            eaten, starved[npc.name] = eaten + ate, starved[npc.name] + (not ate)
            npc.hungry_days = 0 if ate else npc.hungry_days + 1
            if npc.hungry_days >= PATIENCE:
                npc.resident, npc.hungry_days = False, 0
                gone.append(npc.name)
    events: list[Event] = [Fed(eaten=eaten, left=rations(play), hungry=list(+starved), gone=gone)]
    for hero in (each for each in heroes if starved[each.name]):
        events += strain(play, hero, starved[hero.name])
    return events


def _meals_from(items: list[Item]) -> Iterator[bool]:
    """Each step eats one. Once there is none, it is not looked through again."""
    while (meal := next((at for at, item in enumerate(items) if _is_food(item)), None)) is not None:
        del items[meal]
        yield True


def _is_food(item: Item) -> bool:
    return _names_food(item.name)


@lru_cache(maxsize=1024)  # a day's meals look through everyone's gear
def _names_food(name: str) -> bool:
    return fold(name) == fold(FOOD)


def _put(play: SuperPlay, who: str | None, items: list[Item]) -> Stashed:
    house = play.state.world.safe_house
    if len(house.stash) + len(items) > MAX_STASHED:
        raise Refusal(f"The stash holds {MAX_STASHED} items. Take some out first.")
    house.stash = [*house.stash, *items]
    return Stashed(name=who, items=[each.name for each in items], taken=False)


def _existing(play: SuperPlay) -> str:
    if (title := name(play)) is None:
        raise Refusal(
            "There is no safe house. " + play.ask_a_gm("A GM picks one with /map safehouse place:.")
        )
    return title


def _check(play: SuperPlay, hero: Hero) -> None:
    _existing(play)
    if reason := _obstacle(play, hero):
        play.bar(reason)


def _obstacle(play: SuperPlay, hero: Hero) -> str | None:
    if not is_here(play):
        return f"The party isn't at {name(play)}. See /map travel."
    if play.state.fight_with(hero.id):
        return f"{hero.name} is in a fight. The stash can wait until it is over."
    return conditions.obstacle(play, hero, "task")
