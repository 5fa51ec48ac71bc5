from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaigns import characters
from rules.core.refusal import Refusal
from rules.games.superdead.heroes.creation import random_sheet
from tests.support.play import Game


@given(st.integers())
def test_a_random_hero_is_legal(seed):
    sheet = random_sheet(Game().play(Random(seed)))
    assert all(3 <= score <= 8 for score in sheet.scores.values())
    assert [power.rank for power in sheet.powers] in ([2, 2], [3, 1], [2, 1, 1])
    assert len({power.name for power in sheet.powers}) == len(sheet.powers)
    assert len(set(sheet.flaws)) == 2


def test_a_duplicate_flaw_is_rolled_again():
    sheet = Game().do(random_sheet, dice=[1, 1, 1, 1, 1, 1, 2, 1, 4, 4, 5, 1])
    assert sheet.flaws == ["Clumsy", "Cold"]


@pytest.mark.parametrize(
    ("field", "typed", "shown"),
    [
        ("Athletics", " 8 ", "8"),
        ("int", "+3", "3"),
        ("cracked", "Yes", "yes"),
        ("skills", "First Aid; shoot,", "first aid, shooting"),
        ("skills", "none", "none"),
        ("powers", "Fire +2, Ice 1", "Fire +2, Ice +1"),
        ("powers", "Fire (+2); Form 7: 1", "Fire +2, Form 7 +1"),
        ("name", "VOLT", "VOLT"),
    ],
)
def test_a_field_reads_as_people_type_it(field, typed, shown):
    game = Game()
    [edited] = game.do(characters.edit, game.hero, field, typed)
    assert edited.after == shown


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("luck", "3", "no field called"),
        ("courage", "11", "from 1 to 10"),
        ("stress", "-1", "from 0 to"),
        ("stress", "two", "whole number"),
        ("cracked", "maybe", "yes or no"),
        ("skills", "juggling", "no skill called"),
        ("powers", "Fire", "like this"),
        ("powers", "Fire -1", "like this"),
        ("powers", "Fire +2 Ice +1", "like this"),
        ("powers", "Fire +2, fire +1", "twice"),
        ("name", "\u200b", "blank"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(field, typed, cause):
    game = Game()
    with pytest.raises(Refusal, match=cause):
        game.do(characters.edit, game.hero, field, typed)


@given(st.data(), st.text(max_size=60) | st.text("+-12 ,;():aF", max_size=20))
def test_any_typed_value_is_taken_or_refused(data, typed):
    game = Game()
    field = data.draw(st.sampled_from(list(game.do(characters.fields, game.hero))))
    try:
        game.do(characters.edit, game.hero, field, typed)
    except Refusal:
        return
    stored = game.campaign.model_dump(mode="json")
    assert game.play(None).game.read_campaign(stored) == game.campaign
