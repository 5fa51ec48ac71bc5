"""Journals, exports and posted buttons hold these names, so none may change or go."""

import json
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

import cogs
from bot.app.cog import SharedCog
from bot.app.handlers import acts
from bot.ui.cards import WHY
from rules.campaigns.timers import Alarm
from rules.core.events import Event, event_kinds
from rules.registry import GAMES

SNAPSHOT = Path(__file__).with_name("stored_names.json")


def stored_names(bot):
    shared = event_kinds()
    return {
        "events": sorted(shared),
        "button actions": sorted(bot.presses),
        "listings": sorted(
            each.key for feature in bot.registry.shared for each in feature.listings
        ),
        **{
            key: {
                "events": sorted(event_kinds(key).keys() - shared.keys()),
                "timers": sorted(effect.kind for effect in [Alarm, *game.timer_effects]),
                "listings": sorted(each.key for each in bot.registry.games[key].listings),
            }
            for key, game in GAMES.items()
        },
    }


async def test_the_stored_names_are_those_of_the_snapshot(empty_table):
    """Add a new name to the snapshot. Never change one that was released."""
    assert stored_names(empty_table.env.bot) == json.loads(SNAPSHOT.read_text("utf-8"))


@pytest.mark.parametrize("game", GAMES)
async def test_every_event_and_timer_has_a_card(empty_table, game):
    drawn = {*event_kinds(game).values(), Alarm, *GAMES[game].timer_effects}
    assert drawn - empty_table.env.bot.registry.cards.keys() == set()


async def test_every_button_action_is_declared_once_and_handled(empty_table):
    modules = (each.name for each in walk_packages(cogs.__path__, "cogs."))
    declared = [
        action
        for module in modules
        if module.endswith(".actions")
        for name, action in vars(import_module(module)).items()
        if name.isupper()
    ]
    assert len(declared) == len(set(declared)) > 150
    assert set(declared) <= empty_table.env.bot.presses.keys()


@pytest.mark.parametrize("kind", ["Stepped", "armies.Stepped", "armies.Hurt", "Hurt"])
async def test_two_events_of_one_campaign_cannot_share_a_kind(empty_table, kind):
    with pytest.raises(TypeError, match="both be stored"):
        type("Rival", (Event,), {}, kind=kind)


async def test_two_handlers_cannot_share_a_button_action(empty_table):
    class Rival(SharedCog):
        @acts(on=WHY)
        def why(self, play, press):
            return []

    with pytest.raises(TypeError, match=WHY):
        await Rival(empty_table.env.bot).cog_load()
