"""Making up an NPC or an organization, and starting off in a micro setting."""

from itertools import count

from rules.core.events import Event, Secret
from rules.core.likeness import key_in, key_of
from rules.core.parsing import choose, read_name
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import npcs
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import places, tables
from rules.tables import collection
from rules.tables.rolling import fill_in, throw


class OrganizationMade(Secret, kind="superdead.OrganizationMade"):
    organization: tables.Organization
    die: int | None
    detail: str
    leader: str
    flaw: str
    need: str


class SettingOpened(Event, kind="superdead.SettingOpened", record="headline"):
    name: str
    opening: str
    start: str


class Briefed(Secret, kind="superdead.Briefed"):
    setting: tables.Setting


def npc(play: SuperPlay, like: str | None, name: str | None) -> list[Event]:
    dice, blocks = play.secret_dice, list(npcs.STAT_BLOCKS)
    if name and key_in(play.state.npcs, name) in play.state.npcs:
        raise Refusal(f"You have an NPC called “{name}”. Give another name, or use /gm npc.")
    block = choose(like, blocks, "stat block") if like else dice.pick(npcs.KINDS_OF_PEOPLE)
    name = read_name(name) if name else _unused(play, _full_name(play))
    npcs.ROSTER.save(play, name, block)
    play.state.npcs[key_of(name)].notes = (
        f"{block}. Background: {dice.pick(BOOK.backgrounds)}. Flaw: {dice.pick(BOOK.flaws)}. "
        f"Needs {_pick(play, 'Needs')}."
    )
    return [npcs.ROSTER.show(play, name)]


def organization(play: SuperPlay, kind: str | None) -> list[Event]:
    dice, die = play.secret_dice, None
    if kind:
        found = choose(kind, tables.ORGANIZATIONS, "organization", lambda each: each.name)
    else:
        die = throw(dice, tables.ORGANIZATION_TABLE)
        found = next(o for o in tables.ORGANIZATIONS if o.span and o.span[0] <= die <= o.span[1])
    made = OrganizationMade(
        organization=found,
        die=die,
        detail=fill_in(dice, found.detail, collection.every_table(play)),
        leader=_full_name(play),
        flaw=dice.pick(BOOK.flaws),
        need=_pick(play, "Needs"),
    )
    return [made]


def open_setting(play: SuperPlay, name: str) -> list[Event]:
    setting, world = (
        tables.SETTINGS[choose(name, list(tables.SETTINGS), "setting")],
        play.state.world,
    )
    if world.map.places:
        raise Refusal(
            "A setting brings its own map, and this campaign has one. Clear it with /map remove, "
            "or start another campaign."
        )
    world.setting = setting.name
    for title, place in setting.places.items():
        places.add(play, title, place.neighborhood, place.note, known=place.known)
    for start, end, miles in setting.routes:
        places.link(play, start, end, miles)
    start = next(iter(setting.places))
    places.arrive(world.map, key_of(start))
    title = f"{setting.name}, {setting.state}"
    return [
        SettingOpened(name=title, opening=setting.opening, start=start),
        Briefed(setting=setting),
    ]


def briefing(play: SuperPlay) -> Briefed:
    if play.state.world.setting not in tables.SETTINGS:
        raise Refusal(f"This campaign has no setting. Name one of: {', '.join(tables.SETTINGS)}.")
    return Briefed(setting=tables.SETTINGS[play.state.world.setting])


def _pick(play: SuperPlay, table: str) -> str:
    return play.secret_dice.pick(tables.WRITTEN[table].rows).text


def _full_name(play: SuperPlay) -> str:
    return f"{_pick(play, 'First names')} {_pick(play, 'Last names')}"


def _unused(play: SuperPlay, name: str) -> str:
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if key_of(each) not in play.state.npcs)
