"""Whom a fight is waiting for."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.combat.battlefield import positions, weapons
from rules.games.superdead.harm import wounds
from rules.games.superdead.model.fight import Fight, Fighter
from rules.games.superdead.model.state import Hero, SuperPlay


def called_on(play: SuperPlay, fight: Fight) -> list[Fighter]:
    """The heroes who have something to declare in this phase."""
    heroes = positions.active(play, fight)
    match fight.phase:
        case "melee":
            return [hero for hero in heroes if positions.engaged(play, fight, hero)]
        case "shooting":
            return [hero for hero in heroes if weapons.can_shoot(play, fight, hero)]
        case "super":
            return [hero for hero in heroes if positions.body(play, hero).sheet.powers]
    return heroes if fight.phase == "movement" else []


def deciding(play: SuperPlay, fight: Fight) -> list[Fighter]:
    """The heroes with a hit, a lunge or a lost duel to answer."""
    hit = {hit.hero_id for hit in play.state.hits.values() if hit.in_fight}
    owing = {*hit, *fight.lunges, *fight.duel_losses}
    return [hero for key, hero in fight.heroes.items() if key in owing]


def awaited(play: SuperPlay, fight: Fight) -> list[Fighter]:
    if owing := deciding(play, fight):
        return owing
    if fight.phase == "over":
        return [
            h
            for h in fight.heroes.values()
            if positions.on_the_brink(play, positions.body(play, h))
        ]
    if fight.showdown:
        whose = fight.showdown.turn or fight.showdown.picker
        return [hero for key, hero in fight.heroes.items() if key == whose]
    return [] if fight.resolving else [h for h in called_on(play, fight) if not h.order.declared]


def awaited_here(play: SuperPlay) -> list[Hero] | None:
    fight = play.state.fights.get(play.channel_id)
    return [positions.body(play, each) for each in awaited(play, fight)] if fight else None


def excuse(play: SuperPlay, fight: Fight, key: str) -> list[Event]:
    """Drop all that was waiting on a fighter, apart from their hits."""
    fight.lunges.pop(key, None)
    fight.duel_losses.pop(key, None)
    fight.engulfed = [each for each in fight.engulfed if each != key]
    fight.wild_surges = [s for s in fight.wild_surges if key not in (s.hero_id, s.target_id)]
    return leave_hits_waiting(play, key)


def leave_hits_waiting(play: SuperPlay, hero_id: str) -> list[Event]:
    """Each on a card of its own, so that the fight need not wait."""
    hits = [hit for hit in play.state.hits.values() if hit.in_fight and hit.hero_id == hero_id]
    for hit in hits:
        hit.in_fight = False
    return [wounds.struck(play, hit, quiet=False) for hit in hits]


def players_of(play: SuperPlay, heroes: list[Fighter]) -> list[int]:
    return characters.players_of(positions.body(play, hero) for hero in heroes)
