"""Dice, HP and harm, as they read on any card."""

from bot.text import dotted, escape
from rules.squad.ladder import Check, Throw
from rules.squad.wounds import Harm, Vitals


def thrown(roll: Throw) -> str:
    return f"d{roll.die} 🎲 **{roll.face}**"


def against(check: Check) -> str:
    bonus = f" + {check.bonus} resistance" if check.bonus else ""
    return f"{thrown(check)}{bonus} against {check.target}"


def hit_points(vitals: Vitals) -> str:
    condition = None if vitals.condition == "up" else f"**{vitals.condition}**"
    return dotted(f"{vitals.hp}/{vitals.max_hp} HP", condition)


def harmed(harm: Harm) -> str:
    return dotted(
        *(f"{escape(name)} {thrown(roll)}" for name, roll in harm.stopped),
        f"**{escape(harm.wrecked)} is wrecked**" if harm.wrecked else None,
        f"loses **{harm.lost}**" if harm.lost else "no harm done",
        hit_points(harm.victim),
    )
