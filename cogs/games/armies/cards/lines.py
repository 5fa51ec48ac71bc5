"""Dice and buttons, as they read on any card."""

from bot.ui.markdown import dotted, escape
from rules.games.armies.model.percentile import UNSKILLED, Check

_VERDICTS = {
    "automatic": "no roll needed",
    "critical": "critical success",
    "strong": "success",
    "weak": "weak success",
    "failure": "failure",
    "fumble": "fumble",
}


def face(number: int) -> str:
    return f"{number % 100:02}"


def verdict(check: Check) -> str:
    words = _VERDICTS[check.grade]
    if check.hail_mary and check.passed:
        return "bare success"
    if check.grade == "strong" and check.kind != "major":
        words = f"strong {words}"
    return f"matched {words}" if check.matched and check.grade != "fumble" else words


def against(check: Check) -> str:
    if check.automatic:
        return f"skill {check.skill}"
    if check.hail_mary:
        needs = f"unskilled, needing 01 or a match up to {check.stat}"
    elif check.skill is None:
        needs = f"against {check.target} (unskilled: {check.stat} − {UNSKILLED})"
    else:
        weak = check.kind != "major" and check.stat > check.skill
        needs = f"against {check.skill}" + (f" (weak to {check.stat})" if weak else "")
    least = f"at least {check.minimum}" if check.minimum else None
    return dotted(f"🎲 **{face(check.face)}** {needs}", least)


def signed(modifiers: dict[str, int]) -> list[str]:
    return [f"{escape(cause)} {points:+}" for cause, points in modifiers.items()]


def counting(modifiers: dict[str, int]) -> list[str]:
    """As lines: none if nothing was added."""
    return [f"Counting {dotted(*signed(modifiers))}"] if modifiers else []
