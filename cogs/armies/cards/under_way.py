"""All that is under way, for the GM screen, which can end it even when its thread is gone."""

from bot.cards import Button, Card, Tone
from bot.deck import Deck, Listing
from bot.text import place
from cogs.armies.cards.fights import threatened
from cogs.armies.cards.lines import shared
from cogs.armies.cards.tolls import toll
from db.session import Session
from rules.armies import blows, tolls
from rules.armies.game import UNKNOWN_ARMIES
from rules.armies.state import ArmiesPlay


def register(deck: Deck) -> None:
    deck.listings.append(Listing("scenes", "Under way", "Nothing.", cards, UNKNOWN_ARMIES.key))


async def cards(_session: Session, play: ArmiesPlay) -> dict[str, Card]:
    state = play.state
    hordes = {
        each.id: _card(
            "Horde", each.channel_id, shared("Left behind", "leave", each.id, each.steps)
        )
        for each in state.hordes.values()
    }
    fights = {
        each.id: _card("Fight", each.channel_id, shared("End fight", "end", each.id, each.round))
        for each in state.fights.values()
    }
    waiting = {key: threatened(blows.threatened(play, each)) for key, each in state.blows.items()}
    unplaced = {key: toll(tolls.shown(play, key)) for key in state.tolls}
    return {**hordes, **fights, **waiting, **unplaced}


def _card(title: str, channel_id: int, ending: Button) -> Card:
    return Card(title=title, status=f"in {place(channel_id)}", tone=Tone.SECRET, rows=[[ending]])
