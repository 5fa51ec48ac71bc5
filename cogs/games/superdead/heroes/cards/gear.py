"""The cards for gear."""

from collections import Counter

from bot.ui.cards import Card, Tone
from bot.ui.markdown import counted, dotted, escape
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.rolls import save_lines, save_rulings
from cogs.games.superdead.heroes.cards.sheets import load
from cogs.kit.paging import paged
from rules.games.superdead.heroes import gear
from rules.games.superdead.heroes.ammunition import Loaded
from rules.games.superdead.model.items import Item
from rules.games.superdead.model.state import Hero

_A_PAGE = 15


def item_line(item: Item) -> str:
    return dotted(
        f"**{escape(item.name)}**",
        item.damage and f"{escape(item.damage)}{' blunt' if item.blunt else ''}",
        item.point_blank and f"{escape(item.point_blank)} at immediate range",
        f"suppression {item.suppression}" if item.suppression else None,
        f"{item.range} range" if item.range != "immediate" else None,
        item.calibre and f"{item.rounds}/{item.magazine} {escape(item.calibre)}",
        f"armour {item.armour} against {', '.join(item.stops)}, d{item.durability}"
        if item.armour
        else None,
        counted(item.slots, "slot") if item.slots != 1 else None,
        item.rarity,
    )


def inventory(hero: Hero, page: int) -> Card:
    lines = Counter(map(item_line, hero.sheet.gear))
    shown, status, arrows = paged(
        [line if count == 1 else f"{count} × {line}" for line, count in lines.items()],
        page,
        _A_PAGE,
        actions.GEAR_LIST,
        f"{hero.id},",
    )
    return Card(
        title=f"{escape(hero.name)} carries {load(hero.sheet.load, hero.sheet.capacity)}",
        lines=list(shown) or ["Nothing. Try `/gear scavenge`."],
        status=status,
        rows=arrows,
        why=["carry"],
    )


def catalogue(items: list[Item], page: int) -> Card:
    shown, status, arrows = paged(items, page, _A_PAGE, actions.GEAR_BOOK)
    return Card(title="All the gear", lines=list(map(item_line, shown)), status=status, rows=arrows)


def moved(event: gear.GearMoved) -> Card:
    giver, *receiver = event.loads
    what = event.item.name if event.count == 1 else f"{event.count} × {event.item.name}"
    to = "".join(f" to {each.name}" for each in receiver)
    return Card(
        title=escape(f"{giver.name} {event.how} {what}{to}"),
        lines=[item_line(event.item), *filter(None, map(_load_line, event.loads))],
        why=["carry"],
    )


def sought(event: gear.Sought) -> Card:
    name, found = event.load.name, event.found
    if event.paid:
        title = f"{name} {'trades' if found else 'cannot trade'} {event.paid} for {event.wanted}"
    else:
        title = f"{name} finds {found.name}" if found else f"{name} can't find {event.wanted}"
    gained = [item_line(found), _load_line(event.load)] if found else []
    return Card(
        title=escape(title),
        lines=[*save_lines(event.saved), *gained],
        tone=Tone.GOOD if found else Tone.WARNING,
        why=["scavenge", *save_rulings(event.saved)],
    )


def invented(event: gear.Invented) -> Card:
    title = "Out of the catalogue" if event.forgotten else "Added to the catalogue"
    status = "🔒 Players won't see it until a hero has it." if event.secret else ""
    return Card(title=title, lines=[item_line(event.item)], status=status, tone=Tone.GOOD)


def loaded(event: Loaded) -> Card:
    deed = f"fires {counted(event.fired, 'round')}" if event.fired else "reloads"
    gun = event.gun
    left = f"{escape(gun.name)}: **{gun.rounds}**/{gun.magazine}"
    return Card(
        title=f"{escape(event.name)} {deed}",
        lines=[dotted(left, counted(event.spares, "spare magazine"))],
        why=["ammo"],
    )


def _load_line(carrier: gear.Load) -> str:
    if carrier.load is None:
        return ""
    return f"{escape(carrier.name)} carries {load(carrier.load, carrier.capacity)}"
