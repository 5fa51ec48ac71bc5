"""Super Dead, as the shared code sees it."""

from rules.play import Game
from rules.superdead.creation import random_sheet
from rules.superdead.editing import sheet_fields
from rules.superdead.noise import Inbound
from rules.superdead.sheet import Sheet
from rules.superdead.state import State

SUPER_DEAD = Game(
    key="superdead",
    title="Super Dead",
    commands="/save, /power and /zombie",
    state=State,
    sheet=Sheet,
    random_sheet=random_sheet,
    sheet_fields=sheet_fields,
    cues=[Inbound],
)
