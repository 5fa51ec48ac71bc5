import gc
import weakref

import pytest
from pydantic import Field, ValidationError

from rules.games import GAMES
from rules.model import Model


def test_fields_that_only_look_alike_keep_their_own_types_defaults_and_bounds():
    def holder(kind, default):
        class Inner(Model):
            value: kind = default

        class Outer(Model):
            inner: Inner

        return Inner, Outer

    class Bounded(Model):
        value: int = Field(default=1, le=5)

    (one, first), (_, second), (true, _) = holder(int, 1), holder(str, "1"), holder(int, True)
    assert [first(inner={}).inner.value, second(inner={}).inner.value] == [1, "1"]
    assert (true().value is True, one(value=6).value) == (True, 6)
    with pytest.raises(ValidationError):
        Bounded(value=6)


def test_fields_keep_their_own_factories():
    class Two(Model):
        first: list[int] = Field(default_factory=lambda: [1])
        second: list[int] = Field(default_factory=lambda: [2])

    class Heir(Two):
        pass

    assert Heir().model_dump() == {"first": [1], "second": [2]}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_campaign_model_is_built_once(game):
    model = weakref.ref(type(game.new_campaign("First", 1, 1)))
    gc.collect()
    assert type(game.new_campaign("Second", 1, 1)) is model()
