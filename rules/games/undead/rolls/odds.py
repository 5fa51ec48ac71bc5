"""The chance of a roll, before any toggle is added to it."""

from rules.games.undead.model import pools
from rules.games.undead.model.book import Domain
from rules.games.undead.model.pools import Chances
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import resisting, throws
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import domains


def of_a_roll(play: UndeadPlay, who: Awakened, attempt: Attempt) -> Chances:
    """For their own action, spell, concoction or resistance."""
    if throws.shambles(who, attempt):
        return pools.chances(throws.rating(who, attempt))
    resists = attempt.kind == "resist"
    attempt = resisting.by_host(who, attempt) if resists else attempt
    watched = throws.is_watched(play, who) and not resists
    plain = pools.chances(sum(throws.pool(play, who, attempt, Overwatch=int(watched)).values()))
    return plain._replace(works=1) if "mercy" in who.sheet.gifts else plain


def of_a_domain(play: UndeadPlay, domain: Domain) -> float:
    """Of a success, since a mixed result only helps the living."""
    plain = pools.chances(sum(domains.pool(play, domain).values()))
    second = pools.chances(1).succeeds if domains.has_a_second_wave(play, domain) else 0
    return plain.succeeds + (1 - plain.works) * second
