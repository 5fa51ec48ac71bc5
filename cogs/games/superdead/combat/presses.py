"""The buttons and menus on a fight's cards."""

from bot.app.handlers import acts, shows
from bot.interactions.request import GM_ONLY
from bot.ui.controls import Press
from cogs.games.superdead.combat.cog import pressed_fight, rest_of
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from rules.core.events import Event
from rules.games.superdead.combat import hordes, orders, phases, roster
from rules.games.superdead.combat.battlefield import board, positions
from rules.games.superdead.model.fight import Fight
from rules.games.superdead.model.state import SuperPlay


class FightPresses(SuperDeadCog):
    @acts(on=actions.FIGHT_DECLARE)
    def declare(self, play: SuperPlay, press: Press) -> list[Event]:
        serial, choice = rest_of(press)
        play, fight = pressed_fight(play, press)
        return orders.declare(play, fight, int(serial), choice)

    @acts(GM_ONLY, on=actions.FIGHT_RESOLVE)
    def resolve(self, play: SuperPlay, press: Press) -> list[Event]:
        tick = int(rest_of(press)[0])
        play, fight = pressed_fight(play, press)
        return phases.resolve(play, fight, tick)

    @shows(GM_ONLY, on=actions.FIGHT_SCREEN)
    def screen(self, play: SuperPlay, press: Press) -> Event:
        return board.screened(play, positions.by_id(play, press.args))

    @shows(on=actions.FIGHT_PANEL)
    def open_panel(self, play: SuperPlay, press: Press) -> Event:
        fight_id, key, page, *_ = [*press.args.split(","), *press.values, "", ""]
        fight = positions.by_id(play, fight_id)
        fighter = orders.commanded(play, fight, key) if key else orders.speaker(play, fight)
        return orders.panel(play, fight, fighter, int(page or 0))

    @acts(on=actions.FIGHT_DIAL)
    def turn_dial(self, play: SuperPlay, press: Press) -> list[Event]:
        key, page, name = rest_of(press)
        play, fight = pressed_fight(play, press)
        return orders.adjust(
            play, fight, orders.commanded(play, fight, key), name, press.values, int(page)
        )

    @acts(on=actions.FIGHT_SUPER)
    def call_super_phase(self, play: SuperPlay, press: Press) -> list[Event]:
        return orders.call_super_phase(*pressed_fight(play, press))

    @acts(GM_ONLY, on=actions.FIGHT_EXPOSE)
    def expose(self, play: SuperPlay, press: Press) -> list[Event]:
        play, fight = pressed_fight(play, press)
        return orders.expose(play, fight, press.values[0])

    @acts(on=actions.FIGHT_FREE_SHOT)
    def take_free_shot(self, play: SuperPlay, press: Press) -> list[Event]:
        return orders.take_free_shot(*pressed_fight(play, press))

    @acts(on=actions.FIGHT_DODGE)
    def dodge(self, play: SuperPlay, press: Press) -> list[Event]:
        play, fight = pressed_fight(play, press)
        return phases.dodge(play, _current(fight, press))

    @acts(on=actions.FIGHT_PAY)
    def pay_for_duel(self, play: SuperPlay, press: Press) -> list[Event]:
        hero_id = rest_of(press)[1]
        play, fight = pressed_fight(play, press)
        return phases.pay_for_duel(play, _current(fight, press), hero_id, press.values[0])

    @acts(on=actions.FIGHT_INJURY)
    def name_injury(self, play: SuperPlay, press: Press) -> list[Event]:
        play, fight = pressed_fight(play, press)
        return phases.name_injury(play, fight, rest_of(press)[0])

    @acts(GM_ONLY, on=actions.FIGHT_WILD)
    def rule_on_wild_surge(self, play: SuperPlay, press: Press) -> list[Event]:
        strikes = rest_of(press)[1] == "1"
        play, fight = pressed_fight(play, press)
        return phases.rule_on_wild_surge(play, _current(fight, press), strikes=strikes)

    @acts(GM_ONLY, on=actions.FIGHT_DEVOUR)
    def rule_on_devouring(self, play: SuperPlay, press: Press) -> list[Event]:
        devoured = rest_of(press) == ["1"]
        play, fight = pressed_fight(play, press)
        return phases.rule_on_devouring(play, fight, devoured=devoured)

    @acts(GM_ONLY, on=actions.FIGHT_REVEAL)
    def reveal(self, play: SuperPlay, press: Press) -> list[Event]:
        play, fight = pressed_fight(play, press)
        return roster.reveal(play, fight, rest_of(press)[0])

    @acts(GM_ONLY, on=actions.FIGHT_REMOVE)
    def remove(self, play: SuperPlay, press: Press) -> list[Event]:
        play, fight = pressed_fight(play, press)
        return roster.remove(play, fight, rest_of(press)[0])

    @acts(GM_ONLY, on=actions.FIGHT_MERGE)
    def merge(self, play: SuperPlay, press: Press) -> list[Event]:
        return hordes.merge(*pressed_fight(play, press))

    @acts(GM_ONLY, on=actions.FIGHT_CLOSE_IN)
    def close_in(self, play: SuperPlay, press: Press) -> list[Event]:
        play, fight = pressed_fight(play, press)
        return hordes.close_in(play, fight, rest_of(press)[0])

    @acts(GM_ONLY, on=actions.FIGHT_END)
    def end(self, play: SuperPlay, press: Press) -> list[Event]:
        return roster.end(*pressed_fight(play, press))

    @acts(GM_ONLY, on=actions.ZOMBIE_FIGHT)
    def fight_the_arrivals(self, play: SuperPlay, _press: Press) -> list[Event]:
        return roster.start(hordes.still_here(play), [], [])

    @acts(GM_ONLY, on=actions.ZOMBIE_FLEE)
    def flee_the_arrivals(self, play: SuperPlay, _press: Press) -> list[Event]:
        return hordes.flee(hordes.still_here(play), obvious=False)


def _current(fight: Fight, press: Press) -> Fight:
    return phases.at_mark(fight, rest_of(press)[0])
