"""The hero builder's menus, buttons and forms."""

from collections.abc import Sequence

from bot.app.handlers import acts, shows
from bot.interactions.request import ASIDE, GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Form
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.heroes.cards import builder as cards
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import creation
from rules.games.superdead.heroes.creation_steps import STEPS
from rules.games.superdead.model.state import SuperPlay


class Builder(SuperDeadCog):
    @acts(ASIDE, on=actions.HERO_STEP)
    def go_to_step(self, play: SuperPlay, number: int) -> list[Event]:
        creation.draft_of(play).step = number
        return creation.shown(play)

    @acts(ASIDE, on=actions.HERO_PICK)
    def pick(self, play: SuperPlay, step: str, slot: int, values: Sequence[str]) -> list[Event]:
        STEPS[step].pick(creation.draft_of(play), slot, values)
        return creation.shown(play)

    @acts(ASIDE, on=actions.HERO_ROLL)
    def roll(self, play: SuperPlay, step: str) -> list[Event]:
        STEPS[step].roll(play, creation.draft_of(play), afresh=True)
        return creation.shown(play)

    @shows(on=actions.HERO_ASK)
    def ask(self, play: SuperPlay, step: str) -> Form:
        form = cards.step_form(creation.draft_of(play), step)
        if not form.questions:
            raise Refusal("There are no powers yet. Go back and pick them.")
        return form

    @acts(ASIDE, on=actions.HERO_WRITE)
    def write(self, play: SuperPlay, step: str, values: Sequence[str]) -> list[Event]:
        STEPS[step].write(play, creation.draft_of(play), values)
        return creation.shown(play)

    @shows(on=actions.HERO_RESTART)
    def ask_to_start_over(self, play: SuperPlay) -> Card:
        return cards.starting_over(creation.draft_of(play))

    @acts(ASIDE, on=actions.HERO_WIPE)
    def start_over(self, play: SuperPlay) -> list[Event]:
        return creation.start_over(play)

    @shows(on=actions.HERO_ASK_NAME)
    def ask_name(self, play: SuperPlay) -> Form:
        return cards.NAME_FORM

    @acts(on=actions.HERO_FINISH)
    def finish(self, play: SuperPlay, values: Sequence[str]) -> list[Event]:
        return creation.finish(play, values[0])

    @shows(on=actions.HERO_ASK_PAPER)
    def ask_paper(self, play: SuperPlay) -> Form:
        return cards.PAPER_FORM

    @acts(on=actions.HERO_PAPER)
    def type_in(self, play: SuperPlay, values: Sequence[str]) -> list[Event]:
        return creation.type_in(play, values)

    @shows(GM_ONLY, on=actions.HERO_ASK_GIFT)
    def ask_gift(self, play: SuperPlay, character_id: str) -> Form:
        return cards.gift_form(character_id, characters.by_id(play, character_id).name)

    @acts(GM_ONLY, on=actions.HERO_GIFT)
    def gift(self, play: SuperPlay, character_id: str, values: Sequence[str]) -> list[Event]:
        return creation.equip(play, characters.by_id(play, character_id), *values)
