"""A walk through every file of content."""

import re
from itertools import product

import pytest
from pydantic import ValidationError

from rules.games.superdead.director.acts.attempts import USES
from rules.games.superdead.director.content import library, shapes
from rules.games.superdead.director.content.library import (
    ADVENTURES,
    DILEMMAS,
    LINES,
    OBSTACLES,
    SITES,
    SURVIVORS,
    VILLAINS,
)
from rules.games.superdead.director.scenes.pages import SCENES, STEPS
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.story import Room, Site
from rules.games.superdead.model.world import Entry
from rules.games.superdead.world.tables import SETTINGS
from tests.support.games.no_gm import Story

adventures = pytest.mark.parametrize("adventure", ADVENTURES.values(), ids=list(ADVENTURES))


def met(needs, marks):
    return all((need.lstrip("!") in marks) != need.startswith("!") for need in needs)


def walk(adventure):
    """Every area and ending that some run of choices reaches."""
    start = (f"area:{next(iter(adventure.areas))}", frozenset())
    seen, ahead, reached = {start}, [start], set()
    while ahead:
        page, marks = ahead.pop()
        kind, _, key = page.partition(":")
        if kind == "end":
            fitting = (name for name, each in adventure.endings.items() if met(each.needs, marks))
            reached.add(f"end:{key or next(fitting)}")
            continue
        reached.add(page)
        area = adventure.areas[key]
        taken = [each for each in area.choices if met(each.needs, marks) and not each.spend]
        taken += [area.then] if area.obstacle else []
        assert any(each.to for each in taken), f"{key} has no way on for a party with nothing"
        taken += [area.skip] if area.skip else []
        for each in taken:
            lost = [*filter(None, [each.fight.lost, each.fight.fled])] if each.fight else []
            found = {(to, marks | {*each.marks}) for to in [*(each.to or [])[-1:], *lost]}
            ahead += found - seen
            seen |= found
    return reached


@adventures
def test_every_area_can_be_reached_and_every_ending_can_happen(adventure):
    anywhere = {f"end:{adventure.deadline.ending}", *(c.to[0] for c in adventure.leaving.choices)}
    written = {*(f"area:{k}" for k in adventure.areas), *(f"end:{k}" for k in adventure.endings)}
    assert walk(adventure) | anywhere == written
    assert len(adventure.endings) >= 3


@adventures
def test_an_adventure_names_only_what_it_has(adventure):
    for outcome in (each for area in adventure.areas.values() for each in area.outcomes):
        assert {page.partition(":")[0] for page in outcome.to or []} <= {*SCENES, *STEPS}
        assert {outcome.joins, outcome.loses} <= {"", *adventure.people}
        assert outcome.place in ("", *adventure.places)
        if outcome.fight and outcome.fight.showdown:
            assert adventure.people[outcome.fight.who].powers


def test_every_power_opens_something_in_the_ready_adventure():
    areas = ADVENTURES[library.READY].areas.values()
    opened = {way.use for area in areas if area.obstacle for way in area.obstacle.ways}
    assert opened >= set(USES)
    assert list(LINES.uses) == BOOK.powers
    assert all(LINES.uses.values())


def test_there_is_enough_of_everything():
    assert len(SITES) >= 12
    assert len(OBSTACLES) >= 60
    assert len(SURVIVORS) >= 30
    assert len(DILEMMAS) >= 15
    assert set(LINES.flaws) > set(BOOK.flaws)


@pytest.mark.parametrize("name", SETTINGS)
def test_a_villain_fits_their_setting(name):
    villain, setting = VILLAINS[name], SETTINGS[name]
    assert not setting.places[villain.lair].known
    assert villain.factions.keys() == setting.factions.keys()


@pytest.mark.parametrize("kind", SITES.values(), ids=list(SITES))
def test_every_area_of_a_site_can_be_reached(kind):
    main = [key for key, area in kind.areas.items() if not area.off]
    assert len(main) >= 3
    assert main[-1] == list(kind.areas)[-1]
    assert all(area.off in ("", *main) for area in kind.areas.values())
    held = [area.holds for area in kind.areas.values()]
    assert len(held) == len(set(held)), "which lets ten sites share the decks"


@pytest.mark.parametrize("scene", DILEMMAS.values(), ids=list(DILEMMAS))
def test_a_dilemma_has_no_free_answer_and_one_for_the_penniless(scene):
    for each in scene.choices:
        paid = [each.stress > 0, each.standing < 0, each.defences < 0, each.spend, each.noise]
        assert any([*paid, each.fight, each.minutes]), each.label
    assert any(not each.spend for each in scene.choices)


def test_any_hero_gets_past_any_obstacle_whatever_the_die():
    table = Story(page="settle:Fellsmore")
    table.story.venture.sites.clear()
    table.story.venture.sites["market"] = Site(rooms=[Room(area="lot"), Room(area="dock")])
    saved = table.campaign.model_dump()
    for (key, obstacle), die in product(OBSTACLES.items(), (1, 10)):
        table.play().replace_campaign(saved)
        table.hero.sheet.powers = []
        site = table.story.venture.sites["market"]
        table.story.venture.at, site.rooms[0].holds = "market", key
        table.turn_to("room:lot")
        table.choose(obstacle.careful.label, die)
        assert site.rooms[0].done or table.story.pages[0] == "onward:lot", key


def test_every_dilemma_is_remembered_and_every_lead_fits_the_plot():
    assert all(each.recap for scene in DILEMMAS.values() for each in scene.choices)
    for kind in SITES.values():
        Entry(kind="hook", text=f"A lead, for {kind.offers}: {kind.lead}")


def test_no_text_is_written_twice_or_has_an_unknown_blank():
    def texts(node):
        if isinstance(node, dict):
            yield from filter(None, [node.get("text")])
            node = list(node.values())
        for child in node if isinstance(node, list) else []:
            yield from texts(child)

    files = [ADVENTURES, OBSTACLES, SITES, SURVIVORS, DILEMMAS, VILLAINS, {"": LINES}]
    found = [text for file in files for each in file.values() for text in texts(each.model_dump())]
    assert len(found) == len(set(found))
    assert set(re.findall(r"{.*?}", " ".join(found))) == {"{hero}", "{faction}", "{place}"}


@pytest.mark.parametrize(
    "way",
    [
        {},
        {"save": "courage", "use": "force"},
        {"gear": "Jetpack"},
        {"noise": "opera"},
        {"sav": "x"},
    ],
)
def test_a_faulty_approach_is_refused(way):
    with pytest.raises(ValidationError):
        shapes.Approach(label="Try", **way)
