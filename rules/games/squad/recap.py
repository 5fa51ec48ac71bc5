"""What Zombie Squad's events mean for a recap."""

from rules.core.events import Event
from rules.core.facts import Fact, fact, fought
from rules.games.squad.combat.battles import Appeared
from rules.games.squad.combat.turning import Turned
from rules.games.squad.harm.wounds import Died, Hurt
from rules.games.squad.heroes.survivors import Packed


def facts(event: Event) -> list[Fact]:
    match event:
        case Appeared():
            return fought([event.name] * event.count)
        case Hurt():
            victim = fact("bitten" if event.bitten else "hurt", event.harm.victim.name)
            return victim if event.bitten or event.harm.lost else []
        case Died():
            return fact("died", event.name)
        case Turned():
            return fact("turned", event.name)
        case Packed(dropped=False):
            return fact("found", event.item.name)
    return []
