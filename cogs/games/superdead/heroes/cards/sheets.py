"""The cards for a hero's sheet, and the buttons on it."""

from collections import Counter
from collections.abc import Sequence

from bot.ui.cards import Button, Menu, Option, Rows
from bot.ui.markdown import clip, counted, dotted, escape, pips
from cogs.games.superdead.common import actions
from rules.games.superdead.heroes.powers import SURGE_STRESS
from rules.games.superdead.model.book import ATTRIBUTES, BOOK
from rules.games.superdead.model.clock import spell_time
from rules.games.superdead.model.items import Item
from rules.games.superdead.model.sheet import MAX_WOUNDS, Power, Sheet
from rules.games.superdead.model.state import Hero
from rules.games.superdead.world.stakes import STAKES

_LIST_LENGTH = 300
_POWERS_SURGED = 12  # two options each, and a menu holds 25


def sheet_lines(sheet: Sheet) -> list[str]:
    """What changes in play comes first, since a sheet too long for Discord loses its end."""
    scores = [f"{name.title()} **{score}**" for name, score in sheet.scores.items()]
    lingering = [f"{tag.name} until {spell_time(tag.until)}" for tag in sheet.lingering]
    bonds = [f"{bond.name}{' (lost)' if bond.lost else ''}" for bond in sheet.bonds]
    gear = listed(gear_names(sheet.gear)) or "nothing"
    details = {
        "Lingering": lingering,
        "Needs": [STAKES[need].name for need in sheet.needs],
        "Disfigured": sheet.disfigurements,
        "Skills": sheet.skills,
        "Stunts": sheet.stunts,
        "Traits": sheet.traits,
        "Flaws": sheet.flaws,
        "Bonds": bonds,
        "Background": [sheet.background],
        "Relief": [sheet.relief],
    }
    return [
        dotted(*scores[:2]),
        dotted(*scores[2:]),
        dotted(f"Stress {pips(sheet.stress)}", *_strain(sheet)),
        dotted(f"Wounds {pips(sheet.wounds, MAX_WOUNDS)}", sheet.health, escape(sheet.injury)),
        *([f"🩸 Bitten, {spell_time(sheet.bitten_at)}"] if sheet.bitten_at is not None else []),
        level_line(sheet.level, sheet.xp, sheet.earned_level),
        f"**Gear {load(sheet.load, sheet.capacity)}:** {gear}",
        "",
        *(f"⚡ {power_line(power)}" for power in sheet.powers),
        "",
        *(f"**{name}:** {listed(items)}" for name, items in details.items() if any(items)),
    ]


def sheet_controls(hero: Hero) -> Rows:
    sheet = hero.sheet
    if sheet.end:
        return []
    saves = [
        Button(label=name.title(), action=actions.SHEET_SAVE, args=f"{hero.id},{name}")
        for name in ATTRIBUTES
    ]
    uses = [Option(label=f"{p.name} +{p.rank}", value=f"0,{p.name}") for p in sheet.powers]
    surges = [
        Option(
            label=f"{power.name} +{power.rank}, {counted(dice, 'more die', 'more dice')}",
            value=f"{dice},{power.name}",
            note=f"Costs {SURGE_STRESS[dice]} stress",
        )
        for power in sheet.powers[:_POWERS_SURGED]
        for dice in (1, 2)
    ]
    menus = [
        Menu(placeholder=placeholder, action=actions.SHEET_POWER, args=hero.id, options=options)
        for placeholder, options in [("Use a power…", uses), ("Surge…", surges)]
        if options
    ]
    more = [
        Button(label=label, action=action, args=hero.id, keeps_card=True)
        for label, action, applies in [
            ("Gear", actions.GEAR_LIST, sheet.gear),
            ("Bonds", actions.BOND_LIST, sheet.bonds),
            ("Level up", actions.LEVEL_OPEN, sheet.earned_level > sheet.level),
            ("Face the fifth wound", actions.WOUND_BRINK, sheet.dying),
        ]
        if applies
    ]
    return [saves, *menus, *([more] if more else [])]


def summary(sheet: Sheet) -> str:
    bitten = "bitten" if sheet.bitten_at is not None else None
    powers = listed([f"{power.name} +{power.rank}" for power in sheet.powers], 100)
    state = dotted(
        f"level {sheet.level}", f"stress {sheet.stress}", *_strain(sheet), sheet.health, bitten
    )
    return f"{state}\n{powers}".strip()


def power_line(power: Power) -> str:
    losses = {
        "soaked": power.soaked,
        "suppressed": power.suppressed,
        "out of control": power.drained or power.weakened,
    }
    drawback = power.drawback
    causes = ", ".join(cause for cause, applies in losses.items() if applies)
    return dotted(
        f"{escape(power.name)} **+{power.rank}**" + (f" of +{power.base_rank}" if causes else ""),
        causes,
        escape(": ".join(filter(None, [drawback.name, drawback.detail]))) if drawback else None,
        "blocked" if power.blocked else None,
    )


def level_line(level: int, xp: int, earned_level: int) -> str:
    if earned_level > level:
        return f"Level **{level}** · {xp} XP · **level {level + 1} is ready**"
    goal = f" of {BOOK.levels[level]}" if level < len(BOOK.levels) else ""
    return f"Level **{level}** · {xp}{goal} XP"


def load(carried: int, capacity: int) -> str:
    return f"{carried}/{capacity}{', overloaded' if carried > capacity else ''}"


def gear_names(gear: Sequence[Item]) -> list[str]:
    names = Counter(
        f"{item.name} [{item.rounds}]"
        if item.fired or (item.calibre and item.is_weapon)
        else item.name
        for item in gear
    )
    return [name if count == 1 else f"{name} ×{count}" for name, count in names.items()]


def listed(names: Sequence[str], length: int = _LIST_LENGTH) -> str:
    """As many as fit, then a count of the rest."""
    shown = [clip(name, length) for name in names[:1]]
    for name in names[1:]:
        if len(", ".join([*shown, name])) > length:
            break
        shown.append(name)
    rest = [f"and {len(names) - len(shown)} more"] if len(shown) < len(names) else []
    return ", ".join([*map(escape, shown), *rest])


def _strain(sheet: Sheet) -> list[str]:
    marks = {
        "**cracked**": sheet.cracked,
        "burdened": sheet.burdened,
        "**incapacitated**": sheet.incapacitated,
    }
    return [mark for mark, applies in marks.items() if applies]
