"""Travel by the book, with a scene for each row of its encounters, and the factions met there."""

from rules.core.events import Event
from rules.core.likeness import key_of
from rules.games.superdead.combat import muster
from rules.games.superdead.combat.battlefield import arrivals
from rules.games.superdead.director.acts import outcomes, telling
from rules.games.superdead.director.acts.party import story, venture
from rules.games.superdead.director.content.library import SITES, VILLAINS
from rules.games.superdead.director.content.shapes import Choice, Foes, Scene
from rules.games.superdead.director.scenes import sites
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import safe_house, travel
from rules.games.superdead.world.safe_house import FOOD
from rules.games.superdead.world.tables import ENCOUNTERS
from rules.games.superdead.world.time_passing import TimePassed
from rules.tables.collection import RolledInSecret

FRIENDS, ENEMIES = 2, -2  # standing
# By the row of the book's table. The rest are zombies.
_PAGES = {
    1: "temptation:",
    2: "faction:demand",
    3: "wanderer:",
    4: "rumor:",
    5: "draw:clues",
    6: "faction:trade",
    7: "temptation:",
}


def set_out(play: SuperPlay, kind: str) -> list[Event]:
    _pick_faction(play)
    story(play).pages = ["away:", f"travel:{SITES[kind].name}", f"enter:{kind}"]
    return []


def homeward(play: SuperPlay, _key: str) -> list[Event]:
    sites.leave(play)
    story(play).pages = ["away:", f"travel:{safe_house.name(play)}", "returned:"]
    return []


def walk_to(play: SuperPlay, place: str) -> list[Event]:
    if play.state.world.map.here == key_of(place):
        return []
    events = travel.travel(play, travel.route(play, place))
    met = [
        page for each in events if isinstance(each, RolledInSecret) for page in _pages(play, each)
    ]
    story(play).pages[:0] = dict.fromkeys(met)
    return [
        each for each in events if not isinstance(each, TimePassed)
    ]  # the next card has the hour


def zombies(play: SuperPlay, count: str) -> list[Event]:
    return [
        *outcomes.apply(play, telling.draw(play, "ambushes")),
        *arrivals.arrive(play, [int(count)]),
    ]


def wanderer(play: SuperPlay, _key: str) -> list[Event]:
    if key := sites.stranger(play):
        story(play).pages.insert(0, f"survivor:{key}")
    return []


def survivor(_play: SuperPlay, key: str) -> Scene:
    scene = sites.meeting(key)
    return scene.model_copy(update={"title": "Someone on the road"})


def rumor(play: SuperPlay, _key: str) -> list[Event]:
    if len(sites.leads(play)) < sites.MOST_LEADS:
        return sites.open_lead(play)
    return draw(play, "caches")


def draw(play: SuperPlay, deck: str) -> list[Event]:
    return outcomes.apply(play, telling.draw(play, deck))


def faction(play: SuperPlay, mood: str) -> list[Event]:
    """They remember: friends bring gifts, and enemies never trade."""
    standing = _pick_faction(play)
    if standing >= FRIENDS:
        return draw(play, "gifts")
    mood = "demand" if standing <= ENEMIES else mood
    story(play).pages.insert(0, f"{mood}:")
    return draw(play, f"{mood}s")


def trade(play: SuperPlay, _key: str) -> Scene:
    deals = {
        "Buy a First Aid Kit": ([FOOD] * 2, ["First Aid Kit"]),
        "Buy Makeshift Armor": ([FOOD] * 2, ["Makeshift Armor"]),
        "Sell a kit for 4 Rations": (["First Aid Kit"], [FOOD] * 4),
        "Sell Rope for 2 Rations": (["Rope"], [FOOD] * 2),
    }
    choices = [
        Choice(label=label, spend=spend, gain=gain, standing=1, to=[])
        for label, (spend, gain) in deals.items()
    ]
    text = "The {faction} lay out what they have. Nobody's hand is far from a weapon."
    return Scene(
        title="A trade",
        text=text,
        choices=[Choice(label="No deal", warns="you keep what you have", to=[]), *choices],
    )


def demand(play: SuperPlay, _key: str) -> Scene:
    grudge = venture(play).standing.get(venture(play).faction, 0) <= ENEMIES
    refuse = Choice(
        label="Refuse",
        text="They know your faces, and this time nobody counts to three."
        if grudge
        else "One of them fires into the air, smiling, and they leave you to whatever heard it.",
        standing=-1,
        noise=None if grudge else "gunfire",
        fight=Foes(who="Criminal", won="The rest have already run.") if grudge else None,
        to=[],
    )
    return Scene(
        title="A demand",
        text="The {faction} want paying" + (", and they remember last time." if grudge else "."),
        choices=[
            Choice(label="Pay in food", spend=[FOOD] * 2, standing=1, to=[]),
            Choice(label="Turn out your pockets", drops=True, stress=1, to=[]),
            refuse,
        ],
    )


def _pick_faction(play: SuperPlay) -> int:
    """Returns the party's standing with them."""
    under_way = venture(play)
    under_way.faction = play.secret_dice.pick(list(VILLAINS[under_way.setting].factions))
    return under_way.standing.get(under_way.faction, 0)


def _pages(play: SuperPlay, rolled: RolledInSecret) -> list[str]:
    rows = [each.total for each in rolled.result.throws if each.table == ENCOUNTERS.name]
    count = sum(each.count for each in muster.read(play, rolled.foes) if each.kind)
    return [*[f"zombies:{count}"] * bool(count), *(_PAGES[row] for row in rows if row in _PAGES)]
