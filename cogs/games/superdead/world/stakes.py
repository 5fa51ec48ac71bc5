"""The buttons for a GM's word on whether a session's opening need was met."""

from bot.app.handlers import acts
from bot.interactions.request import GM_ONLY
from bot.ui.controls import Press
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from rules.core.events import Event
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.world import stakes
from rules.games.superdead.world.stakes import Deadline


class Stakes(SuperDeadCog):
    @acts(GM_ONLY, on=actions.STAKES_SETTLE)
    def settle(self, play: SuperPlay, press: Press) -> list[Event]:
        met, stake, hero_id, beats, scene = press.args.split(",")
        due = Deadline(stake=stake, hero_id=hero_id or None, beats=int(beats) or None)
        return stakes.settle(play.at(int(scene)), due, met=met == "1")
