"""What Super Dead's cogs share."""

from typing import Annotated

from discord.app_commands import Namespace

from bot.app.cog import Cog
from bot.interactions.autocomplete import choices
from cogs.kit.options import Name, Usual
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.model import people
from rules.games.superdead.model.sheet import Sheet
from rules.games.superdead.model.state import Hero, State, SuperPlay
from rules.games.superdead.rolls.difficulty import DIFFICULTIES

_STEPS = choices({name: f"{name} ({step:+})" for name, step in DIFFICULTIES.items()})
Difficulty = Annotated[str, str, Usual("Added to the die", choices=_STEPS)]


def _playable(play: SuperPlay) -> list[str]:
    return [each.name for each in people.playable(play)]


def _known(play: SuperPlay) -> list[str]:
    return [each.name for each in people.known(play)]


# As `Yours` and `Anyone`, with the NPCs.
Actor = Annotated[
    str, Name, Usual("Your current hero unless you choose. A GM may name an NPC", _playable)
]
Person = Annotated[str, Name, Usual("A hero, or an NPC", _known)]


class SuperDeadCog(Cog[State, Sheet]):
    game = SUPER_DEAD


def hero_so_far(play: SuperPlay, filled: Namespace) -> Hero:
    """For autocomplete: the hero that the options typed so far point to."""
    return people.acting(play, filled.character)
