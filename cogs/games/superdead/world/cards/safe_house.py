"""The cards for the safe house, its stash and its meals."""

from collections import Counter
from collections.abc import Sequence

from bot.ui.cards import MAX_OPTIONS, Card, Menu, Option, Tone
from bot.ui.markdown import counted, escape
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.sheets import gear_names, listed
from rules.games.superdead.model.items import Item
from rules.games.superdead.world import safe_house


def shown(event: safe_house.SafeHouseShown) -> Card:
    days = event.rations // max(1, event.mouths)
    food = (
        f"🍞 {event.rations} Rations for {counted(event.mouths, 'mouth')}: {counted(days, 'day')}"
    )
    moves = [
        ("Put in…", actions.STASH_PUT, event.carried),
        ("Take out…", actions.STASH_TAKE, event.stash),
    ]
    return Card(
        title=f"🏠 {escape(event.name)}",
        lines=[
            f"**Residents:** {listed(event.residents) or 'none'}",
            f"**Stash:** {listed(gear_names(event.stash), 2000) or 'empty'}",
            *[food] * event.food,
        ],
        status="" if event.there else "The party is elsewhere.",
        rows=[
            Menu(
                placeholder=label,
                action=action,
                args=event.hero_id,
                options=_options(items),
                picks=(1, MAX_OPTIONS),
            )
            for label, action, items in moves
            if event.hero_id and items
        ],
        why=["home"],
    )


def arranged(event: safe_house.SafeHouseSet) -> Card:
    lines = [f"Residents: {listed(event.residents)}"] if event.residents else []
    lines += ["Everyone eats one Rations at each midnight."] * event.food
    return Card(
        title=f"🏠 {escape(event.name)} is the safe house",
        lines=lines,
        tone=Tone.GOOD,
        why=["home"],
    )


def stashed(event: safe_house.Stashed) -> Card:
    counts = Counter(event.items).items()
    things = listed([name if count == 1 else f"{name} ×{count}" for name, count in counts], 150)
    if event.name is None:
        return Card(title=f"Into the stash: {things}")
    return Card(title=f"{escape(event.name)} {'takes' if event.taken else 'stashes'} {things}")


def fed(event: safe_house.Fed) -> Card:
    lines = [f"🍞 {event.eaten} Rations eaten, {event.left} left."]
    lines += [f"Going hungry: {listed(event.hungry)}."] if event.hungry else []
    lines += [f"**Gone in search of food: {listed(event.gone)}.**"] if event.gone else []
    return Card(lines=lines, tone=Tone.BAD if event.hungry else Tone.PLAIN, why=["home"])


def _options(items: Sequence[Item]) -> list[Option]:
    counts = Counter(item.name for item in items).most_common(MAX_OPTIONS)
    return [
        Option(label=name, value=name, note=f"One of {n}" if n > 1 else "") for name, n in counts
    ]
