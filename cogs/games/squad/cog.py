"""What the parts of `/squad` share."""

from typing import Annotated

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.cog import Cog
from bot.interactions.autocomplete import choices
from cogs.kit.options import Usual
from rules.campaigns import characters
from rules.games.squad.game import ZOMBIE_SQUAD
from rules.games.squad.model.book import BOOK, Kind
from rules.games.squad.model.ladder import LADDER
from rules.games.squad.model.sheet import Sheet
from rules.games.squad.model.state import SquadPlay, State
from rules.games.squad.rolls.tasks import MAX_STEPS

Steps = Annotated[int, Range[int, -MAX_STEPS, MAX_STEPS], Usual("Dice up or down the ladder")]

DICE = [app_commands.Choice(name=f"d{die}", value=die) for die in LADDER]
_TARGETS = choices({name: f"{name} ({target})" for name, target in BOOK.difficulties.items()})
Difficulty = Annotated[str, str, Usual("Average unless you choose", choices=_TARGETS)]


class SquadCog(Cog[State, Sheet]):
    game = ZOMBIE_SQUAD
    squad = app_commands.Group(name="squad", description="Zombie Squad")


squad = SquadCog.squad


def held(play: SquadPlay, filled: Namespace, kind: Kind | None = None) -> list[str]:
    """For autocomplete: the Stuff of the survivor whom the options so far point to."""
    sheet = characters.acting(play, filled.character).sheet
    return [item.name for item in sheet.stuff if kind in (None, item.kind)]
