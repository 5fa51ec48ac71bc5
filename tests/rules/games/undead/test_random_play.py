"""Whole campaigns of moves picked at random, from among those that the rules say are open."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from rules.core.refusal import Refusal
from rules.games.undead import next_steps
from rules.games.undead.conquest import cycle, moves, raids
from rules.games.undead.game import UNDEAD_AWAKENING
from rules.games.undead.heroes import advancement, allowed, compels, death, hivemind, minions
from rules.games.undead.model.book import ACTIONS, DOMAINS, POSITIONS, USES
from rules.games.undead.model.sheet import LEARNABLE
from rules.games.undead.rolls import abilities, crafts, occasions, rolls, teamwork, throws, zombies
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import board, clocks, factions
from tests.support.games.undead import Crypt


def on_the_board(play, rng):
    """What the board's buttons offer, none of which needs a GM's overruling."""
    shown, conquest = board.board(play), play.state.conquest
    if shown.phase == "planning" and shown.discoveries and not shown.assault:
        return [(raids.discover, "A name")]
    if shown.phase == "planning" and shown.last:
        return [(raids.begin_final,) if shown.dark_plan else (raids.agree, "Night")]
    if shown.phase == "planning":
        return [(raids.launch, shown.assault or rng.choice(DOMAINS), "strike")]
    if conquest.raiding:
        return [(partial(raids.finish, won=shown.phase != "final" and rng.random() < 0.7),)]
    if shown.phase == "aftermath":
        powers = [(raids.gain_power, name) for name in shown.powers]
        return powers or [(cycle.aftermath, rng.randint(1, 3))]
    threats = [(cycle.place_threat, domain) for domain in shown.threat_owed]
    picks = [(factions.pick_breach, each.key) for each in shown.breaches]
    picks += [(cycle.favour, f.domain) for f in shown.fronts if shown.boons and not f.empowered]
    fronts = [(cycle.roll_domain, front.domain) for front in shown.fronts if not front.rolled]
    return threats or picks + (fronts or [(cycle.end_conquest,)])


def throw(play, who, rng, kind, **options):
    """As the tray does: a roll that passes its check must then go through."""
    action = {"spell": "invoke", "concoction": "tinker"}.get(kind) or rng.choice(ACTIONS)
    attempt = Attempt(action, kind, **options)
    toggles = throws.toggles(play, who, attempt)
    attempt = Attempt(action, kind, using=rng.sample(toggles, min(2, len(toggles))), **options)
    if not allowed.objection(play, lambda each: rolls.check(each, who, attempt)):
        rolls.roll(play, who, attempt)


def act(play, who, rng):
    def maybe(named):
        return rng.choice([None, None, *(each.name for each in named)])

    pack, kind = maybe(who.sheet.able), rng.choice(["action", "action", "spell", "concoction"])
    tiers = [] if kind == "action" else crafts.tiers(play, who, kind, throws.body(who, pack))
    options = {"position": rng.choice(POSITIONS), "clock": maybe(clocks.tickable(play))}
    team = Attempt("smash", **options)
    if rng.random() < 0.2 and not allowed.objection(
        play, lambda each: teamwork.check(each, who, team, None)
    ):
        teamwork.settle(play, teamwork.team_up(play, who, team)[0].group_id)
        return
    options |= {"pack": pack, "helper": maybe(rolls.helpers(play, who))}
    throw(play, who, rng, kind if tiers else "action", tier=rng.choice(tiers or [1]), **options)


def use(play, who, rng, chosen):
    written = "smash, scan" if chosen.effect == "swap" else "Something"
    abilities.use(
        play, who, chosen.name, rng.choice(occasions.choices(play, who, chosen) or [written])
    )


def move(play, who, rng):
    name = rng.choice(moves.available(play, who))
    unnamed = f"Rite {rng.randrange(10**6)}" if name == "incant" else None
    moves.make(play, who, name, rng.choice(moves.choices(play, who, name) or [unnamed]))


def muster(play, who, rng):
    sheet, temporary = who.sheet, rng.random() < 0.5
    if minions.can_raise(sheet, temporary=temporary):
        minions.muster(play, who, f"Pack {rng.randrange(10**6)}", temporary=temporary)
    for pack in sheet.standing:
        if upgrades := minions.upgrades_for(play, sheet, pack):
            minions.muster(play, who, pack.name, upgrade=rng.choice(upgrades))


def shift(play, who, rng):
    name, replaced = f"Host {rng.randrange(10**6)}", [each.name for each in who.sheet.standing[2:]]
    replacing = next(iter(replaced), None)
    {
        "spawn": lambda: hivemind.spawn(play, who, name, [], replacing),
        "take": lambda: hivemind.take(play, who, name, [], None, replacing),
        "mastermind": lambda: hivemind.mastermind(play, who, name, [], 1, ["gear"], replacing),
        "rampage": lambda: hivemind.rampage(play, who),
    }[rng.choice(hivemind.shifts(who))]()


def take_a_step(play, who, rng):
    ready = occasions.ready(play, who)
    {
        "act": lambda: act(play, who, rng),
        "resist": lambda: throw(play, who, rng, "resist"),
        "resist death": lambda: throw(play, who, rng, "resist", against_death=True),
        "shield": lambda: throw(play, who, rng, "resist", ally="everyone"),
        "knell": lambda: throw(play, who, rng, "knell"),
        "defend": lambda: use(play, who, rng, USES["Defense"]),
        "harvest": lambda: use(play, who, rng, USES["Foul Harvest"]),
        "avenge": lambda: use(play, who, rng, USES["Vengeful Demise"]),
        "decide": lambda: use(play, who, rng, USES["Fill in a mark"]),
        "use": lambda: use(play, who, rng, rng.choice(ready)),
        "perish": lambda: death.succumb(play, who),
        "harm": lambda: death.harm(play, who, rng.choice(death.HARMS)),
        "emerge": lambda: zombies.emerge(play, who, "smash"),
        "feed": lambda: zombies.eat(play, who),
        "leave": lambda: zombies.leave(play, who),
        "refuse": lambda: compels.refuse(play, who),
        "pay": lambda: compels.pay_in_essence(play, who),
        "brace": lambda: compels.brace(play, who, "guts"),
        "advance": lambda: advancement.advance(
            play, who, rng.choice(advancement.options(who.sheet))
        ),
        "move": lambda: move(play, who, rng),
        "minions": lambda: muster(play, who, rng),
        "hive": lambda: shift(play, who, rng),
    }[rng.choice(next_steps.open_to(play, who))]()


@pytest.mark.parametrize("seed", range(12))
def test_nothing_on_offer_is_refused_and_no_order_of_results_leaves_the_cycle_stuck(seed):
    rng = Random(seed)
    house_rules = {
        "candle": ["6", "9", "6+4+2"][seed % 3],
        "advancement": ["rot", "discovery"][seed % 2],
    }
    crypt = Crypt("Lich", "Rise!", "Foul Harvest", house_rules=house_rules, picks=2)
    crypt.conquest.raids = 0
    callings = [rng.choice(["Abomination", "Defiler", "Lurker", "Reaver", "Revenant"]), "Hivemind"]
    party = [crypt.mort, *(crypt.add(each, each, *rng.sample(LEARNABLE, 8)) for each in callings)]
    play = crypt.play(rng)
    for _ in range(500):
        if crypt.conquest.phase in ("won", "lost"):
            break
        if rng.random() < 0.2:
            with suppress(Refusal):
                compels.compel(play, None, "hunger")
        for _ in range(8 if crypt.conquest.raiding else 1):
            take_a_step(play, rng.choice(party), rng)
            UNDEAD_AWAKENING.react(play)
        rule, *arguments = rng.choice(on_the_board(play, rng))
        rule(play, *arguments)
        UNDEAD_AWAKENING.react(play)
        UNDEAD_AWAKENING.read_campaign(crypt.campaign.model_dump(mode="json"))
        fronts = crypt.conquest.fronts.values()
        assert not any(front.empowered and front.threat for front in fronts)
        assert all(len(front.abilities) <= front.rating for front in fronts)
    assert crypt.conquest.phase == "lost"
