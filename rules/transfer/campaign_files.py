"""A whole campaign as a file. It names no person, channel or server."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from functools import cached_property
from itertools import chain
from math import isfinite
from typing import Annotated, Any, Literal, NamedTuple, NoReturn

from pydantic import AfterValidator, Field, InstanceOf, ValidationError
from pydantic_core import PydanticSerializationError, to_jsonable_python

from rules.campaigns import characters, discord_ids, scenes, timers
from rules.core.campaign import Ping
from rules.core.events import Event, Secret
from rules.core.json_input import KEY, checking, read_json, refuse, write_json
from rules.core.likeness import key_of
from rules.core.model import Model
from rules.core.parsing import Name, Note, fingerprint, one_line
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.core.stored_files import Reference
from rules.record import notes
from rules.record.notes import Contents
from rules.record.passages import Passages, pack
from rules.record.story import Passage
from rules.registry import GAMES
from rules.transfer import packed_files, volumes

FORMAT = "superdead-bot campaign"
RECORD_FORMAT = "superdead-bot record"
FILES_FORMAT = "superdead-bot files"
LAYOUT = 1
MAX_DEPTH = 40
MAX_TEXT = 10_000
MAX_NOTES = 10_000

# Buttons carry these, between commas and colons.
Key = Annotated[str, Field(pattern=rf"^{KEY.pattern}$")]
_YEARS = range(2015, 9000)


class FiledSettings(Model):
    name: Name
    ping: Literal["players", "nobody"] = "players"
    dm_minutes: int = Field(default=0, ge=0, le=10080)
    by_post: bool = False
    reminder_hours: int = Field(default=24, ge=0, le=720)
    auto_resolve: bool = False


class FiledScene(Model):
    name: Name
    light: Literal["day", "night"] | None = None


class FiledCharacter(Model):
    name: Name
    away: bool = False
    retired: bool = False
    portrait: str | None = None
    sheet: dict[str, Any]


class FiledTimer(Model):
    channel_id: str | int
    label: Annotated[
        str, Field(min_length=1, max_length=timers.LABEL_LENGTH), AfterValidator(one_line)
    ]
    secret: bool
    left: timedelta = Field(ge=timedelta(), le=timers.LONGEST)
    beats: bool = False
    rolled: Note = ""
    kind: Name
    cue: dict[str, Any]


class _WithFiles(Model):
    files: dict[Reference, str] = Field(default_factory=dict)

    @cached_property
    def stored(self) -> dict[str, bytes]:
        return packed_files.unpack(self.files)


class CampaignFile(_WithFiles):
    format: Literal["superdead-bot campaign"]
    layout: int = Field(ge=1)  # of this file
    game: Name
    version: int = Field(ge=1)  # the game's
    settings: FiledSettings
    scenes: dict[str, FiledScene]
    state: dict[str, Any]
    characters: dict[Key, FiledCharacter] = Field(max_length=characters.MAX_CHARACTERS)
    timers: dict[Key, FiledTimer] = Field(max_length=timers.MAX_TIMERS)
    notes: dict[Key, Contents] = Field(default_factory=dict, max_length=MAX_NOTES)
    record: InstanceOf[Passages] = Field(default_factory=Passages)
    older: int = Field(default=0, ge=0, le=10**9)  # how many passages its other files hold

    @property
    def export(self) -> str:
        return _export_key(self.settings.name, len(self.record) + self.older, self.record)


class RecordFile(Model):
    """An older part of a record that is too long for one file."""

    format: Literal["superdead-bot record"]
    layout: int = Field(ge=1)
    export: Key
    newer: int = Field(ge=0)  # how many passages the files before it hold
    record: InstanceOf[Passages]


class FilesFile(_WithFiles):
    """Pictures and files for which the campaign's own file has no room."""

    format: Literal["superdead-bot files"]
    layout: int = Field(ge=1)


_FORMATS: dict[str, type[CampaignFile | RecordFile | FilesFile]] = {
    FORMAT: CampaignFile,
    RECORD_FORMAT: RecordFile,
    FILES_FORMAT: FilesFile,
}


class Imported(Event, kind="Imported", record="none"):
    name: str
    game: str
    gm_id: int
    export: str
    passages: int  # in all of the export's files


class Unpacked(Secret, kind="Unpacked", record="none"):
    characters: int
    timers: int
    scenes: int


class Holdings(NamedTuple):
    """What an export has, beyond what every action loads."""

    record: Passages
    notes: Mapping[str, Contents]
    files: Mapping[str, bytes]  # those that go beside the campaign


def export(play: AnyPlay, holdings: Holdings, stem: str) -> dict[str, bytes]:
    """Each file by its name. The first has the campaign, and the newest of its record."""
    written = {key: each.model_dump(exclude_defaults=True) for key, each in holdings.notes.items()}
    extras = {"notes": written, "files": packed_files.pack(holdings.files)}
    campaign = {**packed(play), **{name: part for name, part in extras.items() if part}}
    record = holdings.record
    key = _export_key(play.campaign.settings.name, len(record), record)

    def write(passages: Passages, newer: int) -> Iterator[bytes]:
        if newer:
            heading = {"format": RECORD_FORMAT, "layout": LAYOUT, "export": key, "newer": newer}
        else:
            older = len(record) - len(passages)
            heading = {**campaign, **({"older": older} if older else {})}
        yield _left_open(heading, "record") + b"["
        for place, passage in enumerate(passages.packed):
            yield b"," * bool(place) + b"\n    " + passage
        yield b"\n  ]\n}"

    return volumes.write_files(stem, ".json", record, write)


def bundle(stem: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """One more file of an export, by name, with pictures and files that the first can't hold."""
    heading = _left_open({"format": FILES_FORMAT, "layout": LAYOUT}, "files")
    parts = chain([heading], packed_files.streamed(files), [b"}"])
    return volumes.write_file(stem, ".json", parts, at_least=sum(map(len, files.values())) * 4 // 3)


def packed(play: AnyPlay) -> dict[str, Any]:
    """All but the record. A thread's loose ends, if it hides nothing, come to the first channel."""
    campaign = play.campaign
    filed: dict[str, Any] = {
        "settings": set(FiledSettings.model_fields),
        "characters": {"__all__": set(FiledCharacter.model_fields)},
    }
    document = {**campaign.model_dump(include=filed), **scenes.placed_parts(campaign)}
    if document["settings"]["ping"] is not Ping.NOBODY:
        document["settings"]["ping"] = Ping.PLAYERS
    for timer in document["timers"].values():
        del timer["id"], timer["frozen"]
        timer["left"] = max(0, round(timer["left"].total_seconds()))
    home, *threads = scenes.channels_of(campaign)
    own = [key for key in threads if scenes.stands_alone(campaign, key)]
    labels = discord_ids.labels([home, *own], set(campaign.private_threads) - {home})
    document = discord_ids.moved(
        document, {key: labels.get(key, labels[home]) for key in [home, *threads]}
    )
    heading = {"format": FORMAT, "layout": LAYOUT, "game": play.game.key}
    return {
        **heading,
        "version": play.game.version,
        **to_jsonable_python(discord_ids.without_ids(document)),
    }


def read(data: bytes) -> CampaignFile | RecordFile | FilesFile:
    document = read_json(volumes.unpacked(data), _packed_if_a_passage)
    if str(document.get("format")) not in _FORMATS:
        raise Refusal("That file isn't a campaign. Use one made by /campaign export.")
    game = GAMES.get(str(document.get("game")))
    newest = {"layout": LAYOUT, **({"version": game.version} if game else {})}
    if any(isinstance(document.get(key), int) and document[key] > n for key, n in newest.items()):
        raise Refusal("A newer release of the bot made that file. Ask the host to upgrade.")
    if "record" in document:
        document["record"] = _read_record(document["record"])
    for path, value in discord_ids.walk(document):
        _check_value(path, value)
    with checking():
        file = _FORMATS[document["format"]].model_validate(document)
    if not isinstance(file, RecordFile):
        _ = file.stored  # checked here, off the event loop
    if isinstance(file, CampaignFile) and file.game not in GAMES:
        raise Refusal(f"That campaign plays {file.game}, which I don't. Ask the host to upgrade.")
    return file


def bring_in(play: AnyPlay, file: CampaignFile) -> list[Event]:
    """Fill a new campaign. Its GM is the caller, who holds every character. It arrives paused,
    and its threads' scenes wait."""
    filed = file.model_dump(mode="json", include={"scenes", "state", "timers"})
    labels = discord_ids.read_labels(filed)
    keys = {label: scenes.new_key(play) for label, (number, _) in labels.items() if number > 1}
    moves = {**dict.fromkeys(labels, play.channel_id), **keys}
    document = {
        **play.campaign.model_dump(mode="json"),
        **discord_ids.moved(discord_ids.without_blank_channels(filed), moves),
        **file.model_dump(mode="json", include={"characters"}),  # no sheet names a channel
        "settings": file.settings.model_dump(),
        "gms": [play.member_id],
        "paused": True,
        "private_threads": [key for label, key in keys.items() if labels[label][1]],
    }
    for key, character in document["characters"].items():
        character |= {"id": key, "owner_id": play.member_id}
    for key, timer in document["timers"].items():
        timer |= {"id": key, "frozen": True}
    for upgrade in play.game.upgrades[file.version - 1 :]:
        upgrade(document)
    with checking():
        play.replace_campaign(document)
    _check_campaign(play, set(moves.values()))
    notes.bring_in(play, file.notes)
    campaign = play.campaign
    return [
        Imported(
            name=campaign.settings.name,
            game=play.game.title,
            gm_id=play.member_id,
            export=file.export,
            passages=len(file.record) + file.older,
        ),
        Unpacked(
            characters=len(campaign.characters), timers=len(campaign.timers), scenes=len(keys)
        ),
    ]


def _left_open(document: dict[str, Any], key: str) -> bytes:
    """Its JSON up to the value of one more key, which is too big to build in memory."""
    return write_json(document).removesuffix(b"\n}") + f',\n  "{key}": '.encode()


def _packed_if_a_passage(found: dict[str, Any]) -> dict[str, Any] | bytes:
    """So that a long record is never in memory as objects. Nothing else has such a date."""
    if isinstance(found.get("at"), str):
        with suppress(ValidationError, PydanticSerializationError):
            return pack(Passage.model_validate(found))
    return found


def _read_record(found: object) -> Passages:
    if not isinstance(found, list) or len(found) > volumes.MAX_PASSAGES:
        refuse("record", f"it is a list of up to {volumes.MAX_PASSAGES:,} cards")
    record = Passages()
    for place, each in enumerate(found):
        packed_already = isinstance(each, bytes)
        for path, value in [] if packed_already else discord_ids.walk(each, ("record", place)):
            _check_value(path, value)
        with checking("record", str(place)):
            record.packed.append(each if packed_already else pack(Passage.model_validate(each)))
        if record[place].at.year not in _YEARS:
            refuse(f"record.{place}.at", "that date is out of range")
    return record


def _export_key(name: str, passages: int, newest: Passages) -> str:
    """Tells one export's files from another's."""
    return fingerprint(f"{name} {passages} {[each.at.timestamp() for each in newest[-1:]]}")


def _check_value(path: tuple[Any, ...], value: Any) -> None:
    """What JSON allows, and the database or Discord would not."""
    if len(path) > MAX_DEPTH:
        _refuse_at(path, "it nests too deeply")
    if isinstance(value, float) and not isfinite(value):
        _refuse_at(path, "that is not a number")
    for text in (each for each in (*path[-1:], value) if isinstance(each, str)):
        if re.search("[\ud800-\udfff]", text):
            _refuse_at(path, "it has half of a character")
        if len(text) > MAX_TEXT and path[0] not in ("record", "files"):
            _refuse_at(path, f"it is over {MAX_TEXT:,} characters long")


def _check_campaign(play: AnyPlay, channel_ids: Collection[int]) -> None:
    campaign = play.campaign
    if any(key not in channel_ids for key in campaign.scenes):
        refuse("scenes", "their keys are labels such as <Channel 1>")
    names = Counter(key_of(character.name) for character in campaign.characters.values())
    for key, character in campaign.characters.items():
        if names[key_of(character.name)] > 1:
            refuse(f"characters.{key}.name", "another character has that name")
        character.portrait = characters.imported_portrait(character.portrait)
    kinds = [timers.Alarm.kind, *(cue.kind for cue in play.game.timer_effects)]
    for key, timer in campaign.timers.items():
        if timer.kind not in kinds:
            refuse(f"timers.{key}.kind", f"the kinds are {', '.join(kinds)}")
        with checking("timers", key, "cue"):
            timer.cue = timers.effect_of(play, timer).model_dump(mode="json")
    for path, value in discord_ids.walk(campaign.model_dump(include={"state", "timers"})):
        if any(discord_ids.is_id(each) and each != play.channel_id for each in (*path[-1:], value)):
            _refuse_at(path, "that number is too big, or is a Discord id")
    if any(key not in channel_ids for key in scenes.channels_of(campaign)[1:]):
        refuse("channel_id", "a channel is a label such as <Channel 1>")


def _refuse_at(path: tuple[Any, ...], fault: str) -> NoReturn:
    refuse(".".join(map(str, path)), fault)
