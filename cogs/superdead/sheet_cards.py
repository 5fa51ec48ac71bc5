"""How a hero's sheet reads."""

from bot.text import dotted, escape, pips
from rules.superdead.clock import spell_time
from rules.superdead.sheet import MAX_WOUNDS, Power, Sheet


def sheet_lines(sheet: Sheet) -> list[str]:
    scores = [f"{name.title()} **{score}**" for name, score in sheet.scores.items()]
    details = {
        "Skills": ", ".join(sheet.skills),
        "Background": sheet.background,
        "Flaws": ", ".join(sheet.flaws),
        "Relief": sheet.relief,
    }
    return [
        dotted(*scores[:2]),
        dotted(*scores[2:]),
        "",
        *(f"⚡ {power_line(power)}" for power in sheet.powers),
        "",
        dotted(f"Stress {pips(sheet.stress)}", *_strain(sheet)),
        dotted(f"Wounds {pips(sheet.wounds, MAX_WOUNDS)}", sheet.health),
        *([f"🩸 Bitten, {spell_time(sheet.bitten_at)}"] if sheet.bitten_at is not None else []),
        "",
        *(f"**{name}:** {escape(text)}" for name, text in details.items() if text),
    ]


def summary(sheet: Sheet) -> str:
    bitten = "bitten" if sheet.bitten_at is not None else None
    return dotted(f"stress {sheet.stress}", *_strain(sheet), sheet.health, bitten)


def power_line(power: Power) -> str:
    line = f"{escape(power.name)} **+{power.rank}**"
    if power.rank == power.base_rank:
        return line
    return f"{line} (+{power.base_rank} once stress drops)"


def _strain(sheet: Sheet) -> list[str]:
    marks = {"**cracked**": sheet.cracked, "burdened": sheet.burdened}
    return [mark for mark, applies in marks.items() if applies]
