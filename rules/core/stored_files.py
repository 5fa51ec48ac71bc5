"""Pictures and files that the bot keeps. State and cards hold only a reference to each."""

import json
import re
from hashlib import sha256
from typing import Annotated, Any

from pydantic import Field

MIB = 1024 * 1024
MAX_FILE = 8 * MIB  # so that one message, or one file of an export, carries it
ROOM_A_GM = 50 * MIB
ROOM_A_PLAYER = 10 * MIB
ROOM_AN_IMPORT = 200 * MIB

_REFERENCE = re.compile(r"stored:[0-9a-f]{24}")

Reference = Annotated[str, Field(pattern=rf"^{_REFERENCE.pattern}$")]


def reference_to(data: bytes) -> str:
    """It follows from the bytes, so a file never changes, and undo only puts a reference back."""
    return f"stored:{sha256(data).hexdigest()[:24]}"


def is_stored(text: str | None) -> bool:
    return bool(text and _REFERENCE.fullmatch(text))


def references_in(document: Any) -> set[str]:
    return set(_REFERENCE.findall(json.dumps(document)))


def is_picture(data: bytes) -> bool:
    """Every picture is stored as WebP."""
    return data[:4] == b"RIFF" and data[8:12] == b"WEBP"
