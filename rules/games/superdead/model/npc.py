"""An NPC: anyone with a name and a sheet who is not a hero. Their numbers are secret."""

from typing import Literal, get_args

from pydantic import Field

from rules.core.campaign import NOBODY
from rules.core.model import Model
from rules.core.parsing import Id, Name, Note
from rules.games.superdead.model.sheet import MAX_WOUNDS, Sheet, health

Side = Literal["ally", "bystander", "foe"]
SIDES: tuple[Side, ...] = get_args(Side)
Lot = Literal["alive", "down", "dead", "turned"]

MAX_TOUGHNESS = 50
MAX_NPC_WOUNDS = 99


class Npc(Model):
    name: Name
    toughness: int = Field(ge=1, le=MAX_TOUGHNESS)  # the wounds that put them down
    sheet: Sheet
    notes: Note = ""  # or their opening, if there is a `note_id`
    note_id: Id | None = None
    side: Side = "foe"
    wounds: int = Field(default=0, ge=0, le=MAX_NPC_WOUNDS)
    met: bool = False
    portrait: str | None = None
    player_id: int = NOBODY  # whom a GM has handed them to
    resident: bool = False  # of the safe house
    hungry_days: int = Field(default=0, ge=0, le=10**6)

    @property
    def fate(self) -> Lot:
        return self.sheet.end or ("down" if self.wounds >= self.toughness else "alive")

    @property
    def condition(self) -> str:
        """In words, which is all that the table gets."""
        if self.fate != "alive":
            return self.fate
        return "incapacitated" if self.sheet.incapacitated else health(self.wounds)

    def set_wounds(self, count: int) -> None:
        self.wounds = min(count, MAX_NPC_WOUNDS)
        self.sheet.wounds, self.sheet.dying = min(count, MAX_WOUNDS), False
