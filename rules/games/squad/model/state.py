"""What a Zombie Squad campaign remembers beside its survivors' sheets."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.campaigns.characters import MAX_CHARACTERS
from rules.core.campaign import Character, GameState
from rules.core.likeness import key_of
from rules.core.model import Model
from rules.core.parsing import Id, Name, Note
from rules.core.play import CharacterFields, Play
from rules.games.squad.model.book import BOOK, MAX_HP, Ability, Make, StatBlock
from rules.games.squad.model.house_rules import HouseRules
from rules.games.squad.model.ladder import LADDER, MAX_TARGET, Check, Die, Throw
from rules.games.squad.model.sheet import Sheet

MAX_ZOMBIES = 25  # in one fight: as many as a menu holds
MAX_BATTLES = 25
MAX_NPCS = 50
MAX_VEHICLES = 20
MAX_GROUP_TASKS = 10
MAX_BITES = 20
MAX_ROUNDS = 100
MAX_WEIGHT = 1_000_000
MAX_TREATMENTS = 100
MAX_DISTANCE = 100
MAX_OPENINGS = len(LADDER) - 1

Count = Annotated[int, Field(ge=0, le=10**9)]
Treatments = Annotated[list[tuple[Id, Name]], Field(max_length=MAX_TREATMENTS)]  # healer and kit


class Npc(StatBlock):
    name: Name


class Zombie(Npc):
    id: Id
    number: Count = 0  # tells apart those of one name
    hp: int = Field(ge=1, le=MAX_HP)
    prey_id: Id | None = None
    distance: int = Field(default=0, ge=0, le=MAX_DISTANCE)  # in Move. At 0 it is among them
    charged: bool = False
    acted: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def class_number(self) -> int:
        return BOOK.classes[self.rank].number


class Fighter(Model):
    """A survivor's place in a fight."""

    id: Id
    initiative: int = Field(ge=1, le=LADDER[-1])
    surprised: bool = False
    smelled: bool = False
    retching: bool = False
    acted: bool = False

    @property
    def stunned(self) -> bool:
        """Whether they lose their next turn."""
        return self.surprised or self.retching


class Battle(Model):
    id: Id
    channel_id: int
    in_water: bool = False
    round: Count = 1
    turn: Count = 0  # on the board's buttons, so that a stale press does nothing
    numbered: Count = 0
    openings: int = Field(default=0, ge=0, le=MAX_OPENINGS)  # steps up for the next attack
    fighters: dict[Id, Fighter] = Field(default_factory=dict, max_length=MAX_CHARACTERS)
    zombies: dict[Id, Zombie] = Field(default_factory=dict, max_length=MAX_ZOMBIES)


class Bite(Model):
    """One bite's secret dice. A killing has no save, and a resisted bite no countdown."""

    save: Check | None = None
    countdown: Throw | None = None
    fatal: bool = False


class Illness(Model):
    bites: list[Bite] = Field(default_factory=list, max_length=MAX_BITES)
    # How many more rounds must end before they turn. None while they are safe.
    rounds: int | None = Field(default=None, ge=0, le=MAX_ROUNDS)
    edited: bool = False  # by a GM


class Infection(Illness):
    channel_id: int


class GroupTask(Model):
    id: Id
    ability: Ability
    target: int = Field(ge=1, le=MAX_TARGET)
    results: dict[Id, Check | None] = Field(max_length=MAX_CHARACTERS)  # by survivor


class Vehicle(Make):
    name: Name
    protection: Die | None = None
    weight: int | None = Field(default=None, ge=1, le=MAX_WEIGHT)
    damage: int = Field(default=0, ge=0, le=MAX_HP)
    aboard: list[Id] = Field(default_factory=list, max_length=MAX_CHARACTERS)

    @property
    def wrecked(self) -> bool:
        return self.protection is not None and self.damage >= 2 * self.protection


CHARACTER_FIELDS = CharacterFields(
    ("fighters", "prey_id", "results", "aboard", "victims", "treated")
)


class State(GameState):
    house_rules: HouseRules = Field(default_factory=HouseRules)
    origin: Note = ""
    killed_by: Name | None = None  # secret, and for every zombie without a weakness of its own
    npcs: dict[str, Npc] = Field(default_factory=dict, max_length=MAX_NPCS)  # by folded name
    vehicles: dict[str, Vehicle] = Field(default_factory=dict, max_length=MAX_VEHICLES)  # the same
    battles: dict[int, Battle] = Field(default_factory=dict, max_length=MAX_BATTLES)  # by channel
    # The same: how many rounds its last fight took, while that fight's card still offers medicine.
    lulls: dict[int, Count] = Field(default_factory=dict, max_length=MAX_BATTLES)
    group_tasks: dict[Id, GroupTask] = Field(default_factory=dict, max_length=MAX_GROUP_TASKS)
    # Both by survivor. The first is secret.
    victims: dict[Id, Infection] = Field(default_factory=dict, max_length=MAX_CHARACTERS)
    treated: dict[Id, Treatments] = Field(default_factory=dict, max_length=MAX_CHARACTERS)

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        """A file may have been edited by hand."""
        pairs: list[tuple[object, object]] = [
            *((key, key_of(npc.name)) for key, npc in self.npcs.items()),
            *((key, key_of(vehicle.name)) for key, vehicle in self.vehicles.items()),
            *((key, group.id) for key, group in self.group_tasks.items()),
        ]
        for channel_id, battle in self.battles.items():
            pairs.append((channel_id, battle.channel_id))
            pairs += [(key, fighter.id) for key, fighter in battle.fighters.items()]
            pairs += [(key, zombie.id) for key, zombie in battle.zombies.items()]
        if any(key != own for key, own in pairs):
            raise ValueError("something is filed under a key that isn't its own name or id")
        return self

    def battle_with(self, survivor_id: str) -> Battle | None:
        return next((each for each in self.battles.values() if survivor_id in each.fighters), None)

    def vehicle_of(self, survivor_id: str) -> Vehicle | None:
        return next((each for each in self.vehicles.values() if survivor_id in each.aboard), None)


Survivor = Character[Sheet]
SquadPlay = Play[State, Sheet]
