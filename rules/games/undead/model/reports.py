"""The rules' events. Abilities chain so freely that what follows a roll is a list of notes."""

from typing import Literal

from pydantic import Field

from rules.core.events import Event, Secret
from rules.core.model import Model
from rules.games.undead.model.book import Action
from rules.games.undead.model.pools import Throw

Notes = list[str]  # plain sentences
Step = Literal[
    "act", "resist", "resist death", "perish", "knell", "emerge", "feed", "refuse", "pay", "brace",
    "advance", "minions", "use", "harm", "leave",
]  # fmt: skip


class Offer(Model):
    """Something that a character might do next."""

    step: Step
    character_id: str
    caused_by: Action | None = None
    body: int = 0  # the character, then each of their packs


class Narrated(Event, kind="undead.Told"):
    title: str
    verdict: str = ""  # what the dice mean, which is read before them
    throws: list[Throw] = Field(default_factory=list)
    notes: Notes = Field(default_factory=list)
    offers: list[Offer] = Field(default_factory=list)
    why: list[str] = Field(default_factory=list)
    grim: bool = False


class Turned(Narrated, kind="undead.Turned", record="headline"):
    """A turn in the story, which a recap retells."""


class SecretNote(Secret, kind="undead.Confided"):
    title: str
    notes: Notes


def offers(character_id: str, *steps: Step, caused_by: Action | None = None) -> list[Offer]:
    return [Offer(step=step, character_id=character_id, caused_by=caused_by) for step in steps]
