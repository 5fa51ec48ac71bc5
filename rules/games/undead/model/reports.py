"""The rules' events. Abilities chain so freely that what follows a roll is a list of notes."""

from pydantic import Field

from rules.core.events import Event, Overview
from rules.core.model import Model
from rules.games.undead.model.book import Step
from rules.games.undead.model.pools import Throw

Notes = list[str]  # plain sentences


class Offer(Model):
    """Something that a character might do next."""

    step: Step
    character_id: str  # empty for whoever takes it up
    body: int = 0  # the character, then each of their packs
    name: str = ""  # whose it is, on a card for several. For a shield, whom it covers


class Narrated(Event, kind="undead.Told"):
    title: str
    verdict: str = ""  # what the dice mean, which is read before them
    waiting: Notes = Field(default_factory=list)  # what is needed, and from whom
    throws: list[Throw] = Field(default_factory=list)
    notes: Notes = Field(default_factory=list)
    offers: list[Offer] = Field(default_factory=list)
    why: list[str] = Field(default_factory=list)
    grim: bool = False
    pings: list[int] = Field(default_factory=list)
    breach: bool = False  # the table has a defense to pick


class Turned(Narrated, kind="undead.Turned", record="headline"):
    """A turn in the story, which a recap retells."""


class SecretNote(Overview, kind="undead.Confided"):
    quiet: bool = False  # the other GMs are sent it
    title: str
    notes: Notes


def for_anyone(*steps: Step) -> list[Offer]:
    return [Offer(step=step, character_id="") for step in steps]
