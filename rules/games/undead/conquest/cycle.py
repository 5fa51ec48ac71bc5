"""The aftermath, the Candle, the domain rolls and the end of the conquest phase."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.facts import fact
from rules.core.parsing import read_name
from rules.core.refusal import Refusal
from rules.games.undead.conquest import raids
from rules.games.undead.heroes import vitals
from rules.games.undead.heroes.advancement import ADVANCEMENTS
from rules.games.undead.model import pools
from rules.games.undead.model.book import DOMAINS, Domain
from rules.games.undead.model.pools import Result, Throw
from rules.games.undead.model.reports import Narrated, Notes, Turned
from rules.games.undead.model.sheet import MAX_TALLY
from rules.games.undead.model.state import UndeadPlay
from rules.games.undead.world import board, candle, domains, factions

_BURNS: dict[Result, int] = {"failure": 2, "mixed": 1, "success": 1, "critical": 0}


def aftermath(play: UndeadPlay, dice: int, digs_in: Domain | None = None) -> list[Event]:
    domains.during(play, "aftermath")
    conquest = play.state.conquest
    if len(powers := board.powers(play)) > 1:
        play.bar("The raid's power hasn't been chosen, and would be lost.")
    gained = raids.gain_power(play, powers[0]) if len(powers) == 1 else []
    throw, notes = pools.throw(play.dice, {"Aftermath": dice}), []
    conquest.bonus_move = throw.succeeded
    conquest.threats_owed = [[*DOMAINS]] if throw.result == "failure" else []
    if throw.result == "failure":
        notes = ["The living rally. The GM picks a domain to threaten."]
    elif throw.result == "mixed":
        raided = conquest.raid.target if conquest.raid else DOMAINS[0]
        notes = factions.fortify(play, digs_in or raided, secret=True)
    else:
        notes = ["Everyone has a bonus move this cycle.", *vitals.feed_all(play)]
        conquest.vault_owed = "Ancient Vault" in conquest.abilities
        notes += ["The Ancient Vault opens. Take from it with Use."] if conquest.vault_owed else []
    notes += _burn(play, _BURNS[throw.result])
    conquest.raid, conquest.raids = None, conquest.raids + 1
    conquest.led = conquest.vault_opened = False
    for front in conquest.fronts.values():
        front.rolled = False
    for each in characters.everyone(play):
        each.sheet.moves_used = []
    why = ["aftermath", *(["candles"] if candle.layered(play.state) else [])]
    told = Turned(title=f"Aftermath: {throw.result}", throws=[throw], notes=notes, why=why)
    how = "mixed" if throw.result == "mixed" else f"a {throw.result}"
    told.facts = fact("news", f"The raid’s aftermath was {how}")
    return [*gained, told, board.enter(play, "conquest"), factions.secrets(play)]


def place_threat(play: UndeadPlay, domain: Domain, name: str | None = None) -> list[Event]:
    """One that is owed, or one that the story calls for."""
    domains.during(play, *factions.UNDER_WAY)
    conquest = play.state.conquest
    if conquest.threats_owed and domain in conquest.threats_owed[0]:
        conquest.threats_owed.pop(0)
        conquest.step += 1
    notes = domains.threaten(play, domain, name and read_name(name))
    return [Turned(title="The living strike back", notes=notes, grim=True, why=["tides"])]


def check_rollable(play: UndeadPlay, domain: Domain) -> None:
    domains.during(play, "conquest")
    conquest = play.state.conquest
    if conquest.threats_owed:
        raise Refusal("The GM has a threat to place first, with the buttons on the board.")
    if conquest.front(domain).rolled:
        raise Refusal(f"{domain.title()} has been rolled this cycle. Choose something else.")


def roll_front(play: UndeadPlay, domain: Domain) -> tuple[Throw, Notes]:
    conquest = play.state.conquest
    front = conquest.front(domain)
    throw, notes = domains.roll(play, domain)
    front.rolled = True
    if throw.result == "failure":
        notes += domains.threaten(play, domain)
    elif throw.result == "mixed":
        notes += factions.fortify(play, domain, secret=False)
    else:
        notes += factions.breach(front)
    if throw.result == "critical":
        conquest.boons = min(conquest.boons + 1, MAX_TALLY)
        notes.append("Pick a domain on the board, to empower it or end its threat.")
    return throw, notes


def roll_domain(play: UndeadPlay, domain: Domain) -> list[Event]:
    check_rollable(play, domain)
    throw, notes = roll_front(play, domain)
    title = f"{domain.title()}: {throw.result}"
    told = Narrated(title=title, throws=[throw], notes=notes, why=["domains", "tides"])
    return [set_the_scene(play, domain, told)]


def set_the_scene(play: UndeadPlay, domain: Domain, told: Narrated) -> Narrated:
    """A domain's roll shows its atmosphere, to narrate from, and asks for any pick."""
    front = play.state.conquest.front(domain)
    told.verdict, told.breach = domains.atmosphere(play, domain), front.breached
    told.waiting = [f"Pick the defense that {front.faction} loses."] if front.breached else []
    return told


def favour(play: UndeadPlay, domain: Domain) -> list[Event]:
    conquest = play.state.conquest
    front = conquest.front(domain)
    if not conquest.boons or front.empowered:
        raise Refusal("That takes a critical, and a domain that isn't empowered. See the board.")
    conquest.boons, conquest.step = conquest.boons - 1, conquest.step + 1
    notes = domains.lift(play, domain) if front.threat else domains.empower(play, domain)
    return [Narrated(title="The tide turns", notes=notes, why=["tides"])]


def empower(play: UndeadPlay, domain: Domain) -> list[Event]:
    domains.during(play, *factions.UNDER_WAY)
    return [Narrated(title="The tide turns", notes=domains.empower(play, domain), why=["tides"])]


def end_conquest(play: UndeadPlay) -> list[Event]:
    domains.during(play, "conquest")
    conquest = play.state.conquest
    if conquest.threats_owed or not all(front.rolled for front in conquest.fronts.values()):
        play.bar("A domain has yet to be rolled, or a threat to be placed.")
    conquest.threats_owed, conquest.boons, throws = [], 0, []
    notes = ["An assault leaves no time to recover." if conquest.assault else "Everyone recovers."]
    unpicked = [front for front in conquest.fronts.values() if front.breached]
    notes += [note for front in unpicked for note in factions.topple(front)]
    if "Vile Menagerie" in conquest.abilities and conquest.beast != "slain":
        throw, tides = domains.roll(play, "corruption")
        throws, conquest.beast = [throw], "coming" if throw.succeeded else "roaming"
        notes += [f"Vile Menagerie: the monster is {conquest.beast}.", *tides]
    for each in characters.everyone(play):
        if not conquest.assault:
            vitals.recover(each)
        notes += vitals.settle_debts(each)
        if each.sheet.fate == "destroyed" and not (each.away or each.retired):
            each.sheet.fate = "zombie"
            notes.append(f"{each.name} chose no way back, and will return as a zombie.")
    told = Narrated(title="The conquest phase ends", throws=throws, notes=notes, why=["recovery"])
    return [told, board.enter(play, "planning")]


def _burn(play: UndeadPlay, ticks: int) -> Notes:
    conquest, length = play.state.conquest, play.state.candle_length
    if length is None:
        return []
    conquest.candle = min(conquest.candle + ticks, length)
    look = candle.look(play.state)
    notes = [f"The {look.name} {look.moves if ticks else 'holds at'} {candle.reading(play.state)}."]
    while conquest.milestones < candle.milestones(play.state):
        conquest.milestones += 1
        notes += _variants(play) + _milestone(play)
    return notes


def _variants(play: UndeadPlay) -> Notes:
    """What a milestone brings under the house rules for a longer campaign."""
    conquest, notes = play.state.conquest, []
    if candle.layered(play.state) and not conquest.burnt_out:
        conquest.hardened = True
        notes.append(f"Stage {conquest.milestones} is over, and the next raid will be harder.")
    if play.state.house_rules.advancement == "discovery":
        conquest.discoveries = [*conquest.discoveries[-2:], ADVANCEMENTS[conquest.least_rot]]
        notes.append("A discovery raid is open, to earn advancement.")
    return notes


def _milestone(play: UndeadPlay) -> Notes:
    conquest = play.state.conquest
    fronts, notes = conquest.fronts, [f"Adventurers are now tier {conquest.least_rot} or more."]
    for adventurer in play.state.adventurers.values():
        if adventurer.tier and adventurer.slashes < 2 * adventurer.hearts:
            adventurer.tier = max(adventurer.tier, conquest.least_rot)
    if conquest.burnt_out:
        out = f"It {candle.look(play.state).out}."
        return [*notes, f"{out} Agree on the dark plan: this conquest phase is the last."]
    if conquest.milestones == 1:
        for domain in sorted(DOMAINS, key=lambda each: len(fronts[each].defenses))[:2]:
            notes += factions.fortify(play, domain, secret=True)
        return notes
    lowest = min(front.rating for front in fronts.values())
    weakest = [domain for domain in DOMAINS if fronts[domain].rating == lowest]
    if len(weakest) == 1:
        return notes + domains.threaten(play, weakest[0])
    conquest.threats_owed = [*conquest.threats_owed, weakest]
    return [*notes, "The GM picks one of the weakest domains to threaten."]
