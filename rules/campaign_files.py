"""A whole campaign as a file. It names no person, channel or server."""

import re
from collections.abc import Sequence
from datetime import timedelta
from math import isfinite
from typing import Annotated, Any, Literal, NoReturn

from pydantic import AfterValidator, Field
from pydantic_core import to_jsonable_python

from rules import characters, places, timers
from rules.campaign import Ping
from rules.events import Event, Secret
from rules.files import checking, read_json, write_json
from rules.games import GAMES
from rules.model import LazyModel
from rules.play import AnyPlay
from rules.record import Passage, fitted
from rules.refusal import Refusal
from rules.typed import Name, fold, one_line

FORMAT = "superdead-bot campaign"
LAYOUT = 1
MAX_BYTES = 9 * 1024 * 1024  # Discord takes 10 MiB
MAX_PASSAGES = 50_000
MAX_DEPTH = 40
MAX_TEXT = 10_000

# Buttons carry these, between commas and colons.
KEY = re.compile(r"[0-9a-z]{1,10}")
Key = Annotated[str, Field(pattern=rf"^{KEY.pattern}\Z")]
_SHOWN_PATH = 100
_YEARS = range(2015, 9000)


class FiledSettings(LazyModel):
    name: Name
    ping: Literal["players", "nobody"] = "players"
    dm_minutes: int = Field(default=0, ge=0, le=10080)
    by_post: bool = False
    reminder_hours: int = Field(default=24, ge=0, le=720)


class FiledScene(LazyModel):
    name: Name
    light: Literal["day", "night"] | None = None


class FiledCharacter(LazyModel):
    name: Name
    away: bool = False
    retired: bool = False
    portrait: str | None = None
    sheet: dict[str, Any]


class FiledTimer(LazyModel):
    channel_id: str | int
    label: Annotated[
        str, Field(min_length=1, max_length=timers.LABEL_LENGTH), AfterValidator(one_line)
    ]
    secret: bool
    left: timedelta = Field(ge=timedelta(), le=timers.LONGEST)
    beats: bool = False
    kind: Name
    cue: dict[str, Any]


class CampaignFile(LazyModel):
    format: Literal["superdead-bot campaign"]
    layout: int = Field(ge=1)  # of this file
    game: Name
    version: int = Field(ge=1)  # the game's
    settings: FiledSettings
    scenes: dict[str, FiledScene]
    state: dict[str, Any]
    characters: dict[Key, FiledCharacter] = Field(max_length=characters.MAX_CHARACTERS)
    timers: dict[Key, FiledTimer] = Field(max_length=timers.MAX_TIMERS)
    record: list[Passage] = Field(default_factory=list, max_length=MAX_PASSAGES)


class Imported(Event):
    name: str
    game: str
    gm_id: int


class Unpacked(Secret):
    characters: int
    timers: int
    left_behind: list[str]


def export(play: AnyPlay, record: Sequence[Passage]) -> tuple[bytes, int]:
    """Also returns how many of the record's oldest passages did not fit."""
    filed: dict[str, Any] = {
        "settings": set(FiledSettings.model_fields),
        "scenes": True,
        "state": True,
        "characters": {"__all__": set(FiledCharacter.model_fields)},
        "timers": {"__all__": set(FiledTimer.model_fields)},
    }
    document = play.campaign.model_dump(include=filed)
    if document["settings"]["ping"] is not Ping.NOBODY:
        document["settings"]["ping"] = Ping.PLAYERS
    home, private = play.campaign.channel_id, play.campaign.private_threads
    for timer in document["timers"].values():
        timer["secret"] |= timer["channel_id"] in private
        timer["left"] = max(0, round(timer["left"].total_seconds()))
    heading = {"format": FORMAT, "layout": LAYOUT, "game": play.game.key}
    document = to_jsonable_python(places.anonymous(document, home, private))

    def write(passages: Sequence[Passage]) -> bytes:
        told = [passage.model_dump(mode="json", exclude_defaults=True) for passage in passages]
        return write_json({**heading, "version": play.game.version, **document, "record": told})

    data, left_out = fitted(record[-MAX_PASSAGES:], write, MAX_BYTES)
    if len(data) > MAX_BYTES:
        raise Refusal("This campaign is too big for one file. A GM can remove some of it first.")
    return data, left_out + max(0, len(record) - MAX_PASSAGES)


def read(data: bytes) -> CampaignFile:
    document = read_json(data)
    if document.get("format") != FORMAT:
        raise Refusal("That file isn't a campaign. Use one made by /campaign export.")
    game = GAMES.get(str(document.get("game")))
    newest = {"layout": LAYOUT, **({"version": game.version} if game else {})}
    if any(isinstance(document.get(key), int) and document[key] > n for key, n in newest.items()):
        raise Refusal("A newer release of the bot made that file. Ask the host to upgrade.")
    for path, value in places.walk(document):
        _check_value(path, value)
    with checking():
        file = CampaignFile.model_validate(document)
    if file.game not in GAMES:
        raise Refusal(f"That campaign plays {file.game}, which I don't. Ask the host to upgrade.")
    for place, passage in enumerate(file.record):
        if passage.at.year not in _YEARS:
            refuse(f"record.{place}.at", "that date is out of range")
    return file


def bring_in(play: AnyPlay, file: CampaignFile) -> list[Event]:
    """Fill a new campaign. Its GM is the caller, who holds every character. It arrives paused."""
    left_behind: list[str] = []
    filed = file.model_dump(mode="json", include={"scenes", "state", "characters", "timers"})
    document = {
        **play.campaign.model_dump(mode="json"),
        **places.placed(filed, play.channel_id, left_behind),
        "settings": file.settings.model_dump(),
        "gms": [play.member_id],
        "paused": True,
    }
    for key, character in document["characters"].items():
        character |= {"id": key, "owner_id": play.member_id}
    for key, timer in document["timers"].items():
        timer |= {"id": key, "frozen": True}
    for upgrade in play.game.upgrades[file.version - 1 :]:
        upgrade(document)
    with checking():
        campaign = play.game.read_campaign(document)
    for name, value in campaign:
        setattr(play.campaign, name, value)
    _check_campaign(play)
    return [
        Imported(name=campaign.settings.name, game=play.game.title, gm_id=play.member_id),
        Unpacked(
            characters=len(campaign.characters),
            timers=len(campaign.timers),
            left_behind=left_behind,
        ),
    ]


def refuse(where: str, fault: str) -> NoReturn:
    shown = one_line(where)[:_SHOWN_PATH]
    raise Refusal(f"That file has a fault at {shown}: {fault}. Mend it and try again.")


def _check_value(path: tuple[Any, ...], value: Any) -> None:
    """What JSON allows, and the database or Discord would not."""
    if len(path) > MAX_DEPTH:
        _refuse_at(path, "it nests too deeply")
    if isinstance(value, float) and not isfinite(value):
        _refuse_at(path, "that is not a number")
    for text in (each for each in (*path[-1:], value) if isinstance(each, str)):
        if re.search("[\ud800-\udfff]", text):
            _refuse_at(path, "it has half of a character")
        if len(text) > MAX_TEXT and path[0] != "record":
            _refuse_at(path, f"it is over {MAX_TEXT:,} characters long")


def _check_campaign(play: AnyPlay) -> None:
    campaign = play.campaign
    if campaign.scenes.keys() - {play.channel_id}:
        refuse("scenes", "their keys are labels such as <Channel 1>")
    names = [fold(character.name) for character in campaign.characters.values()]
    for key, character in campaign.characters.items():
        if names.count(fold(character.name)) > 1:
            refuse(f"characters.{key}.name", "another character has that name")
        character.portrait = characters.read_portrait(character.portrait or "none")
    kinds = [timers.Alarm.kind, *(cue.kind for cue in play.game.cues)]
    for key, timer in campaign.timers.items():
        if timer.kind not in kinds:
            refuse(f"timers.{key}.kind", f"the kinds are {', '.join(kinds)}")
        with checking("timers", key, "cue"):
            timer.cue = timers.cue_of(play, timer).model_dump(mode="json")
    for path, value in places.walk(campaign.model_dump(include={"state", "timers"})):
        if any(places.is_id(each) and each != play.channel_id for each in (*path[-1:], value)):
            _refuse_at(path, "that number is too big, or is a Discord id")


def _refuse_at(path: tuple[Any, ...], fault: str) -> NoReturn:
    refuse(".".join(map(str, path)), fault)
