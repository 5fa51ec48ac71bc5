"""The base of the cogs that make up `/armies`, and the options that they share."""

from collections.abc import Callable, Mapping
from typing import Annotated

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.cog import Cog
from bot.interactions.autocomplete import Choices, choices
from cogs.kit.options import Faces, Name, Usual
from rules.campaigns import characters
from rules.games.armies.game import UNKNOWN_ARMIES
from rules.games.armies.heroes import skills
from rules.games.armies.model.sheet import Sheet
from rules.games.armies.model.state import ArmiesPlay, State
from rules.games.armies.rolls.extras import MAX_SHIFT


class ArmiesCog(Cog[State, Sheet]):
    game = UNKNOWN_ARMIES
    armies = app_commands.Group(name="armies", description="Unknown Armies")


armies = ArmiesCog.armies


def from_sheet(
    play: ArmiesPlay, filled: Namespace, read: Callable[[Sheet], list[str]]
) -> list[str]:
    # The character option comes late, so a GM may not have filled it in yet.
    chosen = filled.character or characters.current(play)
    party = [characters.acting(play, filled.character)] if chosen else characters.playable(play)
    return list(dict.fromkeys(name for each in party for name in read(each.sheet)))


def _skills(play: ArmiesPlay, filled: Namespace) -> list[str]:
    return from_sheet(play, filled, skills.names)


def _feelings(play: ArmiesPlay, filled: Namespace) -> list[str]:
    return from_sheet(play, filled, lambda sheet: [each.label for each in sheet.feelings])


Shift = Annotated[int, Range[int, -MAX_SHIFT, MAX_SHIFT], Usual("Such as -20")]
Skill = Annotated[str, Name, Usual("Which skill", _skills)]
Feeling = Annotated[str, Range[str, 1, 110], Usual("A relationship to add", _feelings)]
Rolled = Annotated[str, Faces, Usual("GM: a physical d100")]


def signed(table: Mapping[str, int]) -> Choices:
    return choices({name: f"{name} ({points:+})" for name, points in table.items()})
