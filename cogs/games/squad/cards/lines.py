"""Dice, HP and harm, as they read on any card."""

from collections import Counter

from bot.ui.cards import ButtonAction, Option, Rows
from bot.ui.markdown import dotted, escape
from cogs.kit.boards import reusable_menu
from rules.games.squad.harm.wounds import Harm, Treatment, Vitals
from rules.games.squad.model.ladder import Check, Throw


def thrown(roll: Throw) -> str:
    return f"d{roll.die} 🎲 **{roll.face}**"


def against(check: Check) -> str:
    bonus = f" + {check.bonus} resistance" if check.bonus else ""
    return f"{thrown(check)}{bonus} against {check.target}"


def hit_points(vitals: Vitals) -> str:
    condition = None if vitals.condition == "up" else f"**{vitals.condition}**"
    return dotted(f"{vitals.hp}/{vitals.max_hp} HP", condition)


def stopped(harm: Harm) -> list[str]:
    return [
        *(f"{escape(name)} {thrown(roll)} comes off" for name, roll in harm.stopped),
        *([f"**{escape(harm.wrecked)} is wrecked**"] if harm.wrecked else []),
    ]


def treatments(offered: list[Treatment], action: ButtonAction, *args: object) -> Rows:
    """A kit is named only where there is a choice of them."""
    kits = Counter(each.patient_id for each in offered)
    options = [
        Option(
            label=each.patient.name + (f": {each.kit.name}" if kits[each.patient_id] > 1 else ""),
            value=f"{each.patient_id},{each.kit.name}",
            note=f"{each.patient.hp}/{each.patient.max_hp} HP · {each.kit.name} d{each.kit.die}",
        )
        for each in offered
    ]
    return reusable_menu("Use medicine on…", action, options, *args)
