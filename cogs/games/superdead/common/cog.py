"""What Super Dead's cogs share."""

import discord

from bot.app.cog import Cog
from bot.interactions.autocomplete import choices
from rules.campaigns import characters
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.model.sheet import Sheet
from rules.games.superdead.model.state import Hero, State, SuperPlay
from rules.games.superdead.rolls.difficulty import DIFFICULTIES

YOUR_HERO = "Your current hero unless you choose"
DIFFICULTY = choices({name: f"{name} ({step:+})" for name, step in DIFFICULTIES.items()})


class SuperDeadCog(Cog[State, Sheet]):
    game = SUPER_DEAD


def hero_so_far(play: SuperPlay, interaction: discord.Interaction) -> Hero:
    """For autocomplete: the hero that the options typed so far point to."""
    return characters.acting(play, interaction.namespace.character)
