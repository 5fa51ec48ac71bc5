"""A run of passages that takes little more memory than its words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import overload

from rules.record.story import STARTED, Passage


def pack(passage: Passage) -> bytes:
    return passage.model_dump_json(exclude_defaults=True).encode()


class Passages(Sequence[Passage]):
    """Each is kept as JSON, and read when asked for. As objects they take six times the room."""

    def __init__(self, packed: Iterable[bytes] = ()) -> None:
        self.packed = list(packed)

    def __len__(self) -> int:
        return len(self.packed)

    def __iter__(self) -> Iterator[Passage]:
        return map(Passage.model_validate_json, self.packed)

    @overload
    def __getitem__(self, place: int) -> Passage: ...

    @overload
    def __getitem__(self, place: slice) -> "Passages": ...

    def __getitem__(self, place: int | slice) -> "Passage | Passages":
        if isinstance(place, slice):
            return Passages(self.packed[place])
        return Passage.model_validate_json(self.packed[place])

    def __setitem__(self, place: int, passage: Passage) -> None:
        self.packed[place] = pack(passage)

    def append(self, passage: Passage) -> None:
        self.packed.append(pack(passage))

    def extend(self, passages: Iterable[Passage]) -> None:
        self.packed += map(pack, passages)

    def where(self, wanted: Callable[[Passage], object]) -> "Passages":
        return Passages(kept for kept, each in zip(self.packed, self, strict=True) if wanted(each))

    def by_session(self) -> dict[int, "Passages"]:
        """Each runs until the next starts, so it keeps its awards. 0 is all before the first."""
        sessions: dict[int, Passages] = {}
        number = 0
        for kept, passage in zip(self.packed, self, strict=True):
            number = passage.number if passage.kind == STARTED else number
            sessions.setdefault(number, Passages()).packed.append(kept)
        return sessions
