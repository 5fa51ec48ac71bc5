"""Whom a fight is waiting for."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.combat.battlefield import positions, tactics
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.harm import wounds
from rules.games.superdead.heroes import suppression
from rules.games.superdead.model.fight import Extra, Fight, Fighter
from rules.games.superdead.model.npc import Npc
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import time_passing


def called_on(ground: Ground) -> list[Fighter]:
    """The players' fighters who have something to declare in this phase."""
    return [each for each in ground.played if _has_a_say(ground, each)]


def _has_a_say(ground: Ground, fighter: Fighter) -> bool:
    match ground.fight.phase:
        case "movement":
            by_post = ground.play.campaign.settings.by_post
            return ground.can(fighter, "move") or (by_post and ground.can(fighter, "attack"))
        case "melee":
            return tactics.may_attack(ground, fighter, melee=True)
        case "shooting":
            return tactics.has_a_shot(ground, fighter, in_range=False)
        case "super":
            has_powers = bool(positions.body(ground.play, fighter).sheet.powers)
            return has_powers and ground.can(fighter, "power")
    return False


def deciding(play: SuperPlay, fight: Fight) -> list[Fighter]:
    """The heroes with a hit, a lunge or a lost duel to answer."""
    hit = {hit.hero_id for hit in play.state.hits.values() if hit.in_fight}
    owing = {*hit, *fight.lunges, *fight.duel_losses}
    return [hero for key, hero in fight.heroes.items() if key in owing]


def awaited(ground: Ground) -> list[Fighter]:
    play, fight = ground.play, ground.fight
    if owing := deciding(play, fight):
        return owing
    if fight.phase == "over":
        heroes = fight.heroes.values()
        return [each for each in heroes if positions.on_the_brink(play, positions.body(play, each))]
    if fight.showdown:
        whose = fight.showdown.turn or fight.showdown.picker
        return [each for each in ground.played if each.id == whose]
    return [] if fight.resolving else [e for e in called_on(ground) if not e.order.declared]


def dismiss(play: SuperPlay, fight: Fight, fighter: Fighter) -> list[Event]:
    """Take someone out, with all that was waiting on them. A hit keeps waiting on its own card."""
    for side in (fight.heroes, fight.allies, fight.foes):
        side.pop(fighter.id, None)
    for horde in fight.foes.values():
        horde.ranges.pop(fighter.id, None)
    if isinstance(fighter, Extra) and fighter.npc:
        _put_away(play, fighter, fighter.npc)
    if fighter.camp == "zombies" and fight.lunges:
        _drop_bites_of_the_gone(Ground(play, fight))
    return excuse(play, fight, fighter.id)


def _drop_bites_of_the_gone(ground: Ground) -> None:
    """Nobody is bitten by more zombies than are still upon them. A popper has burst already."""
    lunges = ground.fight.lunges
    for victim in [each for each in ground.fight.fighters if each.id in lunges]:
        teeth = sum(each.heads for each in ground.engaged(victim) if each.camp == "zombies")
        for _ in range(lunges[victim.id].count("bite") - teeth):
            lunges[victim.id].remove("bite")
        if not lunges[victim.id]:
            del lunges[victim.id]


def _put_away(play: SuperPlay, extra: Extra, npc: Npc) -> None:
    """One of the GM's own keeps their wounds and any bite. Nothing is kept of the nameless."""
    suppression.lift(npc.sheet)
    time_passing.wind_down(npc.sheet)
    if extra.roster_key is None:
        infections = play.state.infections.items()
        play.state.infections = {key: each for key, each in infections if each.npc_id != extra.id}


def excuse(play: SuperPlay, fight: Fight, key: str) -> list[Event]:
    """Drop all that was waiting on a fighter, apart from their hits."""
    fight.lunges.pop(key, None)
    fight.duel_losses.pop(key, None)
    fight.engulfed = [each for each in fight.engulfed if each != key]
    fight.wavering = [each for each in fight.wavering if each != key]
    fight.wild_surges = [s for s in fight.wild_surges if key not in (s.hero_id, s.target_id)]
    return leave_hits_waiting(play, key)


def leave_hits_waiting(play: SuperPlay, hero_id: str) -> list[Event]:
    """Each on a card of its own, so that the fight need not wait."""
    hits = [hit for hit in play.state.hits.values() if hit.in_fight and hit.hero_id == hero_id]
    for hit in hits:
        hit.in_fight = False
    return [wounds.struck(play, hit, quiet=False) for hit in hits]


def players_of(play: SuperPlay, fighters: list[Fighter]) -> list[int]:
    return characters.players_of(positions.body(play, each) for each in fighters)
