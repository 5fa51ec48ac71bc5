import gc
import weakref

import pytest

from rules.registry import GAMES


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_campaign_model_is_built_once(game):
    model = weakref.ref(type(game.new_campaign("First", 1, 1)))
    gc.collect()
    assert type(game.new_campaign("Second", 1, 1)) is model()
