"""Fitting a record of any length into files that Discord takes, and unpacking one."""

import zipfile
import zlib
from collections.abc import Callable, Sequence
from io import BytesIO
from itertools import accumulate, pairwise

from rules.campaigns.story import Passage
from rules.core.refusal import Refusal
from rules.core.shares import evenly

MAX_BYTES = 9 * 1024 * 1024  # Discord takes 10 MiB
MAX_UNPACKED = 32 * 1024 * 1024
MAX_PASSAGES = 150_000

# Writes one file, from its passages and how many newer ones the files before it hold.
Write = Callable[[Sequence[Passage], int], bytes]

_ZIP = b"PK\x03\x04"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def write_files(
    stem: str, ending: str, passages: Sequence[Passage], write: Write
) -> dict[str, bytes]:
    """One file, zipped if it must be, or else several, with the newest passages first."""
    count = 1
    while (files := _split(stem, ending, passages, write, count)) is None:
        if count >= len(passages) or _packed("", "", write([], 0)) is None:
            raise Refusal("This campaign is too big for a file. Remove some of its tables first.")
        count = min(2 * count, len(passages))
    return files


def write_file(stem: str, ending: str, data: bytes) -> dict[str, bytes]:
    """For what is known to fit, zipped if it must be."""
    file = _packed(stem, ending, data)
    assert file is not None
    return file


def unpacked(data: bytes) -> bytes:
    """The one file in a zip archive. Anything else comes back as it is."""
    if not data.startswith(_ZIP):
        return data
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            # A Mac adds a folder of its own to an archive.
            names = [each for each in archive.namelist() if not each.startswith("__MACOSX/")]
            if len(names) != 1 or archive.getinfo(names[0]).compress_type > zipfile.ZIP_DEFLATED:
                raise Refusal("That archive isn't one of my exports. Use the file that I gave you.")
            with archive.open(names[0]) as file:
                content = file.read(MAX_UNPACKED + 1)
    except _DAMAGE:
        raise Refusal("That archive is damaged. Download it again, or export it again.") from None
    if len(content) > MAX_UNPACKED:
        raise Refusal(f"That archive unpacks to over {MAX_UNPACKED >> 20} MiB. Export it again.")
    return content


def _split(
    stem: str, ending: str, passages: Sequence[Passage], write: Write, count: int
) -> dict[str, bytes] | None:
    files: dict[str, bytes] = {}
    total = len(passages)
    for number, (newer, upto) in enumerate(pairwise([0, *accumulate(evenly(total, count))]), 1):
        if upto - newer > MAX_PASSAGES:
            return None
        name = f"{stem}-{number}-of-{count}" if count > 1 else stem
        if not (
            file := _packed(name, ending, write(passages[total - upto : total - newer], newer))
        ):
            return None
        files |= file
    return files


def _packed(stem: str, ending: str, data: bytes) -> dict[str, bytes] | None:
    if len(data) <= MAX_BYTES:
        return {stem + ending: data}
    if len(data) > MAX_UNPACKED:
        return None
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(stem + ending), data, zipfile.ZIP_DEFLATED)
    return {f"{stem}.zip": packed.getvalue()} if packed.tell() <= MAX_BYTES else None
