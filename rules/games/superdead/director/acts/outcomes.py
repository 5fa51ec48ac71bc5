"""What a choice costs, in words before the press, and in fact after it."""

from collections import Counter
from collections.abc import Sequence

from rules.core.events import Event
from rules.core.likeness import key_of
from rules.games.superdead.combat.battlefield import arrivals, noise, positions
from rules.games.superdead.director.acts import battles, omens, party, telling
from rules.games.superdead.director.acts.party import story
from rules.games.superdead.director.content.library import ADVENTURES
from rules.games.superdead.director.content.shapes import Foes, Outcome
from rules.games.superdead.harm import death, standing_orders, wounds
from rules.games.superdead.heroes import bonds, gear
from rules.games.superdead.heroes.stress import strain
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.world.safe_house import FOOD

MOST_DEFENCES = 6
_LOUDNESS = {
    "shout": "noisy",
    "car": "noisy",
    "window": "loud",
    "motorcycle": "loud",
    "gunfire": "very loud",
}
# The book names each row for one sound, which is seldom the one that was made.
_SOUNDS = {"noisy": "A noise", "loud": "A loud noise", "very loud": "A very loud noise"}
A_BITE = "someone is bitten about one time in nine"  # by the forecast for starting heroes with bats
_SLOWER_BY = (0, 0, 10, 15, 20)  # minutes on each walk, by the number of heroes


def minutes(play: SuperPlay, outcome: Outcome) -> int:
    """With any walk."""
    return outcome.minutes + (walk_to(play, outcome.place) if outcome.place else 0)


def walk_to(play: SuperPlay, place: str) -> int:
    """A crowd takes longer to move quietly."""
    slower = _SLOWER_BY[min(len(party.heroes(play)), len(_SLOWER_BY) - 1)]
    return ADVENTURES[story(play).adventure or ""].places[place].minutes + slower


def costs(play: SuperPlay, outcome: Outcome) -> list[str]:
    """All but its minutes. What is found, and who is waiting, stay unknown."""
    faction = story(play).venture and party.venture(play).faction
    leaves = outcome.place or "homeward:" in (outcome.to or [])
    applies = {
        f"with the walk to {outcome.place}": outcome.place,
        "a getaway roll, after that noise": leaves and story(play).noisy,
        _LOUDNESS.get(outcome.noise or "", "a little noise"): outcome.noise,
        f"{outcome.stress} stress": outcome.stress > 0,
        f"{outcome.wounds} wound{'s' * (outcome.wounds > 1)}": outcome.wounds,
        "something you carry": outcome.drops,
        f"uses up {tally(outcome.spend)}": outcome.spend,
        "a mouth to feed": outcome.joins and faction,
        "you die": outcome.dies,
        f"defences {outcome.defences:+}": outcome.defences,
        f"{faction} will remember it {'kindly' if outcome.standing > 0 else 'against you'}": (
            outcome.standing
        ),
    }
    return [
        *(cost for cost, true in applies.items() if true),
        *([f"{party.person(play, outcome.loses).name} dies"] if outcome.loses else []),
        *([_spell_foes(play, outcome.fight)] if outcome.fight else []),
    ]


def tally(names: Sequence[str]) -> str:
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items())


def apply(play: SuperPlay, outcome: Outcome, hero: Hero | None = None) -> list[Event]:
    """It befalls `hero`, or with none, the whole party."""
    told, targets = story(play), [hero] if hero else party.heroes(play)
    told.marks = list(dict.fromkeys([*told.marks, *outcome.marks]))
    if outcome.to is not None:
        walk = ["away:", f"walk:{outcome.place}"] if outcome.place else []
        told.pages = [*walk, *outcome.to, *told.pages[1:]]
    events = telling.say(play, outcome.text, targets[0].name if targets else "", outcome.recap)
    events += [*_goods(play, outcome, targets), *_company(play, outcome), *_at_large(play, outcome)]
    for each in targets:
        events += _harm(play, outcome, each)
    events += omens.spend(play, outcome.minutes)
    if outcome.noise:
        sound = _SOUNDS.get(_LOUDNESS.get(outcome.noise, ""), "A small noise")
        events += noise.make_noise(play, outcome.noise, name=sound)
    events += arrivals.arrive(play, [outcome.horde]) if outcome.horde else []
    fights = outcome.fight if party.heroes(play) else None
    return [*events, *(battles.start(play, fights) if fights else [])]


def _spell_foes(play: SuperPlay, foes: Foes) -> str:
    if foes.showdown:
        name = party.person(play, foes.who).name
        return f"a showdown with {name}, and to lose or flee ends the story"
    each = " each" if foes.each and len(party.heroes(play)) > 1 else ""
    risk = f", where {A_BITE}" * (foes.who == "shambler")
    return f"a fight with one {foes.who.lower()}{each}{risk}"


def _goods(play: SuperPlay, outcome: Outcome, targets: Sequence[Hero]) -> list[Event]:
    party.spend(play, outcome.spend)
    found = [*outcome.gain, *[FOOD] * (outcome.food * len(party.heroes(play)))]
    party.share_out(play, found)
    events = telling.say(play, f"🎒 You gain: {tally(found)}." if found else "")
    spare = [(hero, item) for hero in targets for item in hero.sheet.gear if not item.is_weapon]
    if outcome.drops and spare:
        hero, lost = play.secret_dice.pick(spare)
        gear.unstow(hero.sheet, [lost])
        events += telling.say(play, f"🎒 {{hero}} loses: {lost.name}.", hero.name)
    return events


def _company(play: SuperPlay, outcome: Outcome) -> list[Event]:
    if outcome.joins:
        npc = party.npc_for(play, party.person(play, outcome.joins))
        npc.met = True
        story(play).followers.append(key_of(npc.name))
    if not outcome.loses:
        return []
    npc = party.npc_for(play, party.person(play, outcome.loses))
    npc.sheet.end = "dead"
    return bonds.grief_pending(play, npc.name)


def _at_large(play: SuperPlay, outcome: Outcome) -> list[Event]:
    if (venture := story(play).venture) is None:
        return []
    venture.defences = max(0, min(venture.defences + outcome.defences, MOST_DEFENCES))
    venture.standing[venture.faction] = venture.standing.get(venture.faction, 0) + outcome.standing
    venture.clues += outcome.clue
    events = telling.say(
        play, "🔎 That is a clue. You will piece it together at home." * outcome.clue
    )
    return [
        *events,
        *telling.say(play, f"🧱 Defences: {venture.defences}." * bool(outcome.defences)),
    ]


def _harm(play: SuperPlay, outcome: Outcome, hero: Hero) -> list[Event]:
    if outcome.dies:
        return death.perish(play, hero, "dead")
    events: list[Event] = []
    if outcome.stress > 0 or (outcome.stress and hero.sheet.stress):
        events += [*strain(play, hero, outcome.stress), *telling.teach(play, "stress")]
    if outcome.wounds and not (
        positions.on_the_brink(play, hero) or wounds.waiting_for(play, hero)
    ):
        hit = wounds.new_hit(play, hero, "Bad luck", None, wounds=outcome.wounds)
        defence = standing_orders.defence(hero, hit, forced=True)
        events += (
            wounds.land(play, hero, hit, defence) if defence else wounds.strike(play, hero, hit)
        )
    return events
