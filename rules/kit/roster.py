"""The roster of a campaign's own NPCs, which `/gm npc` makes and edits. They are secret."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from rules.core.events import Event
from rules.core.likeness import fold, key_in, key_of
from rules.core.parsing import choose, choose_or_own
from rules.core.play import AnyPlay, SheetField
from rules.core.refusal import Refusal


class _Named(Protocol):
    name: str


NpcT = TypeVar("NpcT", bound=_Named)


@dataclass(frozen=True, kw_only=True)
class Roster(Generic[NpcT]):
    """One game's NPCs, kept in its state by the key of each name."""

    field: str = "npcs"
    noun: str = "NPC of yours"
    full: str  # why there is no room for another
    limit: int
    stat_blocks: Sequence[str]
    # From a name, a stat block if one was given, and whoever has that name already.
    make: Callable[[Any, str, str | None, NpcT | None], NpcT]
    # With None, for a name that is still being typed, so that its fields autocomplete.
    editors: Callable[[Any, NpcT | None], Mapping[str, SheetField]]
    card: Callable[[NpcT, bool], Event]  # from the NPC, and whether it was removed

    def held(self, play: AnyPlay) -> dict[str, NpcT]:
        npcs: dict[str, NpcT] = getattr(play.state, self.field)
        return npcs

    def names(self, play: AnyPlay) -> list[str]:
        return sorted((npc.name for npc in self.held(play).values()), key=fold)

    def save(self, play: AnyPlay, name: str, like: str | None) -> None:
        npcs, key = self.held(play), key_of(name)
        if key not in npcs and len(npcs) >= self.limit:
            raise Refusal(self.full)
        npcs[key] = self.make(play, name, like, npcs.get(key))

    def fields(self, play: AnyPlay, name: str) -> Mapping[str, SheetField]:
        npcs = self.held(play)
        return self.editors(play, npcs.get(key_in(npcs, name)))

    def show(self, play: AnyPlay, name: str) -> Event:
        return self.card(self.held(play)[self._key(play, name)], False)

    def remove(self, play: AnyPlay, name: str) -> Event:
        return self.card(self.held(play).pop(self._key(play, name)), True)

    def known(self, play: AnyPlay) -> list[str]:
        """Those whom /character show and lend take too. None, unless the game says so."""
        return []

    def played(self, play: AnyPlay) -> list[str]:
        """Those who have been handed to the caller."""
        return []

    def look_at(self, play: AnyPlay, name: str) -> Event:
        return self.show(play, name)

    def hand(self, play: AnyPlay, name: str, member_id: int | None) -> list[Event]:
        raise NotImplementedError

    def portraits(self, play: AnyPlay, *, secrets: bool) -> dict[str, str]:
        """By name. Without `secrets`, only of those whom the table has met."""
        return {}

    def set_portrait(self, play: AnyPlay, name: str, portrait: str) -> None:
        raise NotImplementedError

    def foes(self, play: AnyPlay) -> dict[str, NpcT]:
        """All that a GM can put in a fight, by name. Their own take the place of the book's."""
        book = {key_of(name): self.make(play, name, name, None) for name in self.stat_blocks}
        return {npc.name: npc for npc in {**book, **self.held(play)}.values()}

    def muster(self, play: AnyPlay, typed: str, what: str, if_kept: str) -> NpcT:
        known = self.foes(play)
        name = choose_or_own(typed, list(known), what, if_kept)
        return known.get(name) or self.make(play, name, None, None)

    def _key(self, play: AnyPlay, name: str) -> str:
        return key_of(choose(name, self.names(play), self.noun))
