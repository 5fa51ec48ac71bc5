"""A power or a treatment asked for by command or from a sheet. In a fight, it is one's action."""

from rules.core.events import Event
from rules.games.superdead.combat.battlefield import positions, report
from rules.games.superdead.combat.battlefield.events import Became
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import blows
from rules.games.superdead.harm import treatment
from rules.games.superdead.harm.treatment import Care
from rules.games.superdead.heroes import powers
from rules.games.superdead.heroes.powers import Effort
from rules.games.superdead.model import people
from rules.games.superdead.model.fight import Fight, Fighter
from rules.games.superdead.model.ranges import IMMEDIATE
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.rollers import able, roller


def use_power(play: SuperPlay, effort: Effort, character: str | None = None) -> list[Event]:
    hero = roller(play, character, effort.rank, "rank", "power")
    if hero is None:
        return powers.use_without_a_sheet(play, effort)
    fight, fighter = _spend_the_phase(play, hero)
    events = people.act(play, hero, lambda play: powers.use(play, hero, effort))
    if not (fight and fighter):
        return events
    surges = len(fight.wild_surges)
    blows.go_wild(Ground(play, fight), fighter, events)
    if len(fight.wild_surges) > surges:  # the result card asks the GM about it
        report.note(fight, [Became(name=hero.name, state="unleashed")])
    return events


def treat(
    play: SuperPlay,
    character: str | None,
    patient_name: str | None,
    care: Care,
    difficulty: str | None,
) -> list[Event]:
    """In a fight it takes the whole round of both, and can't be done within an enemy's reach."""
    healer = able(play, character, "treat")
    patient = people.find(play, patient_name) if patient_name else healer
    fight, _ = _spend_the_phase(play, healer)
    if (other := _under_way(play, patient)) is not fight:
        play.bar(f"{(healer if fight else patient).name} is in a fight, and the other isn't in it.")
    for battle in filter(None, [fight or other]):
        pair = list(filter(None, map(battle.fighter, (healer.id, patient.id))))
        ground = Ground(play, battle)
        if any(ground.engaged(each) for each in pair):
            play.bar("An enemy is within immediate range. Drive them off or get clear first.")
        if positions.feet(pair[0], pair[-1]) > IMMEDIATE:
            play.bar(
                f"{healer.name} is too far from {patient.name}. Get within {IMMEDIATE} ft first."
            )
        if any(e.moved or e.fought or e.suppressing or e.treating for e in pair):
            play.bar(
                "Treatment takes the whole round of both, and this one is spent. Wait for the next."
            )
        for each in pair:
            each.treating = True
    return treatment.treat(play, healer, patient, care, difficulty)


def _under_way(play: SuperPlay, hero: Hero) -> Fight | None:
    fight = play.state.fight_with(hero.id)
    return fight if fight and fight.phase != "over" else None


def _spend_the_phase(play: SuperPlay, hero: Hero) -> tuple[Fight | None, Fighter | None]:
    fight = _under_way(play, hero)
    fighter = fight and fight.fighter(hero.id)
    if fight and fighter and not fight.showdown:
        if fight.resolving:
            play.bar("This phase is being resolved. Answer its result card, or wait for the next.")
        fighter.acted_in = sorted({*fighter.acted_in, fight.phase})
    return fight, fighter or None
