"""Meeting a hit without asking. No order ever brings a hero to the fifth wound unasked."""

from collections.abc import Mapping

from rules.core.events import Event, Receipt
from rules.games.superdead.harm import defences, wounds
from rules.games.superdead.harm.defences import Defence, Forecast
from rules.games.superdead.model.sheet import Sheet, StandingOrders
from rules.games.superdead.model.state import Hero, Hit, SuperPlay


class OrdersGiven(Receipt, kind="superdead.OrdersGiven"):
    name: str
    orders: StandingOrders


def defence(hero: Hero, hit: Hit, *, forced: bool = False, by_post: bool = False) -> Defence | None:
    """None if the player has to be asked. When `forced`, "ask" means armour and no soak."""
    sheet, orders = hero.sheet, hero.sheet.orders
    if not wounds.has_a_choice(hero, hit):
        return Defence()
    choices = defences.armour_choices(sheet, hit)
    armoured = choices[-1] if orders.armour == "never" else choices[0]
    ask_armour = orders.armour == "ask" and len(choices) > 1 and not by_post
    ask_soak = orders.soak == "ask" and armoured.wounds and any(p.rank for p in sheet.powers)
    if (ask_armour or ask_soak) and not forced:
        return None
    ranks = {
        "always": armoured.wounds,
        "to avoid being wounded": armoured.track - wounds.WOUNDED + 1,
    }
    chosen = soaking(sheet, armoured, ranks.get(orders.soak, 0))
    return None if defences.forecast(sheet, hit, chosen).fifth_wound else chosen


def soaking(sheet: Sheet, armoured: Forecast, ranks: int) -> Defence:
    """Each rank comes from whichever power then has most, so none runs dry before it must."""
    left = [power.rank for power in sheet.powers]
    for _ in range(min(ranks, sum(left))):
        left[left.index(max(left))] -= 1
    soak = [power.rank - kept for power, kept in zip(sheet.powers, left, strict=True)]
    return Defence(armour=armoured.defence.armour, soak=soak)


def give(play: SuperPlay, hero: Hero, given: Mapping[str, str | None]) -> list[Event]:
    for name, order in given.items():
        if order is not None:
            setattr(hero.sheet.orders, name, order)
    return [OrdersGiven(player_id=play.member_id, name=hero.name, orders=hero.sheet.orders)]
