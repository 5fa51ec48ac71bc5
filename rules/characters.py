"""Making, finding and editing characters, in any game."""

from collections.abc import Mapping
from typing import Any

from pydantic import SerializeAsAny

from rules import seats
from rules.campaign import Character, SheetT
from rules.events import Event, Receipt
from rules.model import Model
from rules.play import AnyPlay, Play, SheetField
from rules.refusal import Refusal
from rules.typed import choose, fold, read_name

MAX_CHARACTERS = 100
MAX_CHARACTERS_A_PLAYER = 10


class Introduced(Event):
    game: str
    name: str
    owner_id: int
    sheet: SerializeAsAny[Model]


class Switched(Receipt):
    name: str


class Edited(Event):
    name: str
    field: str
    before: str
    after: str
    gm_ruling: bool


def everyone(play: Play[Any, SheetT]) -> list[Character[SheetT]]:
    return sorted(play.campaign.characters.values(), key=lambda character: fold(character.name))


def owned(play: Play[Any, SheetT]) -> list[Character[SheetT]]:
    return [character for character in everyone(play) if character.owner_id == play.actor_id]


def playable(play: Play[Any, SheetT]) -> list[Character[SheetT]]:
    return everyone(play) if play.by_gm else owned(play)


def by_id(play: Play[Any, SheetT], character_id: str) -> Character[SheetT]:
    if character_id not in play.campaign.characters:
        raise Refusal("That character is no longer in the campaign. See /character list.")
    return play.campaign.characters[character_id]


def called(play: Play[Any, SheetT], name: str) -> Character[SheetT] | None:
    return next((other for other in everyone(play) if fold(other.name) == fold(name)), None)


def find(play: Play[Any, SheetT], name: str | None) -> Character[SheetT]:
    """Anyone's character by name, or else the caller's current one."""
    if name is not None:
        return choose(name, everyone(play), "character", lambda character: character.name)
    current = play.campaign.current_characters.get(play.member_id)
    if current in play.campaign.characters:
        return play.campaign.characters[current]
    if play.by_gm and play.campaign.characters:
        raise Refusal("You have no character of your own. Say who this is for.")
    raise Refusal("You have no character in this campaign. Make one with /character random.")


def acting(play: Play[Any, SheetT], name: str | None) -> Character[SheetT]:
    """The character that the caller acts as: their own, or anyone's for a GM."""
    character = find(play, name)
    if character not in playable(play):
        raise Refusal(f"{character.name} isn't yours. Only their player or a GM can act for them.")
    seats.join(play)
    return character


def add(play: Play[Any, SheetT], name: str, sheet: SheetT) -> list[Event]:
    if len(play.campaign.characters) >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters. Reuse one of them.")
    if not play.by_gm and len(owned(play)) >= MAX_CHARACTERS_A_PLAYER:
        raise Refusal(f"A player can have {MAX_CHARACTERS_A_PLAYER} characters. Reuse one of them.")
    character = play.game.new_character(
        play.new_id(), _free_name(play, name), play.member_id, sheet
    )
    play.campaign.characters[character.id] = character
    play.campaign.current_characters[play.member_id] = character.id
    seats.join(play)
    return [
        Introduced(game=play.game.key, name=character.name, owner_id=play.member_id, sheet=sheet)
    ]


def add_random(play: AnyPlay, name: str) -> list[Event]:
    return add(play, name, play.game.random_sheet(play.dice))


def switch(play: AnyPlay, name: str) -> list[Event]:
    character = acting(play, name)
    play.campaign.current_characters[play.member_id] = character.id
    return [Switched(player_id=play.member_id, name=character.name)]


def fields(play: AnyPlay, character: Character[Any]) -> Mapping[str, SheetField]:
    def rename(name: str) -> None:
        character.name = _free_name(play, name, character)

    return {
        **play.game.sheet_fields(play.state, character.sheet),
        "name": SheetField(character.name, rename),
    }


def edit(play: AnyPlay, character: Character[Any], field: str, value: str) -> list[Event]:
    name, before = character.name, fields(play, character)
    field = choose(field, list(before), "field")
    before[field].write(value)
    return [
        Edited(
            name=name,
            field=field,
            before=before[field].value,
            after=fields(play, character)[field].value,
            gm_ruling=character.owner_id != play.actor_id,
        )
    ]


def _free_name(play: AnyPlay, text: str, bearer: Character[Any] | None = None) -> str:
    name = read_name(text)
    other = called(play, name)
    if other is not None and other is not bearer:
        raise Refusal(f"This campaign already has a {other.name}. Pick another name.")
    return name
