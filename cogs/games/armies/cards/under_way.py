"""All that is under way, for the GM screen, which can end it even when its thread is gone."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import place
from cogs.games.armies.cards import actions
from cogs.games.armies.cards.fights import threatened
from cogs.games.armies.cards.tolls import toll
from cogs.kit.boards import reusable_button
from rules.games.armies.combat import blows
from rules.games.armies.model.state import ArmiesPlay
from rules.games.armies.world import tolls


def cards(play: ArmiesPlay) -> dict[str, Card]:
    state = play.state
    hordes = {
        each.id: _card(
            f"Horde, rating {each.rating}",
            each.channel_id,
            reusable_button("Left behind", actions.LEAVE, each.id, each.steps),
        )
        for each in state.hordes.values()
    }
    fights = {
        each.id: _card(
            "Fight", each.channel_id, reusable_button("End fight", actions.END, each.id, each.round)
        )
        for each in state.fights.values()
    }
    waiting = {key: threatened(blows.threatened(play, each)) for key, each in state.blows.items()}
    unplaced = {key: toll(tolls.shown(play, key)) for key in state.tolls}
    return {**hordes, **fights, **waiting, **unplaced}


def _card(title: str, channel_id: int, ending: Button) -> Card:
    return Card(title=title, status=f"in {place(channel_id)}", tone=Tone.SECRET, rows=[[ending]])
