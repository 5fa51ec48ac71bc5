"""The declaration of the commands that work in every game."""

from bot.ui.features import Feature, Listing
from cogs.shared.cards import gm, supplies, timers
from cogs.shared.characters import Characters
from cogs.shared.details import Details
from cogs.shared.gm import GameMasters
from cogs.shared.help import Help
from cogs.shared.play import Playing
from cogs.shared.privacy import Privacy
from cogs.shared.safety import Safety
from cogs.shared.sessions import Sessions
from cogs.shared.supplies import Supplies
from cogs.shared.tables import Tables
from cogs.shared.timers import Timers

FEATURE = Feature(
    cogs=[
        Playing,
        Characters,
        Timers,
        GameMasters,
        Sessions,
        Safety,
        Tables,
        Help,
        Privacy,
        Supplies,
        Details,
    ],
    listings=[
        Listing("timers", "Timers", "None pending.", timers.pending, timers.but_for_reminders),
        Listing("supplies", "Supplies", "Not tracked.", supplies.on_screen, trailing=True),
        Listing("secrets", "Recent secrets", "None yet.", history=gm.recent_secrets),
    ],
    live=[("timers", timers.status)],
)
