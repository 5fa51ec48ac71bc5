"""A character as a file, to keep or to bring to another campaign."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from rules.campaigns import characters, portraits
from rules.core.campaign import Character
from rules.core.events import Event
from rules.core.json_input import checking, read_json, refuse, write_json
from rules.core.model import Model
from rules.core.parsing import Name
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.core.stored_files import Reference, is_picture, is_stored
from rules.transfer import packed_files

FORMAT = "superdead-bot character"
MAX_BYTES = 256 * 1024


class CharacterFile(Model):
    format: Literal["superdead-bot character"]
    game: Name
    version: int = Field(ge=1)  # the game's
    name: Name
    portrait: str | None = None
    sheet: dict[str, Any]
    context: dict[str, Any] = Field(default_factory=dict)
    secrets: dict[str, Any] | None = None  # only in a GM's copy
    files: dict[Reference, str] = Field(default_factory=dict)  # an uploaded portrait


def export(play: AnyPlay, character: Character[Any], files: Mapping[str, bytes]) -> bytes:
    transfer = play.game.transfer
    document = {
        "format": FORMAT,
        "game": play.game.key,
        "version": play.game.version,
        "name": character.name,
        "portrait": character.portrait,
        "sheet": character.sheet.model_dump(mode="json"),
        "context": transfer.context(play),
    }
    if files:
        document["files"] = packed_files.pack(files)
    if play.by_gm:
        document["secrets"] = transfer.secrets(play, character)
    return write_json(document)


def bring_in(play: AnyPlay, data: bytes, name: str | None) -> list[Event]:
    document = read_json(data)
    if document.get("format") != FORMAT:
        raise Refusal("That file isn't a character. Use one made by /character export.")
    version = document.get("version")
    if isinstance(version, int) and version > play.game.version:
        raise Refusal("A newer release of the bot made that file. Ask the host to upgrade.")
    with checking():
        file = CharacterFile.model_validate(document)
    if file.game != play.game.key:
        raise Refusal(
            f"That character is for {file.game}, and this campaign plays {play.game.title}."
        )
    play.take_on_trust("Press Join on /play for a rolled hero.")
    if "secrets" in document and not play.by_gm:
        raise Refusal("That is a GM's copy, which may hold secrets. Ask a GM to import it.")
    for upgrade in play.game.upgrades[file.version - 1 :]:
        upgrade({"characters": {"": {"sheet": file.sheet}}})
    with checking("sheet"):
        sheet = play.game.sheet.model_validate(file.sheet)
    character = characters.add(play, name or file.name, sheet)
    character.portrait = _portrait(play, file)
    play.game.transfer.unpack(play, character, file.context, file.secrets)
    # A receipt makes the answer private. Behind a public one, anyone could open a GM's file.
    receipt = [characters.show(play, character)] if play.by_gm else []
    return [characters.introduce(play, character, "Imported from a file"), *receipt]


def _portrait(play: AnyPlay, file: CharacterFile) -> str | None:
    """An uploaded one comes from the file's own bytes, so it can't name another's picture."""
    if not (file.portrait and is_stored(file.portrait)):
        return characters.read_portrait(file.portrait or "none")
    picture = packed_files.unpack(file.files, portraits.MAX_BYTES).get(file.portrait, b"")
    if not is_picture(picture):
        refuse("portrait", "its picture isn't among the files")
    return play.store(picture)
