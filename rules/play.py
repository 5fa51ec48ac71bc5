"""What a rule is handed, and what a game offers to the shared code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, Generic

from rules.campaign import Campaign, Character, Settings, SheetT, StateT, Timer
from rules.dice import Dice
from rules.events import Event
from rules.model import Model


@dataclass(frozen=True)
class Play(Generic[StateT, SheetT]):
    """One action in one campaign. A rule changes `campaign` in place and returns events."""

    game: "Game[StateT, SheetT]"
    campaign: Campaign[StateT, SheetT]
    actor_id: int | None  # None when the bot acts by itself
    channel_id: int
    now: datetime
    dice: Dice
    secret_dice: Dice
    new_id: Callable[[], str]

    @property
    def state(self) -> StateT:
        return self.campaign.state

    @property
    def member_id(self) -> int:
        assert self.actor_id is not None, "only a person can take this action"
        return self.actor_id

    @property
    def campaign_id(self) -> int:
        assert self.campaign.id is not None, "only a stored campaign has a record"
        return self.campaign.id

    @property
    def by_gm(self) -> bool:
        return self.actor_id in self.campaign.gms


AnyPlay = Play[Any, Any]


class Cue(Model):
    """What a timer does when it runs out."""

    kind: ClassVar[str]

    def fire(self, play: AnyPlay, timer: Timer) -> list[Event]:
        """Report what happens. A cue with more to come adds to `timer.left` and updates itself."""
        raise NotImplementedError


@dataclass(frozen=True)
class SheetField:
    """One thing that `/character set` can change."""

    value: str
    write: Callable[[str], None]
    suggestions: Sequence[str] = ()


@dataclass(frozen=True)
class Game(Generic[StateT, SheetT]):
    key: str
    title: str
    commands: str  # offered to someone who types another game's command
    state: type[StateT]
    sheet: type[SheetT]
    random_sheet: Callable[[Dice], SheetT]
    sheet_fields: Callable[[StateT, SheetT], Mapping[str, SheetField]]
    cues: Sequence[type[Cue]] = ()
    # Each edits a stored campaign document in place, taking it to the next version.
    upgrades: Sequence[Callable[[dict[str, Any]], None]] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.upgrades)

    def read_campaign(self, document: Mapping[str, Any]) -> Campaign[StateT, SheetT]:
        model: Any = Campaign.__class_getitem__((self.state, self.sheet))
        campaign: Campaign[StateT, SheetT] = model.model_validate(document)
        return campaign

    def new_campaign(self, name: str, guild_id: int, channel_id: int) -> Campaign[StateT, SheetT]:
        place = {"guild_id": guild_id, "channel_id": channel_id}
        return self.read_campaign(
            {**place, "game": self.key, "settings": Settings(name=name), "state": {}}
        )

    def new_character(self, key: str, name: str, owner_id: int, sheet: SheetT) -> Character[SheetT]:
        model: Any = Character.__class_getitem__(self.sheet)
        character: Character[SheetT] = model(id=key, name=name, owner_id=owner_id, sheet=sheet)
        return character


AnyGame = Game[Any, Any]
