"""Making, finding and editing characters, in any game."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Protocol

from pydantic import HttpUrl, SerializeAsAny, ValidationError

from rules.campaigns import members
from rules.core.campaign import NOBODY, Character, SheetT
from rules.core.events import Event, Receipt
from rules.core.likeness import appearance, fold, in_latin, same_name, slips
from rules.core.parsing import choose, known_or_own, read_name
from rules.core.play import AnyPlay, Play, SheetField
from rules.core.refusal import Refusal
from rules.core.stored_files import is_stored

MAX_CHARACTERS = 500  # with the retired
MAX_IN_PLAY = 100
MAX_CHARACTERS_A_PLAYER = 10
_LINK_LENGTH = 1000


class _Pictured(Protocol):
    portrait: str | None


class Introduced(Event, kind="Introduced", record="headline"):
    game: str
    character: SerializeAsAny[Character[Any]]
    origin: str = ""  # said when the bot did not roll the sheet


class SheetShown(Receipt, kind="SheetShown"):
    game: str
    character: SerializeAsAny[Character[Any]]
    playable: bool
    note: str = ""


class Switched(Receipt, kind="Switched"):
    name: str


class Edited(Event, kind="Edited"):
    name: str
    field: str
    before: str
    after: str
    gm_ruling: bool


def everyone(play: Play[Any, SheetT]) -> list[Character[SheetT]]:
    """By name, with the retired last."""
    found = play.campaign.characters.values()
    return sorted(found, key=lambda character: (character.retired, fold(character.name)))


def on_stage(play: Play[Any, SheetT]) -> list[Character[SheetT]]:
    """Those who are in play, in whatever scene."""
    present = (each for each in everyone(play) if not (each.away or each.retired))
    return [each for each in present if can_play(play, each)]


def can_play(play: AnyPlay, character: Character[Any]) -> bool:
    unread = character.unread_sheet
    return unread.can_play() if unread else play.game.can_play(character.sheet)


def excuse_the_gone(play: AnyPlay, results: dict[str, Any], others: Collection[str] = ()) -> bool:
    """Drop from a group roll those who have yet to roll and are off stage. False if none is."""
    present = {*others, *(each.id for each in on_stage(play))}
    gone = [key for key, result in results.items() if result is None and key not in present]
    for key in gone:
        del results[key]
    return bool(gone)


def is_theirs(play: AnyPlay, character: Character[Any]) -> bool:
    return play.actor_id in (character.owner_id, character.borrower_id or character.owner_id)


def players_of(cast: Iterable[Character[Any]]) -> list[int]:
    """Whoever plays each of them now."""
    return list(dict.fromkeys(each.borrower_id or each.owner_id for each in cast))


def playable(play: Play[Any, SheetT]) -> list[Character[SheetT]]:
    return [each for each in everyone(play) if play.by_gm or is_theirs(play, each)]


def by_id(play: Play[Any, SheetT], character_id: str) -> Character[SheetT]:
    if character_id not in play.campaign.characters:
        raise Refusal("That character is no longer in the campaign. See /character list.")
    return play.campaign.characters[character_id]


def npc_meant(play: AnyPlay, typed: str | None) -> str | None:
    """The NPC that this names, if it names no character."""
    npcs = play.game.npcs.known(play)
    if typed is None or not npcs:
        return None
    name = choose(typed, [*(each.name for each in everyone(play)), *npcs], "character")
    return name if name in npcs else None


def called(play: Play[Any, SheetT], name: str) -> Character[SheetT] | None:
    return next(iter(same_name(name, everyone(play), lambda other: other.name)), None)


def or_stranger(play: AnyPlay, typed: str) -> str:
    """A character's name, or that of someone who has no sheet."""
    names = [each.name for each in everyone(play)]
    return read_name(known_or_own(typed, names, "character", "someone with no sheet", slips))


def current(play: Play[Any, SheetT]) -> Character[SheetT] | None:
    """The one that the caller switched to, or else their first."""
    active = [each for each in playable(play) if not each.retired]
    chosen = play.campaign.current_characters.get(play.member_id)
    candidates = [each for each in active if each.id == chosen]
    return next(iter(candidates or [each for each in active if is_theirs(play, each)]), None)


def find(play: Play[Any, SheetT], name: str | None) -> Character[SheetT]:
    """Anyone's character by name, or else the caller's current one."""
    if name is not None:
        return choose(name, everyone(play), "character", lambda character: character.name)
    if character := current(play):
        return character
    if play.by_gm and play.campaign.characters:
        raise Refusal(
            "You have no character of your own. Say who this is for, or use /character switch."
        )
    raise Refusal("You have no character in this campaign. Make one with /character create.")


def acting(play: Play[Any, SheetT], name: str | None) -> Character[SheetT]:
    """The character that the caller acts as: their own, a borrowed one, or anyone's for a GM."""
    return claim(play, find(play, name))


def acting_id(play: Play[Any, SheetT], character_id: str) -> Character[SheetT]:
    return claim(play, by_id(play, character_id))


def claim(play: AnyPlay, character: Character[SheetT]) -> Character[SheetT]:
    if not (play.by_gm or is_theirs(play, character)):
        raise Refusal(f"{character.name} isn't yours. Only their player or a GM can act for them.")
    members.join(play)
    play.claimed.append(character.id)
    return character


def check_room(play: AnyPlay) -> None:
    if play.campaign.has_no_gm and any(can_play(play, each) for each in playable(play)):
        play.take_on_trust("It is one hero each, and yours is still alive. See /play.")
    if len(play.campaign.characters) >= MAX_CHARACTERS:
        raise Refusal(
            f"A campaign holds {MAX_CHARACTERS} characters, with the retired. A GM makes room with "
            "/character retire erase:True."
        )
    check_room_in_play(play, play.member_id)


def check_room_in_play(play: AnyPlay, owner_id: int) -> None:
    in_play = [each for each in play.campaign.characters.values() if not each.retired]
    if len(in_play) >= MAX_IN_PLAY:
        raise Refusal(
            f"A campaign has {MAX_IN_PLAY} characters in play. Use /character retire first."
        )
    own = [each for each in in_play if each.owner_id == owner_id]
    if owner_id not in (NOBODY, *play.campaign.gms) and len(own) >= MAX_CHARACTERS_A_PLAYER:
        raise Refusal(
            f"A player can have {MAX_CHARACTERS_A_PLAYER} characters. Use /character retire first."
        )


def add(play: Play[Any, SheetT], name: str, sheet: SheetT) -> Character[SheetT]:
    check_room(play)
    name = _free_name(play, name)
    character = play.game.new_character(play.new_id(), name, play.member_id, sheet)
    play.campaign.characters[character.id] = character
    play.campaign.current_characters[play.member_id] = character.id
    members.join(play)
    return character


def introduce(play: AnyPlay, character: Character[Any], origin: str = "") -> Event:
    return Introduced(game=play.game.key, character=character, origin=origin)


def add_random(play: AnyPlay, name: str) -> list[Event]:
    return [introduce(play, add(play, name, play.game.random_sheet(play)))]


def show(play: AnyPlay, character: Character[Any]) -> SheetShown:
    return SheetShown(
        player_id=play.member_id,
        game=play.game.key,
        character=character,
        playable=play.by_gm or is_theirs(play, character),
    )


def switch(play: AnyPlay, name: str) -> list[Event]:
    character = acting(play, name)
    if character.retired:
        raise Refusal(f"{character.name} is retired. Use /character retire back:True first.")
    play.campaign.current_characters[play.member_id] = character.id
    return [Switched(player_id=play.member_id, name=character.name)]


def fields(play: AnyPlay, character: Character[Any]) -> Mapping[str, SheetField]:
    def rename(name: str) -> None:
        old, character.name = character.name, _free_name(play, name, character)
        play.game.on_rename(play, old, character.name)

    return {
        **play.game.sheet_fields(play.state, character.sheet),
        "name": SheetField(character.name, rename),
        "portrait": portrait_field(character),
    }


def edit(play: AnyPlay, character: Character[Any], field: str, value: str) -> list[Event]:
    name, before = character.name, fields(play, character)
    field = choose(field, list(before), "field")
    if field not in ("name", "portrait"):
        play.take_on_trust("You can change a name or a portrait, and the rest is earned in play.")
    before[field].write(value)
    return [
        Edited(
            name=name,
            field=field,
            before=before[field].value,
            after=fields(play, character)[field].value,
            gm_ruling=not is_theirs(play, character),
        )
    ]


def portrait_field(holder: _Pictured) -> SheetField:
    def write(link: str) -> None:
        holder.portrait = read_portrait(link)

    return SheetField("a picture" if holder.portrait else "none", write, ["none"])


def imported_portrait(portrait: str | None) -> str | None:
    return portrait if is_stored(portrait) else read_portrait(portrait or "none")


def read_portrait(link: str) -> str | None:
    """The bot never fetches it. Discord does, and refuses a whole card over a malformed one."""
    if fold(link) == "none":
        return None
    try:
        url = HttpUrl(link.strip())
    except ValidationError:
        url = None
    if not (url and url.scheme == "https" and "." in (url.host or "").strip(".")):
        raise Refusal(
            "Upload a picture with /character portrait, or give a link starting https://, or none."
        )
    if len(str(url)) > _LINK_LENGTH:
        raise Refusal(
            f"A portrait's link can be {_LINK_LENGTH} characters long. Use a shorter one."
        )
    return str(url)


def _free_name(play: AnyPlay, text: str, bearer: Character[Any] | None = None) -> str:
    name = read_name(text)
    for other in everyone(play):
        alike = (appearance(form(other.name)) == appearance(form(name)) for form in (str, in_latin))
        if other is not bearer and any(alike):
            raise Refusal(f"This campaign already has a {other.name}. Pick another name.")
    return name


def pressed_for(play: Play[Any, SheetT], character_id: str) -> Character[SheetT]:
    """A button with no id is for whoever presses it."""
    return acting_id(play, character_id) if character_id else acting(play, None)
