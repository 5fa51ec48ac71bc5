"""What the parts of `/undead` and `/conquest` share."""

from collections.abc import Iterable
from typing import Annotated

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.cog import Cog
from cogs.kit.options import Name, Usual
from rules.campaigns import characters
from rules.core.likeness import fold
from rules.core.parsing import NOTE_LENGTH
from rules.games.undead.game import UNDEAD_AWAKENING
from rules.games.undead.model.sheet import Sheet
from rules.games.undead.model.state import MAX_BONUS, State, UndeadPlay

Bonus = Range[int, -MAX_BONUS, MAX_BONUS]
Tier = Range[int, 1, 3]
Note = Range[str, 1, NOTE_LENGTH]


def _packs(play: UndeadPlay, filled: Namespace) -> list[str]:
    return [pack.name for pack in characters.acting(play, filled.character).sheet.packs]


def _clocks(play: UndeadPlay) -> list[str]:
    return [each.name for each in play.state.clocks.values()]


PackName = Annotated[str, Name, Usual("One of your packs or hosts", _packs)]
ClockName = Annotated[str, Name, Usual("A running clock", _clocks)]


class GameCog(Cog[State, Sheet]):
    game = UNDEAD_AWAKENING


class UndeadCog(GameCog):
    undead = app_commands.Group(name="undead", description="Undead Awakening")


undead = UndeadCog.undead


def continued(typed: str, options: Iterable[str]) -> list[str]:
    """For an option that takes several, with commas: what is typed so far, plus one more."""
    *done, last = [part.strip() for part in typed.split(",")]
    fitting = (each for each in options if each not in done and fold(last) in fold(each))
    return [", ".join([*done, each]) for each in fitting]
