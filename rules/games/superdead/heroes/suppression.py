"""What anti-mutant weapons do to powers."""

from rules.core.events import Event
from rules.games.superdead.model.sheet import Power, Sheet
from rules.games.superdead.model.state import Hero


class Suppressed(Event, kind="superdead.Suppressed"):
    name: str
    steps: int  # 0 when it is lifted
    powers: list[Power]
    incapacitated: bool


def suppress(hero: Hero, steps: int) -> Suppressed:
    """Each step takes a rank from the highest power. In a tie, the one listed later gives way."""
    sheet = hero.sheet
    if not steps:
        lift(sheet)
    for _ in range(steps):
        highest = max(reversed(sheet.powers), key=lambda power: power.rank, default=None)
        if highest is None or highest.rank <= 1:
            sheet.incapacitated = True
            break
        highest.suppressed += 1
    return Suppressed(
        name=hero.name,
        steps=steps,
        powers=[power.model_copy(deep=True) for power in sheet.powers],
        incapacitated=sheet.incapacitated,
    )


def lift(sheet: Sheet) -> None:
    sheet.incapacitated = False
    for power in sheet.powers:
        power.suppressed = 0
