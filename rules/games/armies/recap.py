"""What Unknown Armies' events mean for a recap."""

import re

from rules.core.events import Event
from rules.core.facts import Fact, fact, fought
from rules.games.armies.combat.fights import Board
from rules.games.armies.combat.infection import Rose, Succumbed
from rules.games.armies.combat.wounds import Hurt
from rules.games.armies.heroes.advancement import Improved
from rules.games.armies.rolls.rolls import Rolled
from rules.games.armies.world.hideouts import Found


def facts(event: Event) -> list[Fact]:
    match event:
        case Board():
            foes = (re.sub(r" [0-9]+$", "", each.name) for each in event.order if each.foe_id)
            return fought(foes)
        case Hurt():
            harm = fact("bitten" if event.contact == "bite" else "hurt", event.name)
            return [*harm, *fact("died", event.name) * (event.condition == "dead")]
        case Succumbed():
            return fact("died", event.name)
        case Rose():
            return fact("turned", event.name)
        case Found():
            return fact("went", event.name)
        case Rolled(roll=roll) if roll.aim.deed == "scavenge" and roll.check.passed:
            return fact("found", roll.aim.name)
        case Improved():
            return fact("news", f"{event.name} raised {event.what} to {event.rating}")
    return []
