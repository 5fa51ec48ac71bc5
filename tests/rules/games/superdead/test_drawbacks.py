from dataclasses import replace

import pytest

from rules.core.refusal import Barred
from rules.games.superdead.combat import roster, typed_actions
from rules.games.superdead.combat.battlefield.events import Attacked
from rules.games.superdead.harm import damage
from rules.games.superdead.heroes import drawbacks, powers, recounts
from rules.games.superdead.heroes.editing import sheet_fields
from rules.games.superdead.heroes.powers import Effort
from rules.games.superdead.model.clock import HOUR
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.rolls import saves
from rules.games.superdead.rolls.saves import Attempt
from tests.support.games.fights import Brawl
from tests.support.play import GM, Game, kit

MISS = [1, 1, 1]


def with_drawback(game, drawback):
    sheet_fields(game.state, game.sheet)["Lightning drawback"].write(drawback)
    return game


def use(game, power="Lightning", dice=MISS):
    return game.do(typed_actions.use_power, Effort(power), dice=dice)[0]


@pytest.mark.parametrize(
    ("drawback", "mend"),
    [
        ("Dependency +1: night", lambda game: setattr(game.state, "time", 23 * HOUR)),
        ("Super Suit +1: Rope", lambda game: game.sheet.gear.extend(kit("Rope"))),
        ("Linked +1: Blink", lambda game: use(game, "Blink")),
    ],
)
def test_a_power_waits_for_what_it_needs(drawback, mend):
    game = with_drawback(Game(), drawback)
    game.sheet.gear = []
    with pytest.raises(Barred):
        use(game)
    assert powers.meant(game.play(None), game.hero, None).name == "Blink"
    mend(game)
    assert use(game).power == "Lightning"


@pytest.mark.parametrize(
    ("drawback", "rolls"), [("Activation +1", [0, 1, 1]), ("Charge Up +1", [0, 1, 0])]
)
def test_a_slow_power_takes_an_exchange_to_ready(drawback, rolls):
    game = with_drawback(Brawl("scientist", "immediate"), drawback)
    game.set("Scientist A", "attacks", "True").set("Volt", "move", "advance").resolve()
    game.set("Volt", "with", "Lightning").resolve(*MISS * sum(rolls))
    happened = game.happened((Attacked, drawbacks.Readied))
    assert [isinstance(each, Attacked) for each in happened] == rolls


def test_holding_still_readies_it_and_outside_a_fight_it_needs_nothing():
    game = with_drawback(Brawl("scientist"), "Charge Up +1").resolve()
    assert game.sheet.powers[0].ready
    assert use(with_drawback(Game(), "Charge Up +1")).power == "Lightning"


@pytest.mark.parametrize(
    ("kind", "source", "wounds"), [("firearms", None, 1), ("melee", "Silver knife", 3)]
)
def test_a_vulnerability_adds_wounds(kind, source, wounds):
    game = with_drawback(Game(), "Vulnerability +2: silver")
    game.do(damage.deal, game.hero, 5, kind, source)
    assert [hit.wounds for hit in game.state.hits.values()] == [wounds]


@pytest.mark.parametrize(("attribute", "modifier"), [("personality", 1), ("courage", 0)])
def test_appearance_hinders_personality(attribute, modifier):
    game = with_drawback(Game(), "Appearance +1")
    assert game.do(saves.save, Attempt(attribute), dice=[1])[0].save.modifier == modifier


def test_a_fight_in_another_scene_leaves_build_up_alone():
    game = with_drawback(Game(), "Build Up +1")
    assert [use(game).build_up for _ in range(2)] == [-2, -1]
    game.add_hero("Brick", GM)
    elsewhere = replace(game.play(None, GM), channel_id=2, named=["brick"])
    roster.start(elsewhere, roster.cast_of(elsewhere, "scientist"))
    roster.end(elsewhere, game.state.fights[2])
    assert use(game).build_up == 0


def test_with_no_power_named_the_strongest_as_things_stand_is_rolled():
    game = Game(powers={"Lightning": 3, "Blink": 2})
    game.sheet.powers[0].suppressed = 2
    assert powers.meant(game.play(None), game.hero, None).name == "Blink"


@pytest.mark.parametrize(
    ("name", "has", "lacks"),
    [
        ("Mind Control", "distance", "weight"),
        ("Strength", "weight", "speed"),
        ("Flight", "speed", "weight"),
    ],
)
def test_a_power_is_read_on_the_parts_of_the_scale_that_suit_it(name, has, lacks):
    scale = Power(name=name, base_rank=1).scale
    assert (has in scale, lacks in scale) == (True, False)


@pytest.mark.parametrize(
    ("sheet", "die", "offered", "passes"),
    [
        ({"background": "Nurse"}, 6, ["background"], True),
        ({"background": "Nurse"}, 7, [], None),
        ({"disfigurements": ["A limp"]}, 5, ["disfigured"], False),
        ({"disfigurements": ["A limp"]}, 4, [], None),
    ],
)
def test_a_gm_is_offered_a_modifier_only_where_it_would_turn_the_save(sheet, die, offered, passes):
    game = Game(**sheet)
    [saved] = game.do(saves.save, Attempt("athletics"), dice=[die])
    offers = recounts.offers(saved)
    assert [each.name for each in offers.values()] == offered
    for code in offers:
        [again] = game.do(recounts.recount, game.hero, code, by=GM)
        assert (again.save.die, again.save.passed) == (die, passes)


def test_a_power_is_recounted_on_the_same_dice():
    game = Game(disfigurements=["A limp"])
    used = use(game, dice=[6, 7, 1])
    [code] = recounts.offers(used)
    [again] = game.do(recounts.recount, game.hero, code, by=GM)
    assert (used.roll.total, again.roll.total, again.roll.pool) == (5, 4, [6, 7, 1])
