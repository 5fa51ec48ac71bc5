"""Adding a message from the channel to the record."""

import re
from collections.abc import Sequence
from typing import Any

from rules.campaigns import characters
from rules.core.campaign import Character
from rules.core.events import Event
from rules.core.parsing import NAME_LENGTH, read_prose
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.record import notes

THE_GM = "The GM"

_TAG = re.compile(r"<@!?(?P<member>[0-9]+)>|<a?(?P<emoji>:\w+:)[0-9]+>|<(?P<place>@&|#)[0-9]+>")
_PLACES = {"@&": "a role", "#": "a channel"}


class Quoted(Event, kind="Quoted", record="prose"):
    speaker: str
    text: str
    note_id: str | None  # of the handout that keeps its files
    message_id: int
    member_id: int | None  # its author, whose erasure takes it
    character_id: str | None


def add(
    play: AnyPlay, message_id: int, author: int | str, text: str, files: Sequence[notes.Upload]
) -> list[Event]:
    """`author` is a member, or the name that a bot or a webhook posted under."""
    notes.check_writer(play)

    def in_words(tag: re.Match[str]) -> str:
        if tag["member"]:
            return _called(play, int(tag["member"]))
        return tag["emoji"] or _PLACES[tag["place"]]

    text = _TAG.sub(in_words, text)
    text = text if len(text) <= notes.TEXT_LENGTH else f"{text[: notes.TEXT_LENGTH - 1]}…"
    text = read_prose(text, notes.TEXT_LENGTH)
    if not (text or files):
        raise Refusal("That message has no words or files for me to keep. Pick another.")
    name = author if isinstance(author, str) else _called(play, author)
    speaker = notes.opening(name, NAME_LENGTH) or "Someone"
    title = notes.opening(text or f"From {speaker}", notes.TITLE_LENGTH)
    note_id = notes.add_for_the_scene(play, title, text, files) if files else None
    member_id = None if isinstance(author, str) else author
    character = _played_by(play, member_id) if member_id else None
    quoted = Quoted(
        speaker=speaker,
        text=text,
        note_id=note_id,
        message_id=message_id,
        member_id=member_id,
        character_id=character.id if character else None,
    )
    return [quoted]


def _called(play: AnyPlay, member_id: int) -> str:
    """The bot keeps nobody's name, so people go by whom they play."""
    if member_id in play.campaign.gms:
        return THE_GM
    character = _played_by(play, member_id)
    return character.name if character else "Someone"


def _played_by(play: AnyPlay, member_id: int) -> Character[Any] | None:
    if member_id in play.campaign.gms:
        return None
    theirs = [each for each in characters.everyone(play) if each.owner_id == member_id]
    current = [
        each for each in theirs if each.id == play.campaign.current_characters.get(member_id)
    ]
    return next(iter([*current, *theirs]), None)
