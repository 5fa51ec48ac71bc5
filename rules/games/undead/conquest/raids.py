"""Raids, from the plan to the power gained, and the final conquest."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.facts import fact
from rules.core.parsing import choose, read_note
from rules.core.refusal import Refusal
from rules.games.undead.conquest import muster
from rules.games.undead.heroes import advancement, death, marks, vitals
from rules.games.undead.model.book import ABILITIES, BOOK, DOMAINS, Domain, Plan
from rules.games.undead.model.pools import Result, Throw
from rules.games.undead.model.reports import Notes, Turned
from rules.games.undead.model.sheet import MAX_TALLY
from rules.games.undead.model.state import RAIDS, Raid, UndeadPlay
from rules.games.undead.rolls import assists
from rules.games.undead.world import board, domains, factions

_OPENINGS: dict[Result, str] = {
    "failure": "It starts badly, and consequences land.",
    "mixed": "It starts on even terms.",
    "success": "The dead have the upper hand.",
    "critical": "The dead have the upper hand, and a lucky break.",
}


def launch(
    play: UndeadPlay,
    domain: Domain,
    plan: Plan,
    target: Domain | None = None,
    *,
    as_zombies: bool = False,
) -> list[Event]:
    domains.during(play, "planning")
    conquest = play.state.conquest
    if conquest.burnt_out:
        play.bar("The Candle is out. All that is left is /conquest final.")
    if conquest.assault not in (None, domain):
        play.bar(f"The living are assaulting {conquest.assault}, so the raid is fought there.")
    raid = conquest.raid = Raid(domain=domain, target=target or domain, plan=plan)
    front = conquest.front(raid.target)
    notes, throws = [f"For {domain.title()}. {BOOK.plans[plan]}."], []
    notes += muster.gather(play, as_zombies=as_zombies, desperate=bool(conquest.assault))
    notes += muster.trails(play)
    if conquest.hardened:
        notes += factions.fortify(play, raid.target, secret=False)
    if as_zombies:
        raid.shambled = [each.id for each in characters.on_stage(play)]
    else:
        throw, more = _engage(play, domain, raid.target)
        notes, throws = [*notes, *more], [throw]
        notes += death.entrance(play) if throw.succeeded else []
    conquest.hardened = False
    title = f"{'Assault by' if conquest.assault else plan.title()} {front.faction}"
    mood = domains.atmosphere(play, domain)
    told = Turned(title=title, verdict=mood, throws=throws, notes=notes, why=["raid"])
    told.facts = fact("fought", front.faction)
    return [told, board.enter(play, "raid")]


def react(play: UndeadPlay) -> list[Event]:
    events = [*advancement.catch_up(play), *advancement.share_discoveries(play)]
    events += muster.latecomers(play)
    assists.drop_the_stale(play)
    return events


def gain_power(play: UndeadPlay, choice: str) -> list[Event]:
    domains.during(play, "raid", "aftermath")
    conquest, offered = play.state.conquest, board.powers(play)
    if not (conquest.raid and offered):
        raise Refusal("This raid has no power left to give. /conquest board shows what is next.")
    if conquest.phase == "raid" and not play.by_gm:
        raise Refusal("In the middle of a raid, only a GM can grant power. Win it first.")
    choice, conquest.raid.power_owed = choose(choice, offered, "power on offer"), False
    if choice == board.RATING:
        front = conquest.front(conquest.raid.domain)
        front.rating += 1
        return [Turned(title=f"{conquest.raid.domain.title()} rises to {front.rating}")]
    ability = ABILITIES[choice]
    front = conquest.front(choose(ability.source, DOMAINS, "domain"))
    front.abilities = list(dict.fromkeys([*front.abilities, choice]))[:3]
    return [Turned(title=f"{ability.source.title()} gains {choice}", notes=[ability.summary])]


def beat_threat(play: UndeadPlay, domain: Domain) -> list[Event]:
    if play.state.conquest.front(domain).threat and not play.state.conquest.raiding:
        play.bar("A threat is dealt with in a raid.")
    return [Turned(title="A threat is ended", notes=domains.lift(play, domain), why=["tides"])]


def finish(play: UndeadPlay, *, won: bool) -> list[Event]:
    domains.during(play, *RAIDS)
    conquest, raid = play.state.conquest, play.state.conquest.raid
    if conquest.phase == "final":
        return _conclude(play, won=won)
    notes = factions.settle_confronted(play, raid.target if raid else None, won=won)
    if conquest.phase == "discovery":
        return _end_discovery(play, notes + muster.disband(play), won=won)
    if raid and not won:
        raid.power_owed = False
    if won and conquest.assault and conquest.front(conquest.assault).threat:
        notes += domains.lift(play, conquest.assault)
    notes, conquest.assault = notes + muster.disband(play), None
    title = "The raid is won" if won else "The raid is lost"
    told = Turned(title=title, notes=notes, grim=not won, why=["raid"])
    return [told, board.enter(play, "aftermath")]


def discover(play: UndeadPlay, seeking: str) -> list[Event]:
    """A raid outside the domains: no engagement, no power and no aftermath."""
    domains.during(play, "planning")
    conquest = play.state.conquest
    if not conquest.discoveries:
        raise Refusal("No discovery raid is open. /campaign rules has them under advancement.")
    if conquest.assault:
        play.bar("The living are assaulting, and that must be fought first.")
    conquest.seeking = read_note(seeking)
    notes = muster.gather(play, as_zombies=False, desperate=False)
    told = Turned(
        title="A discovery raid", verdict=conquest.seeking, notes=notes, why=["discovery"]
    )
    told.facts = fact("news", f"They went seeking “{conquest.seeking}”")
    return [told, board.enter(play, "discovery")]


def _end_discovery(play: UndeadPlay, notes: Notes, *, won: bool) -> list[Event]:
    conquest = play.state.conquest
    if won and conquest.discoveries:
        conquest.discovered = min(conquest.discovered + conquest.discoveries.pop(0), MAX_TALLY)
    for each in characters.everyone(play):
        vitals.recover(each)
    notes += ["Everyone recovers.", *([] if won else ["It can be tried again."])]
    title = "The discovery is made" if won else "The discovery slips away"
    told = Turned(title=title, verdict=conquest.seeking, notes=notes, why=["discovery"])
    conquest.seeking = ""
    return [told, board.enter(play, "planning")]


def agree(play: UndeadPlay, dark_plan: str) -> list[Event]:
    domains.during(play, "planning", "conquest")
    plan = play.state.conquest.dark_plan = read_note(dark_plan)
    agreed = fact("news", f"They agreed on a dark plan: “{plan}”")
    return [Turned(title="The dark plan", notes=[plan], why=["final"], facts=agreed)]


def begin_final(play: UndeadPlay) -> list[Event]:
    domains.during(play, "planning")
    conquest = play.state.conquest
    if not conquest.burnt_out and play.state.candle_length:
        play.bar("The Candle is still burning.")
    if not (conquest.dark_plan or conquest.assault):
        raise Refusal("Agree on the dark plan first, and give it with /conquest plan.")
    notes = [conquest.dark_plan or "The living strike first, on every front."]
    notes += (
        muster.gather(play, as_zombies=False, desperate=True)
        + muster.trails(play)
        + death.entrance(play)
    )
    engaged = {domain: _engage(play, domain, domain) for domain in DOMAINS}
    notes += [f"{d.title()}: {note}" for d, (_, more) in engaged.items() for note in more]
    throws = [throw for throw, _ in engaged.values()]
    told = Turned(title="The final conquest", throws=throws, notes=notes, why=["final"])
    told.facts = fact("news", "The final conquest began")
    return [told, board.enter(play, "final")]


def dominate(play: UndeadPlay, domain: Domain) -> list[Event]:
    domains.during(play, "final")
    front = play.state.conquest.front(domain)
    if front.dominated:
        raise Refusal(f"{front.faction} has fallen already. /conquest board shows who stands.")
    if front.threat or front.defenses:
        play.bar(f"{domain.title()} has a threat or a defense left to overcome.")
    front.dominated, front.threat, front.defenses = True, None, []
    return [Turned(title=f"{front.faction} falls", notes=[f"{domain.title()} is dominated."])]


def _conclude(play: UndeadPlay, *, won: bool) -> list[Event]:
    conquest = play.state.conquest
    if won and not all(front.dominated for front in conquest.fronts.values()):
        play.bar("Victory takes all three domains, and not all are dominated.")
    title = "The dark plan is fulfilled" if won else "The living endure"
    told = Turned(title=title, notes=[*filter(None, [conquest.dark_plan])], grim=not won)
    return [told, board.enter(play, "won" if won else "lost")]


def _engage(play: UndeadPlay, domain: Domain, target: Domain) -> tuple[Throw, Notes]:
    conquest = play.state.conquest
    throw, notes = domains.roll(play, domain, hardened=conquest.hardened)
    notes.insert(0, _OPENINGS[throw.result])
    if not throw.succeeded:
        return throw, notes
    marks.post(play, "Tormented Landscape", f"a tier {conquest.corruption.rating} ritual")
    notes.append(f"Tormented Landscape is here, at tier {conquest.corruption.rating}.")
    front = conquest.front(target)
    standing = [each for each in front.defenses if not each.confronted]
    if domain == "horde" and standing:
        first = min(standing, key=lambda each: each.secret)
        first.secret, first.confronted = False, True
        notes.append(f"The Army of the Dead has overrun {first.name}.")
        if conquest.raid is None:
            front.defenses.remove(first)
    return throw, notes
