"""The three domains: their rolls, and the tides that empower and threaten them."""

from rules.core.refusal import Refusal
from rules.games.undead.heroes import vitals
from rules.games.undead.model import pools, sandboxes
from rules.games.undead.model.book import Domain
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Notes
from rules.games.undead.model.sheet import MAX_TALLY
from rules.games.undead.model.state import MAX_TIER, Phase, Threat, UndeadPlay

_NOW = {
    "unset": "The conquest hasn't begun. A GM starts it with /conquest setup.",
    "planning": "The next raid is being planned.",
    "raid": "A raid is under way.",
    "aftermath": "The aftermath has yet to be rolled.",
    "conquest": "This is the conquest phase.",
    "discovery": "A discovery raid is under way.",
    "final": "The final conquest is under way.",
    "won": "The campaign is over.",
    "lost": "The campaign is over.",
}


def during(play: UndeadPlay, *phases: Phase) -> None:
    if (phase := play.state.conquest.phase) not in phases:
        way_out = "" if phase == "unset" else " /conquest board shows what comes next."
        raise Refusal(f"That can't be done now. {_NOW[phase]}{way_out}")


def atmosphere(play: UndeadPlay, domain: Domain) -> str:
    """What the table has said that it is like, or else their theme's idea."""
    conquest = play.state.conquest
    theme = conquest.theme and sandboxes.SANDBOXES[conquest.theme].factions[domain].atmosphere
    return conquest.front(domain).atmosphere or theme or ""


def pool(play: UndeadPlay, domain: Domain, *, hardened: bool = False) -> dict[str, int]:
    front = play.state.conquest.front(domain)
    return {
        domain.title(): front.rating,
        "empowered": int(front.empowered),
        "threatened": -int(bool(front.threat)),
        "Adaptive Mutation": int(front.mutated),
        "higher stakes": -int(hardened),
    }


def has_a_second_wave(play: UndeadPlay, domain: Domain) -> bool:
    return domain == "horde" and "Endless Wave" in play.state.conquest.abilities


def roll(play: UndeadPlay, domain: Domain, *, hardened: bool = False) -> tuple[Throw, Notes]:
    front, notes = play.state.conquest.front(domain), []
    throw = pools.throw(play.dice, pool(play, domain, hardened=hardened))
    front.mutated = False
    if throw.result == "failure" and has_a_second_wave(play, domain):
        face = play.dice.roll(6)
        throw.faces, throw.result = [*throw.faces, face], pools.read([face])
        notes = [f"Endless Wave adds a {face}.", *(empower(play, domain) if face == 6 else [])]
    if front.empowered and not throw.succeeded:
        front.empowered = False
        notes.append(no_longer_empowered(domain))
    return throw, notes


def empower(play: UndeadPlay, domain: Domain) -> Notes:
    conquest = play.state.conquest
    front = conquest.front(domain)
    if front.threat:
        return [f"{domain.title()} is threatened, so it can't be empowered."]
    if front.empowered:
        return []
    front.empowered = True
    notes = [empowered(domain), *_adapt(play, domain)]
    if domain == "corruption" and "Essence Burn" in conquest.abilities:
        for each in vitals.present(play):
            each.sheet.receive("burn")
        notes.append("Essence Burn: anyone may trade shock for essence, with /undead use.")
    return notes


def empowered(domain: Domain) -> str:
    return f"{domain.title()} is empowered."


def no_longer_empowered(domain: Domain) -> str:
    return f"{domain.title()} is no longer empowered."


def threaten(play: UndeadPlay, domain: Domain, name: str | None = None) -> Notes:
    conquest = play.state.conquest
    front = conquest.front(domain)
    if front.threat and conquest.raiding:
        return [f"{domain.title()} is threatened again: a powerful foe enters the scene now."]
    if front.threat:
        conquest.assault = conquest.assault or domain
        return [f"{domain.title()} is threatened again. An assault is coming, with no recovery."]
    name = name or play.secret_dice.pick(sandboxes.threats(conquest.theme, domain))
    front.threat = Threat(name=name, tier=min(conquest.least_rot + conquest.noticed, MAX_TIER))
    front.empowered = conquest.noticed = False
    return [f"{domain.title()} is threatened: {name}, tier {front.threat.tier}."]


def lift(play: UndeadPlay, domain: Domain) -> Notes:
    front = play.state.conquest.front(domain)
    if front.threat is None:
        raise Refusal(f"{domain.title()} isn't threatened. /conquest board shows what is.")
    name, front.threat = front.threat.name, None
    return [f"{domain.title()} is free of its threat: {name}.", *_adapt(play, domain)]


def _adapt(play: UndeadPlay, domain: Domain) -> Notes:
    conquest = play.state.conquest
    if domain != "horde" or "Adaptive Mutation" not in conquest.abilities:
        return []
    conquest.mutations = min(conquest.mutations + 1, MAX_TALLY)
    return ["Adaptive Mutation: /undead use gives another domain a die."]
