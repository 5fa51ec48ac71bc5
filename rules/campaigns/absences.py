"""Characters whose players are away, have lent them, or are done with them."""

from typing import Any, Literal

from rules.campaigns import characters
from rules.campaigns.characters import MAX_CHARACTERS_A_PLAYER
from rules.campaigns.erasure import without_characters
from rules.core.campaign import Character
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal


class Stepped(Event, kind="Stepped", record="headline"):
    name: str
    to: Literal["away", "back", "retired"]


class Erased(Event, kind="Erased"):
    name: str


class Lent(Event, kind="Lent"):
    name: str
    to_id: int
    how: Literal["lent", "returned", "given"]


def away(play: AnyPlay, name: str | None, *, back: bool) -> list[Event]:
    character = characters.acting(play, name)
    if character.away is not back:
        state = "on stage" if back else "away. Bring them in with back:True"
        raise Refusal(f"{character.name} is already {state}.")
    character.away = not back
    return [Stepped(name=character.name, to="back" if back else "away")]


def retire(play: AnyPlay, name: str, *, back: bool) -> list[Event]:
    character = _owned(play, name)
    if characters.can_play(play, character):
        play.take_on_trust("Step out with /character away, and come back when you like.")
    if character.retired is not back:
        state = "in play" if back else "retired. Bring them out with back:True"
        raise Refusal(f"{character.name} is already {state}.")
    if back:
        characters.check_room_in_play(play, character.owner_id)
    character.retired, character.borrower_id = not back, None
    return [Stepped(name=character.name, to="back" if back else "retired")]


def erase(play: AnyPlay, name: str) -> list[Event]:
    """With all that the game keeps about them."""
    character = characters.find(play, name)
    if not character.retired:
        raise Refusal(
            f"{character.name} isn't retired. Retire them first, without the erase option."
        )
    document = play.campaign.model_dump(mode="json")
    play.replace_campaign(without_characters(document, [character.id], play.game.character_fields))
    return [Erased(name=character.name)]


def lend(play: AnyPlay, name: str | None, to_id: int | None) -> list[Event]:
    """The borrower can play the character. Its secrets still go to its owner."""
    if npc := characters.npc_meant(play, name):
        return play.game.npcs.hand(play, npc, to_id)
    if to_id is None:
        character = characters.acting(play, name)
        if character.borrower_id is None:
            raise Refusal(f"{character.name} isn't lent out. Name a borrower with the to option.")
        character.borrower_id = None
        return [Lent(name=character.name, to_id=character.owner_id, how="returned")]
    character = _owned(play, name)
    if to_id == character.owner_id:
        raise Refusal(f"{character.name} is theirs already. Leave out the to option to take back.")
    character.borrower_id, character.away = to_id, False
    return [Lent(name=character.name, to_id=to_id, how="lent")]


def hand_over(play: AnyPlay, name: str | None, to_id: int | None) -> list[Event]:
    play.take_on_trust("Leave out for_good, and it is a loan.")
    if to_id is None:
        raise Refusal("Say who takes them over, with the to option.")
    if characters.npc_meant(play, name):
        return lend(play, name, to_id)
    campaign, character = play.campaign, _owned(play, name)
    if character.owner_id == to_id:
        raise Refusal(f"{character.name} is theirs already. Name another character or player.")
    held = sum(each.owner_id == to_id and not each.retired for each in characters.everyone(play))
    if to_id not in campaign.gms and held >= MAX_CHARACTERS_A_PLAYER and not character.retired:
        raise Refusal(f"A player can have {MAX_CHARACTERS_A_PLAYER} characters. Retire one first.")
    character.owner_id, character.borrower_id, character.away = to_id, None, False
    if to_id not in (*campaign.gms, *campaign.players):
        campaign.players.append(to_id)
    return [Lent(name=character.name, to_id=to_id, how="given")]


def _owned(play: AnyPlay, name: str | None) -> Character[Any]:
    character = characters.acting(play, name)
    if not play.by_gm and character.owner_id != play.actor_id:
        raise Refusal(f"You only borrowed {character.name}. Ask their player or a GM.")
    return character
