"""Harm, recovery and life as a zombie."""

from typing import Literal

from discord import app_commands

from bot.app.handlers import acts
from bot.interactions.autocomplete import choices
from bot.interactions.request import GM_ONLY
from cogs.games.undead.cog import PackName, UndeadCog, undead
from cogs.kit.options import Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.undead.heroes import compels, death
from rules.games.undead.model.book import ATTRIBUTES, Action
from rules.games.undead.model.state import UndeadPlay
from rules.games.undead.rolls import zombies

_HARMS = {kind: f"shock: {kind}" if kind in ATTRIBUTES else kind for kind in death.HARMS}


class Fates(UndeadCog):
    @undead.command(description="Take a consequence")
    @app_commands.describe(kind="What it does", pack="Minions or a host who take it")
    @app_commands.choices(kind=choices({str(kind): shown for kind, shown in _HARMS.items()}))
    @acts()
    def harm(
        self,
        play: UndeadPlay,
        kind: str,
        pack: PackName | None = None,
        character: Yours | None = None,
    ) -> list[Event]:
        who = characters.acting(play, character)
        return death.harm(play, who, choose(kind, death.HARMS, "harm"), pack)

    @undead.command(description="Recover out of turn (GM)")
    @app_commands.describe(character="Everyone in this scene unless you choose")
    @acts(GM_ONLY)
    def recover(self, play: UndeadPlay, character: Yours | None = None) -> list[Event]:
        return compels.recover(play, character)

    @undead.command(description="Rise as a zombie or a stand-in, or stop being one")
    @app_commands.describe(
        best="Its one action at 2d. Smash unless you choose", do="Rise unless you choose"
    )
    @acts()
    def zombie(
        self,
        play: UndeadPlay,
        best: Action = "smash",
        do: Literal["rise", "awaken", "leave"] = "rise",
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        who = characters.acting(play, character)
        if do == "rise":
            return zombies.emerge(play, who, best)
        return zombies.feed(play, who) if do == "awaken" else zombies.leave(play, who)
