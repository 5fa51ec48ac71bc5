"""The cards for a survivor's sheet, and what changes it."""

from bot.ui.cards import Card, Menu, Option, Rows, Tone
from bot.ui.markdown import dotted, escape
from cogs.games.armies.cards import actions, extras
from cogs.games.armies.cards.builder import skills_button
from rules.games.armies.heroes import advancement, moves, relationships
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model.book import METERS, PASSIONS, STATS, Passion, Stat
from rules.games.armies.model.sheet import Notches, Sheet
from rules.games.armies.model.state import Survivor
from rules.games.armies.rolls.occasions import Occasion

_GLUE = "\N{NO-BREAK SPACE}"  # keeps a rating on its skill's line


def sheet_lines(sheet: Sheet) -> list[str]:
    marked = [meter for meter in METERS if sheet.notches(meter) != Notches()]
    return [
        summary(sheet),
        *(_stat(sheet, stat) for stat in STATS),
        "",
        f"⭐ **Obsession:** {escape(sheet.obsession) or 'none yet'}",
        *(_passion(sheet, passion) for passion in PASSIONS),
        *(f"**{meter.title()}:** {notches(sheet.notches(meter))}" for meter in marked),
        "",
        f"__**Relationships**__ ({sheet.pool} in the pool)",
        *(f"{escape(each.label)} **{each.points}**" for each in sheet.feelings),
        *(["", escape(sheet.notes)] if sheet.notes else []),
    ]


def summary(sheet: Sheet) -> str:
    callous = "callous" if sheet.callous else None
    return dotted(f"**{sheet.condition.capitalize()}**", sheet.weapon, f"{sheet.xp} XP", callous)


def notches(marks: Notches) -> str:
    return f"{marks.hardened} hardened, {marks.failed} failed"


def sheet_controls(survivor: Survivor) -> Rows:
    sheet = survivor.sheet
    options = [Option(label=f"{each.name} {each.rating}", value=each.name) for each in sheet.skills]
    rows: Rows = [
        Menu(
            placeholder=f"{kind.title()} check…",
            action=actions.SHEET_CHECK,
            args=f"{survivor.id},{kind}",
            options=options,
            prompt="",
            keeps_card=True,
        )
        for kind in ("significant", "major")
        if options
    ]
    rows.append([extras.add_button(Occasion("sheet", survivor.id))])
    building: Rows = [[skills_button(survivor.id)]] if sheet.unfinished else []
    return [*building, *(rows if moves.is_fit(survivor, Move.CHECK) else [])]


def earned(event: advancement.Earned) -> Card:
    return Card(lines=[f"{escape(event.name)}: +{event.amount} XP, now **{event.xp}**"], why=["xp"])


def improved(event: advancement.Improved) -> Card:
    paid = f"It cost {event.cost} XP, leaving **{event.xp}**."
    return Card(
        title=escape(f"{event.name}'s {event.what} is now {event.rating}"),
        lines=["A match under pressure teaches something." if event.cost is None else paid],
        tone=Tone.GOOD,
        why=["feeling" if event.what == advancement.POOL else "xp"],
    )


def felt(event: relationships.Felt) -> Card:
    return Card(
        title=f"{escape(event.name)}'s feelings change",
        lines=[f"{escape(label)} **{points or 'gone'}**" for label, points in event.points.items()],
        status=f"{event.pool} left in the pool",
        why=["feeling"],
    )


def _stat(sheet: Sheet, stat: Stat) -> str:
    held = (
        f"{escape(each.name)}{_GLUE}{each.rating}{'⭐' * sheet.is_obsession(each.name)}"
        for each in sheet.skills
        if each.stat == stat
    )
    return dotted(f"**{stat.title()} {sheet.stat(stat)}**", ", ".join(held))


def _passion(sheet: Sheet, passion: Passion) -> str:
    return dotted(
        f"**{passion.title()}:** {escape(getattr(sheet, passion)) or 'none yet'}",
        sheet.fear_meter if passion == "fear" else None,
        "*spent*" if passion in sheet.used.passions else None,
    )
