"""Random legal play: every state has a way forward, and no count goes negative."""

from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.campaigns.gm import edit_npc
from rules.core.refusal import Refusal
from rules.games.superdead import import_checks
from rules.games.superdead.combat import (
    decisions,
    hordes,
    lone_attacks,
    muster,
    orders,
    roster,
    showdowns,
    typed_actions,
)
from rules.games.superdead.combat.battlefield import arrivals, board, fighter_settings, positions
from rules.games.superdead.combat.lone_attacks import Wish
from rules.games.superdead.combat.rounds import phases
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.harm import bites, death, defences, turning, wounds
from rules.games.superdead.heroes import npcs
from rules.games.superdead.heroes.powers import Effort
from rules.games.superdead.model.clock import HOUR
from rules.games.superdead.world import rest
from tests.support.games.fights import Brawl
from tests.support.play import GM, OTHER, kit

FOES = ["2 criminal", "swat", "Vibora", "6 shambler", "2 cricket", "3 popper", "zealot"]
GEAR = ["Chainsaw", "Shotgun", "Assault Rifle", "Suppressor Net", "Shock Grenade", "Riot Gear"]


def some_cast(play, rng):
    friends = {rng.choice(["allies", "bystanders"]): rng.choice(["Botanist", "soldier", None])}
    return roster.cast_of(play, rng.choice(FOES), rng.choice([-90, 15, 90, 400, 1500]), **friends)


def rise(play, rng):
    for infection in bites.infections(play)[:1]:
        turning.turn(replace(play, overruling=True), infection)
        roster.rise(play, infection.id, mutant=rng.random() < 0.5)


def rest_awhile(play, fight, rng):
    """A fight ends, a rest begins, and another fight may break it."""
    roster.end(play, fight)
    rest.begin(play, play.state.time + 8 * HOUR, safe=True)
    if rng.random() < 0.7:
        rest.wake_after(play, next(iter(play.state.rests)), "")
    roster.start(play, some_cast(play, rng))
    assert not play.state.rests


def some_action(play, fight, rng):
    fighter = rng.choice([*fight.fighters, None])
    if fighter is None:
        roster.bring(play, some_cast(play, rng))
        return
    name, dial = rng.choice(list(fighter_settings.dials(play, fight, fighter).items()))
    value = rng.choice(list(dial.options) or ["0", "1", "3"])
    actions = [
        *[lambda: orders.adjust(play, fight, fighter, name, [value])] * 5,
        *[lambda: phases.resolve(play, fight)] * 4,
        *[lambda: meet_a_hit(play, rng)] * 2,
        lambda: orders.declare(
            play,
            fight,
            fight.serial,
            rng.choice(["surge", "pass", "stepwise", "attack", "attack", "hold"]),
        ),
        lambda: orders.expose(play, fight, fighter.id),
        lambda: orders.take_free_shot(play, fight),
        lambda: orders.call_super_phase(play, fight),
        lambda: decisions.dodge(play, fight),
        lambda: phases.next_phase(play, fight),
        lambda: decisions.rule_on_wild_surge(play, fight, strikes=True),
        lambda: decisions.rule_on_devouring(play, fight, devoured=rng.random() < 0.5),
        lambda: roster.remove(play, fight, fighter.id),
        lambda: arrivals.arrive(play, [rng.choice([3, 25])]),
        lambda: hordes.crush(play, "car", None),
        lambda: hordes.deter(play, rng.choice(["block", "trap", "lure"]), None, 1),
        lambda: hordes.merge(play, fight),
        lambda: hordes.rule_on_feat(play, fight, crushes=True),
        lambda: decisions.rule_on_morale(play, fight, breaks=True),
        lambda: typed_actions.use_power(play, Effort(), positions.name_of(play, fighter)),
        lambda: typed_actions.treat(
            play, "Volt", positions.name_of(play, fighter), "first aid", None
        ),
        lambda: lone_attacks.attack(
            replace(play, overruling=True), Wish(fighter.id, stunt="Trick"), "Volt"
        ),
        lambda: npcs.ROSTER.hand(play, "Botanist", OTHER),
        lambda: rise(play, rng),
        lambda: rest_awhile(play, fight, rng),
        lambda: hordes.flee(play, obvious=True),
        lambda: death.accept_death(play, play.campaign.characters["volt"]),
        lambda: showdowns.pass_turn(play, fight, fighter.id),
        lambda: showdowns.act(play, fight, None, fleeing=rng.random() < 0.2),
    ]
    rng.choice(actions)()
    SUPER_DEAD.react(play)


def meet_a_hit(play, rng):
    for hit in list(play.state.hits.values())[:1]:
        hero = play.campaign.characters[hit.hero_id]
        armoured = rng.choice(defences.armour_choices(hero.sheet, hit))
        defence = rng.choice(defences.soak_choices(hero.sheet, hit, armoured)).defence
        decisions.after_hit(play, hit, wounds.meet(play, hero, hit, defence))


def gm_can_finish_the_round(game, rng):
    fight = game.state.fights[1]
    start = fight.round
    for _ in range(12):
        if fight.showdown or fight.phase == "over" or fight.round > start:
            return True
        play = game.play(rng, GM)
        decisions.rule_on_devouring(
            play, fight, devoured=False
        ) if fight.engulfed else phases.resolve(play, fight)
    return False


@settings(max_examples=60)
@given(st.integers(), st.booleans(), st.booleans())
def test_random_play(seed, by_post, as_showdown):
    rng = Random(seed)
    game = Brawl(rng.choice(FOES), house_rules={"auto_noise": "per_round"}, villain="Venom +3")
    game.add_hero("Brick", GM, gear=kit(*rng.sample(GEAR, 3)), cracked=True, stress=4)
    game.campaign.settings.by_post = by_post
    game.state.set_pace(by_post=by_post)
    play = game.play(rng, GM)
    roster.join(play, game.fight, game.campaign.characters["brick"])
    edit_npc(play, "Botanist", None, "powers", "Plants +1")
    if as_showdown:
        roster.end(play, game.fight)
        showdowns.start(play, muster.read(play, "Vibora", 90), "Volt")
    for _ in range(40):
        stored = game.campaign.model_dump(mode="json")
        try:
            some_action(game.play(rng, GM), game.state.fights[1], rng)
            stored = game.campaign.model_dump(mode="json")
        except Refusal:
            pass
        # Loading checks every bound in the models, as the next action would.
        game.campaign = SUPER_DEAD.read_campaign(stored)
        game.state = game.campaign.state
        if 1 not in game.state.fights:
            return
        fight = game.state.fights[1]
        assert all(each.count >= 0 for each in fight.extras)
        import_checks.check(game.play(rng, GM))
        assert all(count > 0 for count in fight.duel_losses.values())
        assert board.views(game.play(rng, GM), fight)
        assert board.screened(game.play(rng, GM), fight)
    assert gm_can_finish_the_round(game, rng)
