"""Stored files inside an export, as Base64 by reference."""

from base64 import b64decode, b64encode
from collections.abc import Mapping

from rules.core.json_input import refuse
from rules.core.stored_files import MAX_FILE, MIB, reference_to

_BESIDE_THE_CAMPAIGN = 3 * MIB


def pack(files: Mapping[str, bytes]) -> dict[str, str]:
    return {reference: b64encode(data).decode() for reference, data in files.items()}


def unpack(packed: Mapping[str, str], limit: int = MAX_FILE) -> dict[str, bytes]:
    files = {}
    for reference, text in packed.items():
        try:
            files[reference] = data = b64decode(text)
        except ValueError:
            refuse(f"files.{reference}", "it is not Base64")
        if len(data) > limit:
            refuse(f"files.{reference}", f"it is over {limit // 1024:,} KB")
        if reference_to(data) != reference:
            refuse(f"files.{reference}", "it has been changed or cut short")
    return files


def in_batches(files: Mapping[str, bytes]) -> list[dict[str, bytes]]:
    """Each fits one file. The first goes beside the campaign, and has the smallest."""
    batches: list[dict[str, bytes]] = [{}]
    room = _BESIDE_THE_CAMPAIGN
    for reference, data in sorted(files.items(), key=lambda file: (len(file[1]), file[0])):
        if len(data) > room:
            batches.append({})
            room = MAX_FILE
        batches[-1][reference] = data
        room -= len(data)
    return batches
