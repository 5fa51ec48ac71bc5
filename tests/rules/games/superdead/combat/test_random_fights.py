"""Random legal play: every state has a way forward, and no count goes negative."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.refusal import Refusal
from rules.games.superdead.combat import hordes, orders, phases, roster, showdowns
from rules.games.superdead.combat.battlefield import arrivals, board, fighter_settings
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.harm import death, defences, wounds
from tests.support.games.fights import Brawl
from tests.support.play import GM, kit

FOES = ["2 criminal", "swat", "Vibora", "6 shambler", "2 cricket", "3 popper", "zealot"]
GEAR = ["Chainsaw", "Shotgun", "Assault Rifle", "Suppressor Net", "Shock Grenade", "Riot Gear"]


def some_action(play, fight, rng):
    fighter = rng.choice([*fight.heroes.values(), *fight.foes.values(), None])
    if fighter is None:
        return roster.bring(play, roster.read_foes(play, rng.choice(FOES), "close"))
    name, dial = rng.choice(list(fighter_settings.dials(play, fight, fighter).items()))
    value = rng.choice(list(dial.options) or ["0", "1", "3"])
    actions = [
        *[lambda: orders.adjust(play, fight, fighter, name, [value])] * 5,
        *[lambda: phases.resolve(play, fight)] * 4,
        *[lambda: meet_a_hit(play, rng)] * 2,
        lambda: orders.declare(
            play, fight, fight.serial, rng.choice(["surge", "pass", "stepwise"])
        ),
        lambda: orders.expose(play, fight, fighter.id),
        lambda: orders.take_free_shot(play, fight),
        lambda: orders.call_super_phase(play, fight),
        lambda: phases.dodge(play, fight),
        lambda: phases.next_phase(play, fight),
        lambda: phases.rule_on_wild_surge(play, fight, strikes=True),
        lambda: phases.rule_on_devouring(play, fight, devoured=rng.random() < 0.5),
        lambda: roster.remove(play, fight, fighter.id),
        lambda: arrivals.arrive(play, [rng.choice([3, 25])]),
        lambda: hordes.crush(play, "car", None),
        lambda: hordes.deter(play, rng.choice(["block", "trap", "lure"]), None, 1),
        lambda: hordes.merge(play, fight),
        lambda: hordes.flee(play, obvious=True),
        lambda: death.accept_death(play, play.campaign.characters["volt"]),
        lambda: showdowns.pass_turn(play, fight, fighter.id),
        lambda: showdowns.act(play, fight, None, fleeing=rng.random() < 0.2),
    ]
    return rng.choice(actions)()


def meet_a_hit(play, rng):
    for hit in list(play.state.hits.values())[:1]:
        hero = play.campaign.characters[hit.hero_id]
        armoured = rng.choice(defences.armour_choices(hero.sheet, hit))
        defence = rng.choice(defences.soak_choices(hero.sheet, hit, armoured)).defence
        phases.after_hit(play, hit, wounds.meet(play, hero, hit, defence))


def gm_can_finish_the_round(game, rng):
    fight = game.state.fights[1]
    start = fight.round
    for _ in range(12):
        if fight.showdown or fight.phase == "over" or fight.round > start:
            return True
        play = game.play(rng, GM)
        phases.rule_on_devouring(play, fight, devoured=False) if fight.engulfed else phases.resolve(
            play, fight
        )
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
    roster.join(play, game.fight, "Brick")
    if as_showdown:
        roster.end(play, game.fight)
        showdowns.start(play, roster.read_foes(play, "Vibora", "close"), "Volt")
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
        assert all(foe.count >= 0 and foe.wounds >= 0 for foe in fight.foes.values())
        assert all(count > 0 for count in fight.duel_losses.values())
        assert board.views(game.play(rng, GM), fight)
    assert gm_can_finish_the_round(game, rng)
