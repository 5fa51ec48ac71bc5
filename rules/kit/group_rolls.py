"""The open group rolls of a campaign: cards on which each character rolls once."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from rules.campaigns import characters, whereabouts
from rules.core.campaign import Character
from rules.core.events import Event
from rules.core.play import AnyPlay, Wait
from rules.core.refusal import Refusal


class _Group(Protocol):
    id: str


GroupT = TypeVar("GroupT", bound=_Group)


@dataclass(frozen=True, kw_only=True)
class OpenRolls(Generic[GroupT]):
    """One game's group rolls, kept in its state by id. The game throws the dice."""

    field: str
    limit: int
    noun: str  # for a character
    alone: str  # the command for rolling by oneself
    results: Callable[[GroupT], dict[str, Any]]  # by character, and None until they have rolled
    event: Callable[[Any, GroupT], Event]
    # Whether it has more to wait for, or to offer, once all have rolled.
    waits: Callable[[GroupT], bool] = lambda _group: False
    lingers: Callable[[GroupT], bool] = lambda _group: False
    # For a game in which others than characters can be asked to roll.
    person: Callable[[Any, str], Character[Any]] = characters.by_id
    others: Callable[[Any], Collection[str]] = lambda _play: ()

    def held(self, play: AnyPlay) -> dict[str, GroupT]:
        groups: dict[str, GroupT] = getattr(play.state, self.field)
        return groups

    def open(self, play: AnyPlay, group: GroupT) -> GroupT:
        """At the limit the oldest goes, and first those that wait for nobody."""
        groups = self.held(play)
        if len(groups) >= self.limit:
            del groups[min(groups.values(), key=self._is_waiting).id]
        groups[group.id] = group
        return group

    def by_id(self, play: AnyPlay, group_id: str) -> GroupT:
        if group_id not in self.held(play):
            raise Refusal(f"That roll is closed. Use {self.alone} by yourself.")
        return self.held(play)[group_id]

    def rollers(self, play: AnyPlay, group: GroupT, *, everyone: bool) -> list[Character[Any]]:
        """One press rolls for all of the caller's characters, or for a GM, for all who are left."""
        late = (self.person(play, key) for key, done in self.results(group).items() if not done)
        rolling = [each for each in late if everyone or characters.is_theirs(play, each)]
        if not (rolling or self.is_over(group)):  # as it is once the last to roll has been erased
            raise Refusal(f"You have no {self.noun} left to roll on this card.")
        return [characters.claim(play, each) for each in rolling]

    def card(self, play: AnyPlay, group: GroupT, *, quiet: bool = True) -> Event:
        event = self.event(play, group)
        event.subject, event.quiet = f"state/{self.field}/{group.id}", quiet
        return event

    def update(self, play: AnyPlay, group: GroupT, *, quiet: bool = True) -> Event:
        """Its card, after closing it if nothing is left to do."""
        if self.is_over(group):
            del self.held(play)[group.id]
        return self.card(play, group, quiet=quiet)

    def excuse_the_gone(self, play: AnyPlay) -> list[Event]:
        groups = list(self.held(play).values())
        changed = (
            each
            for each in groups
            if characters.excuse_the_gone(play, self.results(each), self.others(play))
        )
        return [self.update(play, group) for group in changed]

    def status(self, play: AnyPlay, group_id: str) -> list[Event]:
        group = self.held(play).get(group_id)
        return [self.card(play, group)] if group else []

    def pending(self, play: AnyPlay, what: Callable[[GroupT], str]) -> list[Wait]:
        """Each roll that some have yet to make, in the scene where they are."""
        found, scenes = [], whereabouts.scenes(play)
        for group in self.held(play).values():
            late = [key for key, done in self.results(group).items() if not done]
            if late:
                people = [self.person(play, key) for key in late]
                subject = f"state/{self.field}/{group.id}"
                found.append(
                    Wait(
                        what(group), subject, scenes.get(late[0], play.campaign.channel_id), people
                    )
                )
        return found

    def posted_anew(self, play: AnyPlay) -> list[Event]:
        return [self.card(play, group, quiet=False) for group in self.held(play).values()]

    def is_over(self, group: GroupT) -> bool:
        return not (self._is_waiting(group) or self.lingers(group))

    def _is_waiting(self, group: GroupT) -> bool:
        return not all(self.results(group).values()) or self.waits(group)
