"""Stored files inside an export, as Base64 by reference."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping

from rules.core.json_input import refuse
from rules.core.stored_files import MAX_FILE, MIB, reference_to

_BESIDE_THE_CAMPAIGN = 3 * MIB
_PIECE = 3 * 2**14  # Base64 pads what isn't a multiple of three


def pack(files: Mapping[str, bytes]) -> dict[str, str]:
    return {reference: b64encode(data).decode() for reference, data in files.items()}


def streamed(files: Mapping[str, bytes]) -> Iterator[bytes]:
    """What `pack` gives, as JSON, a piece at a time."""
    yield b"{"
    for place, (reference, data) in enumerate(files.items()):
        yield f'{"," * bool(place)}"{reference}": "'.encode()
        yield from (b64encode(data[at : at + _PIECE]) for at in range(0, len(data), _PIECE))
        yield b'"'
    yield b"}"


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


def in_batches(sizes: Mapping[str, int]) -> list[list[str]]:
    """References that each fit one file. The first, of the smallest, go beside the campaign."""
    batches: list[list[str]] = [[]]
    room = _BESIDE_THE_CAMPAIGN
    for reference in sorted(sizes, key=lambda each: (sizes[each], each)):
        if sizes[reference] > room:
            batches.append([])
            room = MAX_FILE
        batches[-1].append(reference)
        room -= sizes[reference]
    return batches
