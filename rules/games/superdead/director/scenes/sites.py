"""Leads, and the sites that they lead to, which are filled in when the party gets there."""

from rules.core.events import Event
from rules.core.likeness import key_of
from rules.games.superdead.director.acts import outcomes, party, telling
from rules.games.superdead.director.acts.party import story, venture
from rules.games.superdead.director.content.library import (
    DILEMMAS,
    LINES,
    OBSTACLES,
    SITES,
    SURVIVORS,
)
from rules.games.superdead.director.content.shapes import Area, Choice, Outcome, Scene
from rules.games.superdead.model.clock import DAY
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.story import Room, Site
from rules.games.superdead.model.world import Entry
from rules.games.superdead.world import places, safe_house

MOST_LEADS = 3
_BETWEEN_AREAS = 2  # minutes
_SEARCH = 10
_LEAVE = Choice(label="Head home", aside=True, to=["homeward:"])


def leads(play: SuperPlay) -> dict[str, Site]:
    return {kind: site for kind, site in venture(play).sites.items() if site.lead}


def refresh_leads(play: SuperPlay, at_least: int) -> list[Event]:
    events: list[Event] = []
    for kind, site in leads(play).items():
        if site.expires is not None and site.expires <= play.state.time:
            _close(play, site)
            gone = telling.draw(play, "too late").text.replace("{place}", SITES[kind].name)
            events += telling.say(play, gone)
    while len(leads(play)) < at_least:
        events += open_lead(play)
    return events


def open_lead(play: SuperPlay) -> list[Event]:
    """Somewhere new while there is anywhere new, and food first when it is short."""
    sites, hungry = venture(play).sites, safe_house.rations(play) < 2 * len(party.heroes(play))

    def staleness(kind: str) -> tuple[bool, ...]:
        known, foodless = kind in sites, hungry and SITES[kind].offers != "food"
        return known and sites[kind].visited, foodless, kind in story(play).seen, known

    closed = [kind for kind in SITES if kind not in leads(play)]
    hungry = hungry and not any(SITES[kind].offers == "food" for kind in leads(play))
    freshest = min(map(staleness, closed))
    kind = play.secret_dice.pick([each for each in closed if staleness(each) == freshest])
    written, text = SITES[kind], SITES[kind].lead
    if kind in sites:
        text = telling.draw(play, "again").text.replace("{place}", written.name)
    else:
        areas = sorted(play.state.world.map.neighborhoods.values(), key=lambda each: each.name)
        places.add(play, written.name, play.secret_dice.pick(areas).name, known=True)
        places.link(play, safe_house.name(play) or "", written.name, play.secret_dice.roll(3))
    site = sites.setdefault(kind, Site())
    days = 1 + (written.offers != "a survivor") * play.secret_dice.roll(3)
    site.lead = play.new_id()
    site.expires = (play.state.time // DAY + days) * DAY if days < 4 else None
    hook = f"A lead, for {written.offers}: {text}"
    play.state.world.plot[site.lead] = Entry(kind="hook", text=hook, known=True)
    return [telling.Narrated(title=f"📍 A lead: {written.name}", text=text)]


def enter(play: SuperPlay, kind: str) -> list[Event]:
    site = venture(play).sites[kind]
    venture(play).at, story(play).pages = kind, ["onward:"]
    if not site.rooms:
        # One side area in three is left out.
        kept = (
            k for k, e in SITES[kind].areas.items() if not e.off or play.secret_dice.roll(3) > 1
        )
        site.rooms = [Room(area=key) for key in kept]
    returning, site.visited = site.visited, True
    story(play).seen = list(dict.fromkeys([*story(play).seen, kind]))
    return outcomes.apply(play, telling.draw(play, "changes")) if returning else []


def onward(play: SuperPlay, done: str) -> list[Event]:
    """On from the area that is done. With one way to go, nobody is asked."""
    site, kind = _here(play)
    for room in site.rooms:
        room.done |= room.area == done
    events: list[Event] = []
    if done == list(SITES[kind].areas)[-1]:
        _close(play, site)
        venture(play).deeds.append("Gathering supplies")
        venture(play).clues += 1
        written = SITES[kind]
        recap = f"They went to {written.name} for {written.offers}, and saw it through."
        events = outcomes.apply(play, written.prize.model_copy(update={"recap": recap}))
    ahead = _ahead(play)
    if not ahead:
        story(play).pages = ["homeward:"]
    else:
        on_the_way = len(ahead) == 1 and not SITES[kind].areas[ahead[0].area].off
        page = (
            f"step_in:{ahead[0].area}" if on_the_way else f"ways:{telling.place_in(play, 'forks')}"
        )
        story(play).pages = [page]
    return events


def ways(play: SuperPlay, line: str) -> Scene:
    site, kind = _here(play)
    areas = SITES[kind].areas
    choices = [
        Choice(
            label=areas[room.area].name,
            warns="off your way" if areas[room.area].off else "further in",
            to=[f"step_in:{room.area}"],
        )
        for room in _ahead(play)
    ]
    text = "You have what you came for. " * (not site.lead) + LINES.decks["forks"][int(line)].text
    return Scene(title="Which way?", text=text, choices=[*choices, _LEAVE], skip=Outcome())


def step_in(play: SuperPlay, key: str) -> list[Event]:
    area, room = _room(play, key)
    room.holds = room.holds or _fill(play, area)
    tempts = area.holds == "store" and play.secret_dice.roll(3) == 1
    story(play).pages = [*["temptation:"] * tempts, f"room:{key}"]
    return []


def room(play: SuperPlay, key: str) -> Scene:
    area, filled = _room(play, key)
    on = Outcome(minutes=_BETWEEN_AREAS, to=[f"onward:{key}"])
    if area.holds == "dilemma":
        scene = DILEMMAS[filled.holds]
    elif area.holds == "survivor" and filled.holds:
        scene = meeting(filled.holds)
    elif area.holds in ("survivor", "find"):
        search = Choice(label="Search it", own=True, minutes=_SEARCH, to=["find:"])
        scene = Scene(choices=[search, Choice(label="Move on", warns="you go without", to=[])])
    else:
        scene = Scene(obstacle=OBSTACLES[filled.holds], then=on)
    choices = [e.model_copy(update={"to": [*(e.to or []), *(on.to or [])]}) for e in scene.choices]
    return scene.model_copy(
        update={
            "title": f"{SITES[_here(play)[1]].name}: {area.name.lower()}",
            "text": "\n".join(filter(None, [area.text, scene.text])),
            "choices": [*choices, _LEAVE],
            "skip": on,
        }
    )


def find(play: SuperPlay, _key: str) -> list[Event]:
    return outcomes.apply(play, telling.draw(play, "finds"))


def stranger(play: SuperPlay) -> str:
    """The key of a survivor whom the party hasn't taken in, if any is left."""
    taken = {*play.state.npcs, *(key_of(hero.name) for hero in play.campaign.characters.values())}
    free = [key for key, each in SURVIVORS.items() if key_of(each.name) not in taken]
    return telling.deal(play, "survivors", free) if free else ""


def meeting(key: str) -> Scene:
    survivor, food = SURVIVORS[key], [safe_house.FOOD]
    name = survivor.name.split()[0]
    return Scene(
        title=survivor.name,
        text=survivor.text,
        choices=[
            Choice(label=f"Bring {name} home", warns=f"knows {survivor.skill}", joins=key, to=[]),
            Choice(
                label=f"Leave {name} some food",
                spend=food,
                text=f"{name} holds it in both hands, and watches you go.",
                to=[],
            ),
            Choice(
                label=f"Leave {name} with nothing",
                stress=1,
                text=f"{name} doesn't argue. You were not the first.",
                recap=f"They left {survivor.name} with nothing.",
                to=[],
            ),
        ],
    )


def leave(play: SuperPlay) -> None:
    if venture(play).at and not (site := _here(play)[0]).lead:
        site.rooms = []
    venture(play).at = None


def _here(play: SuperPlay) -> tuple[Site, str]:
    kind = venture(play).at or ""
    return venture(play).sites[kind], kind


def _room(play: SuperPlay, key: str) -> tuple[Area, Room]:
    site, kind = _here(play)
    return SITES[kind].areas[key], next(room for room in site.rooms if room.area == key)


def _ahead(play: SuperPlay) -> list[Room]:
    """The side areas off those that are done, then the next along the main way."""
    site, kind = _here(play)
    areas, done = SITES[kind].areas, {room.area for room in site.rooms if room.done}
    left = [room for room in site.rooms if not room.done]
    main = [room for room in left if not areas[room.area].off]
    return [*(room for room in left if areas[room.area].off in done), *main[:1]]


def _fill(play: SuperPlay, area: Area) -> str:
    if area.holds == "survivor":
        return stranger(play)
    if area.holds == "dilemma":
        return telling.deal(play, "dilemmas", list(DILEMMAS))
    fitting = [key for key, each in OBSTACLES.items() if each.where == area.holds]
    return telling.deal(play, area.holds, fitting) if fitting else ""


def _close(play: SuperPlay, site: Site) -> None:
    play.state.world.plot.pop(site.lead or "", None)
    site.lead = site.expires = None
