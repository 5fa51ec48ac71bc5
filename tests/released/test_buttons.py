"""Every kind of button, menu and form that a release showed is still answered."""

import json
from functools import partial

from tests.support.releases import (
    ENDINGS,
    RELEASES,
    RETIRED,
    action_of,
    controls_in,
    hand_for,
    put_back,
    use,
)
from tests.support.table import text


def kinds(kept):
    """The newest control of each kind, and its message. The first releases kept only `messages`."""
    return {
        (control["custom_id"][0], action_of(control)): (card, control)
        for card in kept.get("cards", kept["messages"])
        for control in controls_in(card)
    }.values()


async def press(table, card, control):
    return await use(hand_for(table, card, table.gm.member), put_back(table, card), control)


def test_the_newest_release_kept_every_action_that_it_had():
    kept, names = (
        json.loads((RELEASES[-1] / name).read_bytes())
        for name in ["discord.json", "stored_names.json"]
    )
    controls = [*(control for _, control in kinds(kept)), *(each["form"] for each in kept["forms"])]
    assert {*map(action_of, controls), *RETIRED} == set(names["button actions"])


async def test_every_kind_of_button_that_it_posted_is_answered(old):
    """A fault in a handler is logged, which fails any test."""
    tries = [(control, partial(press, old, card, control)) for card, control in kinds(old.kept)]
    tries += [(e["form"], partial(old.submit_again, e)) for e in old.kept.get("forms", [])]
    assert len(tries) > 30
    last = {action: place for place, action in enumerate(ENDINGS, 1)}
    for control, attempt in sorted(tries, key=lambda each: last.get(action_of(each[0]), 0)):
        result = await attempt()
        assert result.acknowledged, control
        answers = filter(None, [result.response, *result.followups])
        assert not any("older version" in text(each) for each in answers), control


async def test_a_button_that_no_card_has_any_more_still_works(old):
    old.sit_in("armies")
    card = next(each for each in old.kept["messages"] if each["id"] == old.board.id)
    campaign_id = controls_in(card)[0]["custom_id"].split(":")[2]

    async def answer(action):
        custom_id = f"b:{action}:{campaign_id}::1:{RETIRED[action]}"
        button = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
        rows = [{"type": 1, "components": [button]}]
        return (await press(old, {**card, "components": rows}, button)).response

    assert "gasoline 4" in text(await answer("gm.screen"))
    await answer("supplies.place")
    assert "gasoline 5" in text(await answer("gm.screen"))
