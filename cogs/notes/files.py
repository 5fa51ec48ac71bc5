"""Reading the files that people attach to notes."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.interactions.uploads import download
from cogs.kit import pictures
from cogs.kit.slow_work import SlowWork
from rules.core.parsing import read_prose
from rules.core.refusal import Refusal
from rules.core.stored_files import MAX_FILE
from rules.record.notes import TEXT_LENGTH, Upload
from rules.tables.formats.files import decode

PIXELS = 2560  # a side, at which a map's labels can still be read

_TEXT_FILES = (".txt", ".md", ".markdown")
_BYTES_A_CHARACTER = 4


async def fetched(
    slow: SlowWork, asker_id: int, attachments: Sequence[discord.Attachment]
) -> list[Upload]:
    """A picture is made fit to store, and any other file is kept as it is."""
    uploads = []
    for attachment in attachments:
        pictured = (attachment.content_type or "").startswith("image/")
        data = await download(attachment, pictures.MAX_UPLOAD if pictured else MAX_FILE)
        uploads.append(
            (attachment.filename, await slow.do(asker_id, partial(_stored, data, pictured)))
        )
    return uploads


def text_of(upload: Upload) -> str | None:
    """The words of a text file that fits a note, where they can be read and searched."""
    name, data = upload
    if not name.lower().endswith(_TEXT_FILES) or len(data) > TEXT_LENGTH * _BYTES_A_CHARACTER:
        return None
    try:
        return read_prose(decode(data)[0], TEXT_LENGTH) or None
    except Refusal:
        return None


def _stored(data: bytes, pictured: bool) -> bytes:
    try:
        return pictures.shrunk(data, PIXELS)
    except Refusal as refusal:
        if pictured and not isinstance(refusal, pictures.NotAPicture):
            raise
        return data  # a text may begin as a picture does
