"""Dice, HP and harm, as they read on any card."""

from bot.ui.cards import MAX_OPTIONS, ButtonAction, Option, Rows
from bot.ui.markdown import dotted, escape
from cogs.kit.boards import reusable_menu
from rules.games.squad.harm.wounds import Harm, Patient, Vitals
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


def treatments(patients: list[Patient], action: ButtonAction, args: str = "") -> Rows:
    options = [
        Option(label=each.name, value=key, note=f"{each.hp}/{each.max_hp} HP")
        for key, each in patients[:MAX_OPTIONS]
    ]
    return reusable_menu("Use medicine on…", action, options, args)
