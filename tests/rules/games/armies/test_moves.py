"""Every state that a survivor can be in, against every way to act."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from rules.campaigns import whereabouts
from rules.core.refusal import Barred, Refusal
from rules.games.armies import reactions
from rules.games.armies.combat import blows, fights, strikes
from rules.games.armies.game import UNKNOWN_ARMIES
from rules.games.armies.heroes import advancement, moves, npcs, relationships
from rules.games.armies.heroes.moves import Move
from rules.games.armies.heroes.skills import Attempt
from rules.games.armies.model import order
from rules.games.armies.model.sheet import Feeling
from rules.games.armies.model.state import Blow
from rules.games.armies.rolls import deeds, extras, groups, rolls
from rules.games.armies.rolls.extras import Extras
from rules.games.armies.rolls.occasions import card_for
from rules.games.armies.world import hideouts, hordes
from tests.support.games.armies import Party

TRUST = Feeling(about="Bo", about_id="bo", name="trust", points=10)


def rolling(move, **added):
    def act(play, survivor):
        key = card_for(play, survivor, move)
        return extras.roll(play, survivor, move, Extras(**added), key)

    return act


WAYS = {
    "check": rolling(Move.CHECK, skill="Notice"),
    "stress": lambda play, ada: groups.stress(play, ada, "self", 3),
    "answer": rolling(Move.ANSWER),
    "change": lambda play, _: rolls.change(play, *play.state.rolls, "fear", reroll=True),
    "attack": rolling(Move.ATTACK),
    "aid": rolling(Move.AID, target="Bo"),
    "pass": fights.pass_turn,
    "order": rolling(Move.INITIATIVE),
    "dodge": rolling(Move.DODGE),
    "cover": rolling(Move.COVER),
    "escape": lambda play, _: blows.escape(play, play.state.blows["blow"]),
    "thin": rolling(Move.THIN),
    "run": rolling(Move.RUN),
    "door": rolling(Move.DOOR),
    "return": hordes.go_back,
    "scavenge": lambda play, ada: deeds.scavenge(play, ada, Attempt("Notice"), "gasoline"),
    "search": lambda play, ada: deeds.search(play, ada, Attempt("Notice"), "Barn"),
    "work": rolling(Move.WORK),
    "in": partial(hideouts.move, inside=True),
    "out": partial(hideouts.move, inside=False),
    "feel": lambda play, ada: relationships.feel(play, ada, "wary", 1, "Bo"),
    "improve": lambda play, ada: advancement.improve(play, ada, "Notice"),
}


def fight_in_a_thread(party):
    whereabouts.move(play := party.play().at(2), [party.ada])
    fights.start(play, npcs.muster(play, "Shambler"), 1)


STEPS = {
    "hideout": lambda party: party.do(hideouts.amend, 50, 1),
    "outside": lambda party: party.hideout.outside.append("ada"),
    "worked": lambda party: party.hideout.worked.append("ada"),
    "fallen": lambda party: hideouts.fall(party.hideout),
    "fight": lambda party: party.fight(),
    "ambush": lambda party: party.fight("Wild dog"),
    "acted": lambda party: party.do(fights.pass_turn, party.ada),
    "horde": lambda party: party.besiege(40),
    "spent": lambda party: party.horde.acted.append("ada"),
    "clear": lambda party: party.horde.clear.append("ada"),
    "elsewhere": fight_in_a_thread,
    "cold": lambda party: party.wound(party.ada, 57),
    "dead": lambda party: party.wound(party.ada, 60),
    "away": lambda party: setattr(party.ada, "away", True),
}
AWAKE = "check stress answer change dodge feel improve"
SLOW = "scavenge search"
HELPLESS = f"check stress change dodge attack aid {SLOW}"
# What is allowed, and what a GM may allow. The rest is refused.
STATES = {
    "": (f"{AWAKE} attack aid {SLOW}", ""),
    "hideout": (f"{AWAKE} attack aid cover escape scavenge work out", "search"),
    "hideout outside": (f"{AWAKE} attack aid scavenge work in", "search"),
    "hideout worked": (f"{AWAKE} attack aid cover escape scavenge out", "search work"),
    "hideout fallen": (f"{AWAKE} attack aid escape out {SLOW}", ""),
    "fight": (f"{AWAKE} attack aid pass order", SLOW),
    "ambush": (f"{AWAKE} order", f"attack aid pass {SLOW}"),
    "fight acted": (AWAKE, f"attack aid pass {SLOW}"),
    "horde": (f"{AWAKE} attack aid thin run", SLOW),
    "horde spent": (AWAKE, f"attack aid thin run {SLOW}"),
    "horde clear": (f"{AWAKE} return", f"attack aid thin {SLOW}"),
    "horde fight": (f"{AWAKE} attack aid pass order thin run", SLOW),
    "horde ambush": (f"{AWAKE} order", f"attack aid pass thin run {SLOW}"),
    "hideout horde": (f"{AWAKE} attack aid thin cover escape out", f"work {SLOW}"),
    "hideout outside horde": (f"{AWAKE} attack thin run door", f"aid work in {SLOW}"),
    "hideout fallen horde": (f"{AWAKE} attack aid thin run escape out", SLOW),
    "elsewhere": (AWAKE, ""),
    "hideout cold": ("escape feel improve", f"{HELPLESS} cover work out"),
    "away": ("feel improve", HELPLESS),
    "hideout dead": ("", ""),
}


def party_in(state):
    """Bo is wounded. Ada has a failure to change, a shared roll to make and a blow to answer."""
    party = Party(xp=5, feelings=[TRUST])
    party.wound(party.add("Bo"), 10)
    party.do(deeds.check, party.ada, Attempt("Notice"), dice=[90])
    party.do(groups.ask, "Notice", None)
    for step in state.split():
        STEPS[step](party)
    UNKNOWN_ARMIES.react(party.play())
    blow = Blow(id="blow", channel_id=1, survivor_id="ada", source="A brick", damage=2)
    party.state.blows[blow.id] = blow
    return party


def verdict(state, way):
    party = party_in(state)
    try:
        WAYS[way](party.play(Random(1)), party.ada)
    except Barred:
        return "barred"
    except Refusal:
        return "refused"
    return "allowed"


def test_no_move_is_left_out():
    assert set(Move) <= WAYS.keys()


@pytest.mark.parametrize("state", STATES)
def test_every_state_against_every_way_to_act(state):
    allowed, barred = (each.split() for each in STATES[state])
    assert {way: verdict(state, way) for way in WAYS} == {
        way: "allowed" if way in allowed else "barred" if way in barred else "refused"
        for way in WAYS
    }


@pytest.mark.parametrize(
    ("state", "move", "added", "plain"),
    [
        ("", Move.CHECK, {"skill": "Notice"}, 50),
        ("", Move.DODGE, {}, 40),
        ("", Move.AID, {"target": "Bo"}, 30),
        ("fight", Move.ATTACK, {}, 45),
        ("hideout", Move.COVER, {}, 50),
        ("hideout", Move.WORK, {}, 40),
        ("horde", Move.THIN, {"weapon": "rifle"}, 50),
        ("horde", Move.RUN, {}, 55),
        ("hideout outside horde", Move.DOOR, {}, 55),
    ],
)
def test_a_relationship_and_a_shift_count_on_any_roll(state, move, added, plain):
    party = party_in(state)
    act = rolling(move, feeling="trust", shift=-3, **added)
    rolled, *_ = party.do(act, party.ada, dice=[98])
    assert rolled.roll.check.skill == plain + 7


def test_a_relationship_counts_on_initiative():
    party = party_in("ambush")
    party.do(rolling(Move.INITIATIVE, feeling="trust"), party.ada, dice=[65])
    assert order.survivor_up(party.play(), party.state.fights[1]) is party.ada


@pytest.mark.parametrize(
    ("opening", "skills"),
    [
        (lambda play: groups.ask(play, "Dodge", "major"), [50]),
        (lambda play: groups.ask(play, "Stress: Self", "rank 2"), [75]),
        (groups.flee, [65, 75]),
    ],
)
def test_a_relationship_counts_on_a_shared_card(opening, skills):
    party = Party(feelings=[TRUST])
    party.do(opening)
    asked, *_ = party.do(rolling(Move.ANSWER, feeling="trust"), party.ada, dice=skills)
    answer = asked.group.answers["ada"]
    assert ([each.skill for each in answer.checks], answer.failed) == (skills, False)


@pytest.mark.parametrize(
    ("rating", "needs"), [(25, 75), (26, 55), (50, 55), (51, 45), (100, 45), (101, 25)]
)
@pytest.mark.parametrize("short_by", [0, 1])
def test_a_larger_horde_is_harder_to_run_from(rating, needs, short_by):
    party = Party()
    party.besiege(rating)
    party.do(rolling(Move.RUN), party.ada, dice=[needs + short_by])
    assert party.horde.clear == ([] if short_by else ["ada"])


def test_the_hordes_step_gives_everyone_their_action_back():
    party = party_in("hideout horde")
    for left in (38, 36):
        party.do(rolling(Move.THIN, weapon="rifle"), party.ada, dice=[17])
        assert party.horde.rating == left
        assert not moves.may(party.play(), party.ada, Move.THIN)
        party.step(99)


def test_the_order_holds_through_a_skip_and_passes_over_the_unconscious():
    party = Party()
    bo, _ = party.add("Bo"), party.add("Cy", speed=50)
    party.fight("Wild dog", 2)
    party.fight()
    party.wound(bo, 57)
    turns = [party.do(fights.skip, party.state.fights[1])[0].names for _ in range(4)]
    assert turns == [["Wild dog 1", "Wild dog 2"], ["Ada"], ["Cy"], ["Shambler"]]
    with pytest.raises(Refusal, match="Next round"):
        party.do(fights.skip, party.state.fights[1])


@pytest.mark.parametrize("seed", range(15))
def test_in_any_brawl_what_is_offered_works_and_time_can_always_move_on(seed):
    party, rng = party_in("hideout horde fight"), Random(seed)
    play, state = party.play(rng), party.state
    party.stock(ammunition=rng.randint(3, 5), medicine=rng.randint(3, 5))
    party.sheet.weapon = "handgun"
    boarded = [Move.ATTACK, Move.PASS, Move.INITIATIVE, Move.THIN, Move.RUN, Move.DOOR]
    boarded += [Move.RETURN, Move.WORK, Move.GO_IN, Move.GO_OUT]
    for _ in range(40):
        survivor = rng.choice(list(party.campaign.characters.values()))
        open_now = [move for move in boarded if moves.may(play, survivor, move)]
        if 1 not in state.fights and Move.ATTACK in open_now:  # only a fight's board offers it
            open_now.remove(Move.ATTACK)
        if open_now and rng.random() < 0.7:
            WAYS[rng.choice(open_now)](play, survivor)
        elif (fight := state.fights.get(1)) and rng.random() < 0.7:
            if order.foes_up(play, fight) and whereabouts.here(play):
                strikes.foes_turn(play, fight, None)
            else:
                (fights.skip if order.up(play, fight) else reactions.end_round)(play, fight)
        elif 1 in state.hordes:
            hordes.step_now(play, party.horde)
        with suppress(Refusal):
            WAYS[rng.choice(["dodge", "cover", "aid"])](play, survivor)
        UNKNOWN_ARMIES.react(play)
        saved = party.campaign.model_dump(mode="json")
        assert UNKNOWN_ARMIES.read_campaign(saved).model_dump(mode="json") == saved
