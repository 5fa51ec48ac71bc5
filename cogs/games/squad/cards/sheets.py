"""The cards for a survivor's sheet, and what changes it."""

from bot.ui.cards import Button, Card, Rows, Tone
from bot.ui.markdown import dotted, escape, pips
from cogs.games.squad.cards import actions
from cogs.kit.boards import reusable_button
from rules.games.squad.heroes import advancement, moves, survivors
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model.book import ABILITIES
from rules.games.squad.model.sheet import MAX_STUFF, Sheet, Stuff
from rules.games.squad.model.state import Survivor


def sheet_lines(sheet: Sheet) -> list[str]:
    dice = [f"{ability.title()} **d{sheet.die(ability)}**" for ability in ABILITIES]
    return [
        dotted(*dice[:2]),
        dotted(*dice[2:]),
        summary(sheet),
        pips(max(0, sheet.hp), sheet.max_hp),
        f"Out cold at 0 HP, dead at −{sheet.health}",
        *([f"+{sheet.resistance} against infection"] if sheet.resistance else []),
        "",
        f"__**Stuff**__ ({len(sheet.stuff)} of {MAX_STUFF})",
        *map(_item, sheet.stuff),
        *(["", escape(sheet.notes)] if sheet.notes else []),
    ]


def summary(sheet: Sheet) -> str:
    return dotted(
        f"**{sheet.hp}/{sheet.max_hp}** HP",
        f"{sheet.xp} XP",
        None if sheet.condition == "up" else f"**{sheet.condition}**",
        "bitten" if sheet.bitten else None,
    )


def sheet_controls(survivor: Survivor) -> Rows:
    sheet = survivor.sheet
    rolls = [
        reusable_button(ability.title(), actions.SHEET_TASK, survivor.id, ability, keep=True)
        for ability in ABILITIES
    ]
    rolls.append(reusable_button("Other task…", actions.ASK_TASK, survivor.id, keep=True))
    raises = [
        Button(
            label=f"Raise {ability.title()} ({cost} XP)",
            action=actions.SHEET_RAISE,
            args=f"{survivor.id},{ability}",
            style="primary",
        )
        for ability in ABILITIES
        if (cost := advancement.cost(sheet.die(ability))) and cost <= sheet.xp
    ]
    rows = {Move.TASK: rolls, Move.RAISE: raises}
    return [row for move, row in rows.items() if row and moves.is_fit(survivor, move)]


def packed(event: survivors.Packed) -> Card:
    verb = "drops" if event.dropped else "takes"
    return Card(title=escape(f"{event.name} {verb} {event.item.name}"), lines=[_item(event.item)])


def earned(event: advancement.Earned) -> Card:
    return Card(lines=[f"{escape(event.name)}: +{event.amount} XP, now **{event.xp}**"], why=["xp"])


def raised(event: advancement.Raised) -> Card:
    return Card(
        title=f"{escape(event.name)}'s {event.ability.title()} is now d{event.die}",
        lines=[f"It cost {event.cost} XP, leaving **{event.xp}**."],
        tone=Tone.GOOD,
        why=["xp"],
    )


def _item(item: Stuff) -> str:
    deals = f"deals {escape(item.deals)}" if item.deals else None
    return dotted(f"{escape(item.name)} **d{item.die}**", item.kind, deals)
