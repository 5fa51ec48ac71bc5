"""The buttons for a GM's word on whether a session's opening need was met."""

from bot.app.handlers import acts
from bot.interactions.request import GM_ONLY
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from rules.core.events import Event
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import stakes
from rules.games.superdead.world.stakes import Deadline


class Stakes(SuperDeadCog):
    @acts(GM_ONLY, on=actions.STAKES_SETTLE)
    def settle(
        self, play: SuperPlay, met: str, stake: str, hero_id: str, beats: int, scene: int
    ) -> list[Event]:
        due = Deadline(stake=stake, hero_id=hero_id or None, beats=beats or None)
        return stakes.settle(play.at(scene), due, met=met == "1")
