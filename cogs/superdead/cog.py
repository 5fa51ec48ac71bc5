"""What Super Dead's cogs share."""

import discord

from bot.autocomplete import choices
from bot.cog import Cog
from rules import characters
from rules.superdead.difficulty import DIFFICULTIES
from rules.superdead.game import SUPER_DEAD
from rules.superdead.sheet import Sheet
from rules.superdead.state import Hero, State, SuperPlay

YOUR_HERO = "Your current hero unless you choose"
DIFFICULTY = choices({name: f"{name} ({step:+})" for name, step in DIFFICULTIES.items()})


class SuperDeadCog(Cog[State, Sheet]):
    game = SUPER_DEAD


def hero_so_far(play: SuperPlay, interaction: discord.Interaction) -> Hero:
    """For autocomplete: the hero that the options typed so far point to."""
    return characters.acting(play, interaction.namespace.character)
