"""Running from a horde, which goes by range bands, and standing against one."""

from collections.abc import Iterable

from rules.core.events import Event
from rules.games.superdead.combat.battlefield import positions, report
from rules.games.superdead.combat.battlefield.events import Moved, Tried
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import blows
from rules.games.superdead.heroes import powers
from rules.games.superdead.heroes.powers import Effort, exert
from rules.games.superdead.heroes.stress import take_stress
from rules.games.superdead.model.fight import Extra, Fighter
from rules.games.superdead.model.ranges import band_at, shifted
from rules.games.superdead.rolls.saves import hero_save


def run(ground: Ground, fighter: Fighter) -> bool:
    """Whether they have left every horde behind."""
    play, hordes = ground.play, ground.hordes
    hero, bands = positions.body(play, fighter), [positions.distance(h, fighter) for h in hordes]
    if "immediate" in bands:
        return False
    saves = [hero_save(play, hero, "athletics")]
    if not saves[0].save.passed:
        saves.append(hero_save(play, hero, "athletics"))
    steps = 1 if saves[0].save.passed else 0 if saves[1].save.passed else -1
    chasing = [horde for horde in hordes if steps >= 0 or not horde.held]
    for horde in chasing:
        horde.ranges[hero.id] = shifted(positions.distance(horde, fighter), steps)
    band = band_at(min(positions.feet(horde, fighter) for horde in hordes))
    verb = (
        "pulls ahead to" if steps > 0 else "loses ground, to" if steps and chasing else "stays at"
    )
    clear = steps == 1 and set(bands) == {"far"}
    outcome = "outruns the horde" if clear else f"{verb} {band} range"
    outcome = "is caught by the horde" if band == "immediate" else outcome
    report.tell(
        play,
        ground.fight,
        fighter,
        Tried(name=hero.name, purpose="run", outcome=outcome, saves=saves),
    )
    if steps < 0 and chasing:
        _frighten(ground, fighter)
    return clear


def gain_on(ground: Ground, horde: Extra, still: Iterable[Fighter]) -> None:
    """A horde closes one band on whoever isn't running."""
    for fighter in still:
        if (band := positions.distance(horde, fighter)) != "immediate":
            horde.ranges[fighter.id] = band = shifted(band, -1)
            name = positions.name_of(ground.play, fighter)
            report.note(
                ground.fight, [Moved(name="The horde", move="advance", toward=name, band=band)]
            )
            _frighten(ground, fighter)


def stand(ground: Ground, fighter: Fighter) -> list[Event]:
    """Their power is rolled, and the GM says what it does to the horde."""
    play, order = ground.play, fighter.order
    if not (order.stands and ground.hordes and ground.can(fighter, "power")):
        return []
    hero = positions.body(play, fighter)
    able = powers.usable(play, hero)
    picked = [each for each in able if each.name in (order.melee_with, order.ranged_with)]
    if not able:
        return []
    effort, order.surge = Effort([*picked, *able][0].name, order.surge), 0
    _, events = exert(play, hero, effort)
    blows.go_wild(ground, fighter, events)
    return report.note(ground.fight, events)


def _frighten(ground: Ground, fighter: Fighter) -> None:
    if not isinstance(fighter, Extra):
        report.note(
            ground.fight, [take_stress(ground.play, positions.body(ground.play, fighter), 1)]
        )
