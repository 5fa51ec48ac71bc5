"""How a fight is likely to go, by playing it out many times through the real rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from rules.core.dice import Dice
from rules.games.superdead.combat import roster
from rules.games.superdead.combat.battlefield import positions, tactics, waiting
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import morale, phases
from rules.games.superdead.harm import death, defences, standing_orders, wounds
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.sheet import MAX_DISFIGUREMENTS, MAX_WOUNDS
from rules.games.superdead.model.state import SuperPlay

MAX_ROUNDS = 10


@dataclass(frozen=True)
class Ending:
    """How one play-through left the heroes, by name."""

    bitten: frozenset[str]
    disfigured: frozenset[str]
    dead: frozenset[str]
    finished: bool


def endings(play: SuperPlay, rng: Random) -> Iterator[Ending]:
    """One after another, for as long as the caller wants. The campaign is only copied.

    Hidden foes join in. Heroes attack what is in range, run from hordes, never surge, use their
    armour, and soak only to avoid a fifth wound. No more zombies come.
    """
    campaign = play.campaign.model_copy(deep=True)
    campaign.timers, campaign.settings.by_post = {}, False
    state = campaign.state
    state.house_rules.auto_noise, state.infections, state.npcs = "manual", {}, {}
    state.fights = {play.channel_id: state.fights[play.channel_id]}
    while True:
        yield _play_out(replace(play, campaign=campaign.model_copy(deep=True)), rng)


def _play_out(play: SuperPlay, rng: Random) -> Ending:
    def afresh() -> SuperPlay:
        return replace(play, dice=Dice(rng), secret_dice=Dice(rng))

    fight = positions.fight_here(play)
    heroes = [positions.body(play, hero) for hero in Ground(play, fight).heroes]
    scars = {hero.id: len(hero.sheet.disfigurements) for hero in heroes}
    hidden, fight.hidden = list(fight.hidden.values()), {}
    for foe in hidden:
        roster.enlist(afresh(), fight, foe, "foe")
    _decide(afresh(), fight)
    rounds = 0
    while (ground := Ground(play, fight)).heroes and ground.contested and rounds < MAX_ROUNDS:
        for hero in ground.played:  # with whatever is in range
            melee = fight.phase == "melee"
            hero.order.attacks = fight.phase != "movement" and (
                melee or tactics.has_a_shot(ground, hero, in_range=True)
            )
        rounds += fight.phase == "movement"
        phases.press_on(afresh(), fight)
        _decide(afresh(), fight)
        fight.report, fight.gm_report = [], []
    bitten = {infection.hero_id for infection in play.state.infections.values()}
    return Ending(
        bitten=frozenset(hero.name for hero in heroes if hero.id in bitten),
        disfigured=frozenset(h.name for h in heroes if len(h.sheet.disfigurements) > scars[h.id]),
        dead=frozenset(hero.name for hero in heroes if hero.sheet.end),
        finished=not (ground.heroes and ground.contested),
    )


def _decide(play: SuperPlay, fight: Fight) -> None:
    for hero in [positions.body(play, fighter) for fighter in waiting.deciding(play, fight)]:
        for hit in wounds.waiting_for(play, hero):
            armoured = defences.armour_choices(hero.sheet, hit)[0]
            needed = armoured.track - MAX_WOUNDS
            enough = needed <= sum(power.rank for power in hero.sheet.powers)
            del play.state.hits[hit.id]
            wounds.land(
                play, hero, hit, standing_orders.soaking(hero.sheet, armoured, needed * enough)
            )
    phases.force(play, fight)
    for hero in [positions.body(play, fighter) for fighter in fight.heroes.values()]:
        doomed = hero.sheet.dying and len(hero.sheet.disfigurements) >= MAX_DISFIGUREMENTS
        if doomed or hero.id in fight.engulfed:
            death.perish(play, hero, "dead")
        elif hero.sheet.dying:
            death.disfigure(play, hero)
    for extra in (each for each in fight.extras if each.npc and each.id in fight.engulfed):
        positions.body(play, extra).sheet.end = "dead"
    fight.engulfed = []
    morale.test(play, fight)
    if fight.wavering:
        morale.rule_on(play, fight, breaks=True)
