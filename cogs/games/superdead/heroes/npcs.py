"""The form for an NPC, and taking one over."""

from collections.abc import Sequence

from bot.app.handlers import acts, shows
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Form
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.heroes.cards import npcs as cards
from rules.core.events import Event
from rules.games.superdead.heroes import npc_form, npcs
from rules.games.superdead.heroes.npc_form import Answers
from rules.games.superdead.model.state import SuperPlay


class Npcs(SuperDeadCog):
    @shows(GM_ONLY, on=actions.NPC_ASK)
    def ask(self, play: SuperPlay, mark: str) -> Form:
        answers = npc_form.filled_in(play, npc_form.by_mark(play, mark)) if mark else Answers()
        return cards.form(answers, mark)

    @acts(GM_ONLY, on=actions.NPC_SAVE)
    def save(self, play: SuperPlay, mark: str, values: Sequence[str]) -> list[Event]:
        return npc_form.save(play, npc_form.by_mark(play, mark) if mark else None, Answers(*values))

    @shows(on=actions.ALLY_LIST)
    def list_allies(self, play: SuperPlay) -> Card:
        return cards.free_allies(npcs.free_allies(play))

    @acts(on=actions.ALLY_TAKE)
    def take_over(self, play: SuperPlay, values: Sequence[str]) -> list[Event]:
        return npcs.take_over(play, values[0])
