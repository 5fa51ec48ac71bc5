"""The checks that every test's messages go through."""

import pytest

from cogs.games.squad import fights
from tests.support.pitfalls import complaints_about_a_post


@pytest.mark.parametrize(
    ("action", "style", "where", "complaints"),
    [
        (fights.actions.NEXT, 1, {"guild_id": "1"}, 1),
        (fights.actions.NEXT, 2, {"guild_id": "1"}, 0),
        (fights.actions.PASS, 1, {"guild_id": "1"}, 0),
        (fights.actions.NEXT, 1, {"guild_id": "1", "flags": 64}, 0),
        (fights.actions.NEXT, 1, {}, 0),
    ],
)
def test_a_blue_button_in_public_is_for_everyone(action, style, where, complaints):
    button = {"type": 2, "style": style, "label": "Next", "custom_id": f"b:{action}:1::0:"}
    message = {**where, "components": [{"type": 1, "components": [button]}]}
    assert len(list(complaints_about_a_post(message))) == complaints
