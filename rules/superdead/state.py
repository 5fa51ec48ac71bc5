"""What a Super Dead campaign remembers beside its heroes' sheets."""

from typing import Literal

from pydantic import Field

from rules.campaign import Character, GameState
from rules.model import Model
from rules.play import Play
from rules.superdead import clock
from rules.superdead.house_rules import HouseRules
from rules.superdead.sheet import Sheet

Outcome = Literal["seconds", "minutes", "hours", "days", "safe"]


class Fate(Model):
    outcome: Outcome
    turns_at: int | None  # None when safe


class Bite(Model):
    at: int
    die: int
    time_die: int | None
    fate: Fate


class Infection(Model):
    """Every bite that one victim has taken, and the fate that stands. Secret."""

    id: str
    name: str
    hero_id: str | None
    channel_id: int
    bites: list[Bite] = Field(default_factory=list)
    fate: Fate = Fate(outcome="safe", turns_at=None)
    changed_by_gm: bool = False
    # Who knows the fate that stands now.
    told: bool = False
    revealed: bool = False


class State(GameState):
    house_rules: HouseRules = Field(default_factory=HouseRules)
    time: int = clock.START
    infections: dict[str, Infection] = Field(default_factory=dict)


Hero = Character[Sheet]
SuperPlay = Play[State, Sheet]
