"""Giving a character to a player, as a GM must after an import."""

from rules import characters
from rules.characters import MAX_CHARACTERS_A_PLAYER
from rules.events import Event
from rules.play import AnyPlay
from rules.refusal import Refusal


class HandedOver(Event):
    name: str
    to_id: int


def hand_over(play: AnyPlay, name: str, to_id: int) -> list[Event]:
    """Unlike a loan, it is for good, and the character's secrets go to them from now on."""
    campaign, character = play.campaign, characters.find(play, name)
    if character.owner_id == to_id:
        raise Refusal(f"{character.name} is theirs already. Name another character or player.")
    own = [c for c in characters.everyone(play) if c.owner_id == to_id and not c.retired]
    if to_id not in campaign.gms and len(own) >= MAX_CHARACTERS_A_PLAYER and not character.retired:
        raise Refusal(f"A player can have {MAX_CHARACTERS_A_PLAYER} characters. Retire one first.")
    character.owner_id, character.borrower_id = to_id, None
    if to_id not in (*campaign.gms, *campaign.players):
        campaign.players.append(to_id)
    return [HandedOver(name=character.name, to_id=to_id)]
