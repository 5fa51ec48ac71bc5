"""The declaration of the commands for notes."""

from bot.ui.features import Feature
from cogs.notes.commands import Notes
from cogs.notes.quotes import Quotes

FEATURE = Feature(cogs=[Notes, Quotes])
