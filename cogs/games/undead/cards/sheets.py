"""The cards for a sheet."""

from collections.abc import Sequence

from bot.ui.cards import Rows
from bot.ui.markdown import dotted, escape, pips
from cogs.games.undead.cards import offers
from rules.games.undead.heroes import allowed, marks
from rules.games.undead.model.book import ABILITIES, ACTIONS, ATTRIBUTE_OF, ATTRIBUTES
from rules.games.undead.model.sheet import MAX_STRESS, Pack, Sheet
from rules.games.undead.model.state import Awakened

_FATES = {
    "awake": None,
    "destroyed": "**destroyed**",
    "ritual": "**awaiting a ritual**",
    "zombie": "**returning as a zombie**",
    "gone": "**gone for good**",
}


def sheet_lines(sheet: Sheet) -> list[str]:
    bane = f"Hurt by {escape(sheet.anti_type)}" if sheet.anti_type else ""
    ratings = [
        f"*{each.title()}:* "
        + ", ".join(
            f"{a.title()} **{sheet.dots.get(a, 0)}**" for a in ACTIONS if ATTRIBUTE_OF[a] == each
        )
        for each in ATTRIBUTES
    ]
    supply = f"Supply {max(0, sheet.max_supply - sheet.supply_used)}/{sheet.max_supply}"
    defenses = [f"{d} (spent)" if d in sheet.defenses_used else d for d in sheet.all_defenses]
    lines = [
        dotted(f"**{sheet.calling}**", escape(sheet.type)),
        bane,
        summary(sheet),
        *([] if sheet.hive else ratings),
        _pools(sheet),
        *(f"**{name}**: {ABILITIES[name].summary}" for name in sheet.known),
        _listed("Gear", sheet.gear),
        _listed("Trophies", sheet.trophies or ["none"])
        if "Collector" in sheet.known
        else dotted(supply, escape(", ".join(sheet.supplies))),
        _listed("Defenses", defenses),
        _listed("Banked", sheet.banked),
        *map(pack_line, sheet.packs),
        *(f"📌 {escape(mark.label)}, *{marks.UNTIL[mark.lasts]}*" for mark in sheet.marks),
        escape(sheet.notes),
    ]
    return [line for line in lines if line]


def summary(sheet: Sheet) -> str:
    return dotted(
        f"Stress {pips(sheet.stress, MAX_STRESS)}",
        f"Essence **{sheet.essence}**",
        f"{sheet.form} form" if sheet.hive else f"Rot **{sheet.rot}**",
        f"shock: {', '.join(sheet.shock)}" if sheet.shock else None,
        "**exposed**" if sheet.exposed else None,
        "**mindless**" if sheet.mindless else None,
        f"compelled: {sheet.compel}" if sheet.compel else None,
        f"**about to be {sheet.blow}**" if sheet.blow else None,
        "**facing death**" if sheet.imperilled else None,
        "playing a zombie" if sheet.zombie else None,
        _FATES[sheet.fate],
    )


def sheet_controls(who: Awakened) -> Rows:
    return offers.own_rows(who, allowed.worth_offering(who))


def _pools(sheet: Sheet) -> str:
    counts = {
        "Mutation": sheet.mutation,
        "Doom": sheet.doom,
        "Rampage dice": sheet.rampage,
        "XP": sheet.xp,
        "Advancements": sheet.advancements,
        "Minion picks": sheet.picks,
        "Stress owed": sheet.cost_owed,
        "Shock owed": sheet.shock_owed,
    }
    return dotted(*(f"{name} **{count}**" for name, count in counts.items() if count))


def _listed(heading: str, names: Sequence[str]) -> str:
    return f"{heading}: {escape(', '.join(names))}" if names else ""


def pack_line(pack: Pack) -> str:
    traits = {"morale": pack.morale, "temporary": pack.temporary, "flawed": pack.flawed}
    return dotted(
        f"💀 **{escape(pack.name)}**",
        ", ".join(f"{action.title()} {dots}" for action, dots in pack.dots.items()),
        *pack.upgrades,
        pack.loaned,
        *(name for name, held in traits.items() if held),
        None if pack.condition == "whole" else f"**{pack.condition}**",
    )
