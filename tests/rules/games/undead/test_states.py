"""Every state that a character can be in, against every way to act."""

import pytest

from rules.core.refusal import Refusal
from rules.games.undead import next_steps
from rules.games.undead.conquest import moves
from rules.games.undead.heroes import advancement, allowed, compels, death, hivemind, minions
from rules.games.undead.rolls import abilities, rolls, teamwork, zombies
from rules.games.undead.rolls.twists import Attempt
from tests.support.dice import ScriptedDice
from tests.support.games.undead import Crypt

RATS = {"name": "Rats", "dots": {"smash": 2}}
# With all that each way to act could need, so that only the state stands in its way.
WELL_OFF = {
    "packs": [RATS],
    "defenses": ["wounds"],
    "picks": 1,
    "advancements": 1,
    "cost_owed": 1,
    "shock_owed": 1,
    "compel": "hunger",
    "marks": [{"name": "Venom", "picks": ["paralysis"], "lasts": "kept"}],
}


def roll(action, kind="action", **options):
    return lambda play, who, ally: rolls.roll(play, who, Attempt(action, kind, **options))


def use(name, choice=None):
    return lambda play, who, ally: abilities.use(play, who, name, choice)


def rule(function, *arguments, **options):
    return lambda play, who, ally: function(play, who, *arguments, **options)


def by_the_ally(**options):
    return lambda play, who, ally: rolls.roll(play, ally, Attempt("smash", **options))


WAYS = {
    "act": roll("smash"),
    "cast": roll("invoke", "spell"),
    "brew": roll("tinker", "concoction"),
    "team": rule(teamwork.team_up, Attempt("smash")),
    "assist": by_the_ally(helper="Mort"),
    "resist": roll("smash", "resist"),
    "resist death": roll("smash", "resist", against_death=True),
    "shield": roll("smash", "resist", ally="Ally"),
    "be shielded": by_the_ally(kind="resist", ally="Mort"),
    "defend": use("Defense"),
    "harvest": use("Foul Harvest", "destroyed"),
    "harm": rule(death.harm, "stress"),
    "perish": rule(death.succumb),
    "knell": roll("smash", "knell"),
    "avenge": use("Vengeful Demise", "horde"),
    "use": use("Supply"),
    "decide": use("Fill in a mark", "paralysis"),
    "be compelled": rule(compels.compel, "torment"),
    "refuse": rule(compels.refuse),
    "minions": rule(minions.muster, "Bats", temporary=True),
    "hive": rule(hivemind.spawn, "Baker", []),
    "advance": rule(advancement.advance, "Rise!"),
    "move": rule(moves.make, "summon"),
    "reflect": rule(moves.make, "reflect", "zombie"),
    "pay": rule(compels.pay_in_essence),
    "brace": rule(compels.brace, "guts"),
    "emerge": rule(zombies.emerge, "smash"),
    "feed": rule(zombies.eat),
    "awaken": rule(zombies.feed),
    "leave": rule(zombies.leave),
}

ON_PAPER = {"decide", "advance", "pay", "brace"}
OWN_RESISTING = {"resist", "resist death"}
ROLLING = {"act", "cast", "brew", "team", "assist", "shield", *OWN_RESISTING}
ANSWERS = {"be shielded", "defend", "harvest"}
WHOLE = {*ON_PAPER, *ROLLING, *ANSWERS, "harm", "use", "be compelled", "refuse", "minions", "move"}
WHOLE |= {"emerge"}
MINDLESS = WHOLE - {*OWN_RESISTING, "shield", "refuse"}
DYING = {*ON_PAPER, *ANSWERS, "perish"}
DEADLY = {"stumble": {"action": "scan", "deadly": True}, "in_peril": True}
HIVE = {"calling": "Hivemind"}
SHAMBLING = {*ON_PAPER, "act", "team"}

STATES = {
    "whole": ({}, WHOLE),
    "exposed": ({"exposed": True, "shock": ["brains", "muscles", "guts"]}, WHOLE),
    "stumbled": ({"stumble": {"action": "scan"}}, WHOLE),
    "reckless": ({"stumble": {"action": "scan", "reckless": True}}, WHOLE - OWN_RESISTING),
    "mindless": ({"mindless": True}, MINDLESS),
    "outburst": ({"mindless": True, "compel": "outburst"}, MINDLESS - {"assist", "be compelled"}),
    "facing death": (DEADLY, {*DYING, "resist death"}),
    "mindless, facing death": ({**DEADLY, "mindless": True}, DYING),
    "awaiting a blow": ({"blow": "exposed"}, {*ON_PAPER, "harvest", "perish"}),
    "just destroyed": (
        {"fate": "destroyed", "knell": True, "gifts": ["vengeance"]},
        {*ON_PAPER, "knell", "avenge", "reflect", "emerge"},
    ),
    "destroyed": ({"fate": "destroyed"}, {*ON_PAPER, "reflect", "emerge"}),
    "awaiting a ritual": ({"fate": "ritual"}, {*ON_PAPER, "reflect", "emerge"}),
    "returning as a zombie": ({"fate": "zombie"}, {*ON_PAPER, "emerge"}),
    "gone": ({"fate": "gone"}, {"decide", "emerge"}),
    "unrisen": ({"zombie": {}}, {*ON_PAPER, "emerge", "awaken"}),
    "zombie": ({"zombie": {"best": "smash"}}, {*SHAMBLING, "feed", "awaken"}),
    "stand-in": ({"zombie": {"best": "smash", "stand_in": True}}, {*SHAMBLING, "leave"}),
    "destroyed, with a stand-in": (
        {"fate": "destroyed", "zombie": {"best": "smash", "stand_in": True}},
        {*SHAMBLING, "leave", "reflect"},
    ),
    "hive": (HIVE, {*WHOLE, "hive"}),
    "hostless": ({**HIVE, "packs": []}, {*WHOLE, "hive"} - {*ROLLING, "harvest"}),
    "hostless, mindless": (
        {**HIVE, "packs": [], "mindless": True},
        {*MINDLESS, "hive"} - {*ROLLING, "harvest"},
    ),
    "rampaging": (
        {**HIVE, "packs": [], "form": "rampage", "rampage": 3},
        WHOLE - {"cast", "brew", "minions", "harvest"},
    ),
}


def crypt_with(state):
    """In the conquest phase, where every way to act can be tried."""
    crypt = Crypt()
    crypt.reach_conquest()
    sheet = {"calling": "Lich", **WELL_OFF, **STATES[state][0]}
    crypt.mort = crypt.add("Mort", sheet.pop("calling"), "Foul Harvest", "Vengeful Demise", **sheet)
    crypt.add("Ally")
    return crypt


def goes_through(state, way):
    crypt, dice = crypt_with(state), ScriptedDice()
    dice.free = True
    act = use("Foul Harvest", "exposed") if (way, state) == ("harvest", "awaiting a blow") else None
    try:
        (act or WAYS[way])(crypt.play(dice), crypt.mort, crypt.campaign.characters["ally"])
    except Refusal:
        return False
    return True


def test_no_way_to_act_is_left_out():
    assert set(WAYS) == {step for limit in allowed.LIMITS for step in limit.forbids}


@pytest.mark.parametrize("state", STATES)
def test_each_state_allows_just_these_and_cards_know_it(state):
    crypt, expected = crypt_with(state), STATES[state][1]
    assert {way for way in WAYS if goes_through(state, way)} == expected
    assert {way for way in WAYS if allowed.may(crypt.mort, way)} == expected
    # Use lists only what is ready, and the destroyed find Reflect under their move.
    offered = set(next_steps.open_to(crypt.play(), crypt.mort)) - {"use"}
    assert offered <= expected | ({"move"} if "reflect" in expected else set())


@pytest.mark.parametrize("state", STATES)
def test_with_nothing_to_their_name_there_is_still_a_way_on(state):
    sheet = {"calling": "Lich", "essence": 0, **STATES[state][0]}
    crypt = Crypt(sheet.pop("calling"), **sheet)
    assert {"act", "emerge", "hive", "perish"} & set(next_steps.open_to(crypt.play(), crypt.mort))
