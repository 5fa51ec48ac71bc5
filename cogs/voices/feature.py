"""The declaration of `/say`, and of what a right-click does with a post."""

from bot.ui.features import Feature
from cogs.voices.changing import ChangingPosts
from cogs.voices.saying import Saying

FEATURE = Feature(cogs=[Saying, ChangingPosts])
