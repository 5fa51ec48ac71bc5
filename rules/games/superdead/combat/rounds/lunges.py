"""Zombies going for a bite, and people getting out of the way."""

from collections import Counter

from rules.core.events import Event
from rules.games.superdead.combat.battlefield import positions, report
from rules.games.superdead.combat.battlefield.events import Dodged, Lunged
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.harm import bites, defences, turning
from rules.games.superdead.heroes import gear
from rules.games.superdead.model import people
from rules.games.superdead.model.fight import ZOMBIE_ATHLETICS, Extra, Fight, Fighter
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.difficulty import Difficulty, Source
from rules.games.superdead.rolls.saves import hero_save, roll_save

_SPRAY = Source(name="popper", modifier=1)


def lunge(ground: Ground, zombies: Extra) -> list[Event]:
    """Spread evenly over all in reach, of any side, with the remainder at random."""
    play, fight = ground.play, ground.fight
    prey = {each.id: each for each in ground.engaged(zombies)}
    if not prey or zombies.netted or zombies.kind is None:
        return []
    each, spare = divmod(zombies.count, len(prey))
    unlucky = play.dice.pick_distinct(list(prey), spare)
    counts = Counter({key: each + (key in unlucky) for key in prey})
    named = {positions.name_of(play, prey[key]): count for key, count in (+counts).items()}
    report.note(fight, [Lunged(counts=named)])
    events: list[Event] = []
    for key in counts.elements():
        if play.state.house_rules.bite_roll == "defender":
            fight.lunges.setdefault(key, []).append("bite")
            continue
        save = roll_save(play, ZOMBIE_ATHLETICS[zombies.kind])
        name = positions.name_of(play, prey[key])
        dodged = Dodged(name=name, popper=False, save=save, by_zombie=True, caught=save.passed)
        events += _suffer(play, fight, prey[key], dodged)
    return events


def dodge(play: SuperPlay, fight: Fight, fighter: Fighter) -> list[Event]:
    """All of one person's saves against teeth and bursting poppers."""
    hero, events = positions.body(play, fighter), []
    for each in fight.lunges.pop(fighter.id, []):
        events += _suffer(play, fight, fighter, try_to_dodge(play, hero, popper=each == "pop"))
    return events


def dodge_unasked(play: SuperPlay, fight: Fight) -> list[Event]:
    """For NPCs, for the helpless, and for those who have said not to ask."""
    events: list[Event] = []
    for fighter in [each for each in fight.fighters if each.id in fight.lunges]:
        hero = positions.body(play, fighter)
        asked = hero.sheet.orders.dodge == "ask" and not play.campaign.settings.by_post
        if isinstance(fighter, Extra) or not asked or hero.sheet.incapacitated:
            events += dodge(play, fight, fighter)
    return events


def try_to_dodge(play: SuperPlay, hero: Hero, *, popper: bool) -> Dodged:
    dodged = Dodged(name=hero.name, popper=popper, save=None, by_zombie=False, caught=True)
    if hero.sheet.incapacitated:
        dodged.helpless = True
        return dodged
    saved = hero_save(play, hero, "athletics", sources=[_SPRAY] if popper else [])
    dodged.save, dodged.difficulty, dodged.caught = (
        saved.save,
        saved.difficulty,
        not saved.save.passed,
    )
    return dodged


def _suffer(play: SuperPlay, fight: Fight, fighter: Fighter, dodged: Dodged) -> list[Event]:
    hero = positions.body(play, fighter)
    armour = defences.usable_armour(hero.sheet, "melee")
    guards = (
        play.state.house_rules.armor_stops_bites == "yes" and hero.sheet.orders.armour != "never"
    )
    if dodged.caught and armour and guards and not dodged.popper:
        piece, dodged.caught = hero.sheet.gear[armour[0]], False
        piece.absorbed += 1
        dodged.armour, dodged.durability = (
            piece.name,
            people.roller(play, hero).dice.roll(piece.durability),
        )
        if dodged.durability == 1:
            gear.unstow(hero.sheet, [piece])
    if positions.is_screened(play, fighter) and not dodged.by_zombie:
        report.note_secretly(fight, [dodged])
        dodged = dodged.model_copy(
            update={"save": None, "difficulty": Difficulty(), "durability": None}
        )
    fighter.bitten |= bool(dodged.caught)
    bitten = bites.bite_victim(play, hero.name, hero) if dodged.caught else []
    if isinstance(fighter, Extra) and fighter.roster_key is None:
        # A crowd's bites would flood the GM's DMs. They wait on the screen until one is due.
        bitten = [each for each in bitten if not isinstance(each, bites.Diagnosis) or _is_due(each)]
    return report.note(fight, [dodged, *bitten])


def _is_due(diagnosis: bites.Diagnosis) -> bool:
    diagnosis.silent = True
    return turning.stage_at(diagnosis.infection.fate, diagnosis.infection.as_of) == "turning"
