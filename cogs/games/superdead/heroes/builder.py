"""The hero builder's menus, buttons and forms."""

from bot.app.handlers import acts, shows
from bot.interactions.request import ASIDE, GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Form, Press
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
    def go_to_step(self, play: SuperPlay, press: Press) -> list[Event]:
        creation.draft_of(play).step = int(press.args)
        return creation.shown(play)

    @acts(ASIDE, on=actions.HERO_PICK)
    def pick(self, play: SuperPlay, press: Press) -> list[Event]:
        step, slot = press.args.split(",")
        STEPS[step].pick(creation.draft_of(play), int(slot), press.values)
        return creation.shown(play)

    @acts(ASIDE, on=actions.HERO_ROLL)
    def roll(self, play: SuperPlay, press: Press) -> list[Event]:
        STEPS[press.args].roll(play, creation.draft_of(play), afresh=True)
        return creation.shown(play)

    @shows(on=actions.HERO_ASK)
    def ask(self, play: SuperPlay, press: Press) -> Form:
        form = cards.step_form(creation.draft_of(play), press.args)
        if not form.questions:
            raise Refusal("There are no powers yet. Go back and pick them.")
        return form

    @acts(ASIDE, on=actions.HERO_WRITE)
    def write(self, play: SuperPlay, press: Press) -> list[Event]:
        STEPS[press.args].write(play, creation.draft_of(play), press.values)
        return creation.shown(play)

    @shows(on=actions.HERO_RESTART)
    def ask_to_start_over(self, play: SuperPlay, _press: Press) -> Card:
        return cards.starting_over(creation.draft_of(play))

    @acts(ASIDE, on=actions.HERO_WIPE)
    def start_over(self, play: SuperPlay, _press: Press) -> list[Event]:
        return creation.start_over(play)

    @shows(on=actions.HERO_ASK_NAME)
    def ask_name(self, play: SuperPlay, _press: Press) -> Form:
        return cards.NAME_FORM

    @acts(on=actions.HERO_FINISH)
    def finish(self, play: SuperPlay, press: Press) -> list[Event]:
        return creation.finish(play, press.values[0])

    @shows(on=actions.HERO_ASK_PAPER)
    def ask_paper(self, play: SuperPlay, _press: Press) -> Form:
        return cards.PAPER_FORM

    @acts(on=actions.HERO_PAPER)
    def type_in(self, play: SuperPlay, press: Press) -> list[Event]:
        return creation.type_in(play, press.values)

    @shows(GM_ONLY, on=actions.HERO_ASK_GIFT)
    def ask_gift(self, play: SuperPlay, press: Press) -> Form:
        return cards.gift_form(press.args, characters.by_id(play, press.args).name)

    @acts(GM_ONLY, on=actions.HERO_GIFT)
    def gift(self, play: SuperPlay, press: Press) -> list[Event]:
        return creation.equip(play, characters.by_id(play, press.args), *press.values)
