"""The declaration of `/campaign`."""

from bot.ui.features import Feature, Listing
from cogs.campaigns.cards.moving import waiting
from cogs.campaigns.commands import Campaigns

FEATURE = Feature(cogs=[Campaigns], listings=[Listing("waiting", "Scenes waiting", "", waiting)])
