"""A hit on an NPC, which nobody is asked about, and damage to anyone outside a fight's round."""

from rules.core.events import Audience, Event
from rules.core.parsing import read_name
from rules.games.superdead.harm import defences, standing_orders, wounds
from rules.games.superdead.model import people
from rules.games.superdead.model.items import Harm
from rules.games.superdead.model.npc import Npc
from rules.games.superdead.model.state import Hero, Hit, SuperPlay


class FoeHarmed(Event, kind="superdead.FoeHarmed"):
    name: str
    condition: str
    wounds: int | None = None  # only behind the screen


def wound_npc(play: SuperPlay, person: Hero, npc: Npc, hit: Hit) -> tuple[FoeHarmed, FoeHarmed]:
    """They use all their armour, and soak only what would put them down.

    Returns what the table sees, and what the GMs see.
    """
    sheet = npc.sheet
    armoured = defences.armour_choices(sheet, hit)[0]
    needed = npc.wounds + armoured.wounds - npc.toughness + 1
    can_stay_up = needed <= sum(power.rank for power in sheet.powers)
    defence = standing_orders.soaking(sheet, armoured, needed if can_stay_up else 0)
    wounded, *_ = wounds.land(play.behind_the_screen(), person, hit, defence)
    assert isinstance(wounded, wounds.Wounded)
    npc.set_wounds(npc.wounds + wounded.met.wounds)
    play.state.brinks.pop(person.id, None)
    seen = FoeHarmed(name=person.name, condition=npc.condition)
    return seen, seen.model_copy(update={"wounds": npc.wounds})


def deal(
    play: SuperPlay, person: Hero, damage: int, kind: Harm | None, source: str | None, arm: str = ""
) -> list[Event]:
    source = read_name(source, "source") if source else ""
    hit = wounds.new_hit(play, person, source, kind, damage=damage, arm=arm)
    if (npc := people.npc_of(play, person)) is None:
        return wounds.strike(play, person, hit)
    seen, in_full = wound_npc(play, person, npc, hit)
    in_full.audience, in_full.quiet = Audience.GMS, True
    return [*([seen] if npc.met else []), *([in_full] if play.by_gm else [])]
