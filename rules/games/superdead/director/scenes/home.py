"""The safe house: settling in, coming back to it, and getting through its nights."""

from rules.campaigns import sessions
from rules.core.events import Event
from rules.core.likeness import key_of
from rules.games.superdead.director.acts import fevers, omens, outcomes, party, telling
from rules.games.superdead.director.acts.party import story, venture
from rules.games.superdead.director.content.library import SITES, SURVIVORS, VILLAINS
from rules.games.superdead.director.content.shapes import Choice, Foes, Outcome, Scene
from rules.games.superdead.director.scenes import endings, sites, villain
from rules.games.superdead.harm import treatment, wounds
from rules.games.superdead.heroes import bonds, gear
from rules.games.superdead.heroes.stress import shed_stress
from rules.games.superdead.model.clock import DAWN, DAY, HOUR, is_night
from rules.games.superdead.model.sheet import MAX_LISTED, Bond
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.story import Site, Venture
from rules.games.superdead.model.world import MAX_STASHED, SafeHouse, World
from rules.games.superdead.world import generators, rest, safe_house, time_passing, travel
from rules.games.superdead.world.safe_house import FOOD

KIT = "First Aid Kit"
_DAYS_ON_THE_ROAD = 3  # longer than any bite takes
_FIRST_DEFENCES = 2
_FIRST_FOOD = 3  # days of it
_MOST_GIFTS = 3
_RAIDS = 3  # nights in ten
_MATERIALS = ("Duct Tape", "Shovel")


def settle(play: SuperPlay, setting: str) -> list[Event]:
    """The heroes bring what they carry, and leave the last town behind."""
    told, state = story(play), play.state
    state.world, state.npcs = World(), {}
    told.adventure, told.over, told.followers, told.marks = None, False, [], []
    told.venture = Venture(
        setting=setting, faction=next(iter(VILLAINS[setting].factions)), defences=_FIRST_DEFENCES
    )
    told.pages, told.session = ["home:"], told.session + 1
    omens.leave_behind(play)
    premise = f"They made a home in {setting}. {VILLAINS[setting].home}."
    events = [sessions.begin_a_story(told.session, setting, premise)]
    events += time_passing.skip(
        play, (state.time // DAY + _DAYS_ON_THE_ROAD + 1) * DAY + DAWN + HOUR
    )
    for hero in party.heroes(play):  # the days on the road are rest enough
        shed_stress(hero.sheet, hero.sheet.stress, state.house_rules, resting=True)
    events += [*_patch_up(play), *generators.open_setting(play, setting)]
    stash = [gear.named(play, FOOD) for _ in range(_FIRST_FOOD * len(party.heroes(play)))]
    state.world.safe_house = SafeHouse(
        place=state.world.map.here, stash=stash[:MAX_STASHED], food=True, fed_day=state.time // DAY
    )
    villain.write_the_plot(play)
    return [*events, *telling.teach(play, "home"), *sites.refresh_leads(play, sites.MOST_LEADS)]


def home(play: SuperPlay, _key: str) -> Scene:
    under_way, living = venture(play), [npc.name for npc in safe_house.residents(play)]
    mouths = len(living) + len(party.heroes(play))
    held = [
        *play.state.world.safe_house.stash,
        *(i for e in party.heroes(play) for i in e.sheet.gear),
    ]
    lines = [
        f"🍞 {safe_house.rations(play)} Rations, and {mouths} eaten each night",
        f"🩹 First Aid Kits: {sum(item.name == KIT for item in held)}",
        f"🧱 Defences: {under_way.defences} of {outcomes.MOST_DEFENCES}",
        f"🔎 Clues: {min(under_way.clues, villain.LAST_CLUE)} of {villain.LAST_CLUE}",
        *([f"🛏️ {', '.join(living)}"] if living else []),
    ]
    choices = [
        *villain.hunt(play),
        *(_lead(play, kind, site) for kind, site in sites.leads(play).items()),
        Choice(label="Sleep until morning", warns=_night_ahead(play, mouths), to=["sleep:"]),
        *_chores(play),
    ]
    return Scene(
        title=f"🏠 {safe_house.name(play)}", text="\n".join(lines), choices=choices, skip=Outcome()
    )


def returned(play: SuperPlay, _key: str) -> list[Event]:
    told, under_way, house = story(play), venture(play), play.state.world.safe_house
    told.pages, events = ["home:"], []
    for npc in party.followers(play):
        npc.resident = True
        under_way.deeds.append("Rescuing survivors")
        wants = next(e.wants for e in SURVIVORS.values() if e.name == npc.name)
        text = f"🛏️ {npc.name} moves in, and would give a lot for: {wants}."
        events += telling.say(play, text, recap=f"They brought {npc.name} home.")
    for hero in party.heroes(play):
        meals = [item for item in hero.sheet.gear if item.name == FOOD][1:]
        if count := min(len(meals), MAX_STASHED - len(house.stash)):
            safe_house.put(play, hero, [FOOD], count)
    deeds, under_way.deeds, told.followers = list(dict.fromkeys(under_way.deeds)), [], []
    if deeds:
        events += outcomes.apply(play, telling.draw(play, "homecomings"))
    events += [*_patch_up(play), *endings.award(play, deeds), *villain.catch_up(play)]
    return [*events, *sites.refresh_leads(play, sites.MOST_LEADS - 1)]


def sleep(play: SuperPlay, _key: str) -> list[Event]:
    """Until after dawn, or until someone turns."""
    now = play.state.time
    morning = max(time_passing.read_time(now + 1, None, "7:00"), now + time_passing.NIGHTS_SLEEP)
    rest.begin(play, morning, safe=True)
    [(key, resting)] = play.state.rests.items()
    resting.pastimes = {hero.id: "unwind with a bond" for hero in party.heroes(play)}
    until = int(min(morning, fevers.next_turning(play)))
    story(play).pages = ["morning:" if until == morning else "home:"]
    return rest.end(play, key, until)


def morning(play: SuperPlay, _key: str) -> list[Event]:
    told, die = story(play), play.secret_dice.roll(10)
    told.pages = ["news:"]
    living = safe_house.residents(play)
    if die <= _RAIDS:
        breach = Outcome(
            text="Nothing was left to hold the door. You wake with them in the room.",
            fight=Foes(each=True, won="You drag the bodies out, and prop the door with a chair."),
        )
        return outcomes.apply(
            play, telling.draw(play, "raids") if venture(play).defences else breach
        )
    if die <= 5 and living:
        name = play.secret_dice.pick(living).name
        told.pages.insert(0, f"sick:{next(k for k, e in SURVIVORS.items() if e.name == name)}")
        return []
    if die >= 9:
        told.pages.insert(0, f"faction:{'trade' if die == 10 else 'demand'}")
        return []
    return outcomes.apply(play, telling.draw(play, "nights"))


def news(play: SuperPlay, _key: str) -> list[Event]:
    story(play).pages = ["home:"]
    return [*villain.catch_up(play), *sites.refresh_leads(play, sites.MOST_LEADS)]


def sick(_play: SuperPlay, key: str) -> Scene:
    name = SURVIVORS[key].name
    return Scene(
        title=f"{name} can't get up",
        text="It is a cut gone bad, and not a bite. You have checked twice. "
        "The red line has passed the elbow.",
        choices=[
            Choice(label="Use a First Aid Kit", spend=[KIT], text="The line stops.", to=[]),
            Choice(
                label="Nurse them through it",
                minutes=8 * HOUR,
                stress=2,
                text=f"It takes all day, a hot knife and a belt to bite on. {name} lives.",
                to=[],
            ),
            Choice(
                label="Let it run its course",
                loses=key,
                text="It takes until noon.",
                recap=f"They let {name} die of a cut gone bad.",
                to=[],
            ),
        ],
    )


def gift(play: SuperPlay, key: str) -> list[Event]:
    """Whoever has fewest bonds gains one."""
    survivor = SURVIVORS[key]
    venture(play).granted.append(key)
    hero = min(party.heroes(play), key=lambda each: len(each.sheet.bonds))
    events = outcomes.apply(play, Outcome(text=survivor.thanks, stress=-1), hero)
    if len(hero.sheet.bonds) < MAX_LISTED:
        bond = Bond(name=survivor.name, story="You brought them the one thing that they asked for")
        bonds.add_bond(hero.sheet, bond)
        events.append(bonds.Bonded(name=hero.name, bond=bond))
    return events


def _night_ahead(play: SuperPlay, mouths: int) -> str:
    raid = (
        "a raid costs 1 defence"
        if venture(play).defences
        else "you wake to a fight, with no defences left"
    )
    hunger = ", without enough to eat" * (safe_house.rations(play) < mouths)
    return f"eases stress, and a day goes by{hunger}. {_RAIDS} nights in 10, {raid}"


def _lead(play: SuperPlay, kind: str, site: Site) -> Choice:
    written, walk = SITES[kind], travel.route(play, SITES[kind].name)[-1].minutes
    days = None if site.expires is None else site.expires // DAY - play.state.time // DAY
    lasts = "" if days is None else ", today only" if days <= 1 else f", for {days} more days"
    dark = ", in the dark" * any(is_night(play.state.time + each) for each in (0, 2 * walk + HOUR))
    warns = f"{written.offers}, {walk} min each way{dark}{lasts}"
    return Choice(label=written.name, warns=warns, to=[f"set_out:{kind}"])


def _chores(play: SuperPlay) -> list[Choice]:
    under_way, living = venture(play), {key_of(npc.name) for npc in safe_house.residents(play)}
    gifts = [
        Choice(
            label=f"{each.wants} for {each.name.split()[0]}",
            own=True,
            spend=[each.wants],
            warns="a bond",
            to=[f"gift:{key}", "home:"],
        )
        for key, each in SURVIVORS.items()
        if key_of(each.name) in living and key not in under_way.granted
        if party.holds(play, [each.wants])
    ]
    repairs = [
        Choice(label="Shore up the walls", own=True, spend=[name], minutes=HOUR, defences=1)
        for name in _MATERIALS
        if under_way.defences < outcomes.MOST_DEFENCES and party.holds(play, [name])
    ]
    return [*gifts[:_MOST_GIFTS], *repairs[:1]]


def _patch_up(play: SuperPlay) -> list[Event]:
    heroes, events = party.heroes(play), []
    healer = max(heroes, key=lambda hero: hero.sheet.scores["intelligence"])
    for hero in heroes:
        if hero.sheet.wounds >= wounds.WOUNDED and not hero.sheet.dying:
            events += treatment.treat(play, healer, hero, "first aid", None)
    return events
