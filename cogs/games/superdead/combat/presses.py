"""The buttons and menus on a fight's cards."""

from collections.abc import Sequence

from bot.app.handlers import Unsplit, acts, shows
from bot.interactions.request import GM_ONLY
from cogs.games.superdead.combat.cog import pressed_fight
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from rules.campaigns import characters
from rules.core.events import Event
from rules.games.superdead.combat import decisions, hordes, orders, roster
from rules.games.superdead.combat.battlefield import board, positions
from rules.games.superdead.combat.rounds import phases
from rules.games.superdead.model.state import SuperPlay


class FightPresses(SuperDeadCog):
    @acts(on=actions.FIGHT_DECLARE)
    def declare(self, play: SuperPlay, fight_id: str, serial: int, choice: str) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return orders.declare(play, fight, serial, choice)

    @acts(GM_ONLY, on=actions.FIGHT_RESOLVE)
    def resolve(self, play: SuperPlay, fight_id: str, tick: int) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return phases.resolve(play, fight, tick)

    @shows(GM_ONLY, on=actions.FIGHT_SCREEN)
    def screen(self, play: SuperPlay, key: str) -> Event:
        return board.screened(play, positions.by_id(play, key))

    @shows(on=actions.FIGHT_PANEL)
    def open_panel(self, play: SuperPlay, args: Unsplit, values: Sequence[str]) -> Event:
        fight_id, key, page, *_ = [*args.split(","), *values, "", ""]
        fight = positions.by_id(play, fight_id)
        fighter = orders.commanded(play, fight, key) if key else orders.speaker(play, fight)
        return orders.panel(play, fight, fighter, int(page or 0))

    @acts(on=actions.FIGHT_DIAL)
    def turn_dial(
        self, play: SuperPlay, fight_id: str, key: str, page: int, name: str, values: Sequence[str]
    ) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return orders.adjust(play, fight, orders.commanded(play, fight, key), name, values, page)

    @acts(on=actions.FIGHT_SUPER)
    def call_super_phase(self, play: SuperPlay, fight_id: str) -> list[Event]:
        return orders.call_super_phase(*pressed_fight(play, fight_id))

    @acts(GM_ONLY, on=actions.FIGHT_EXPOSE)
    def expose(self, play: SuperPlay, fight_id: str, values: Sequence[str]) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return orders.expose(play, fight, values[0])

    @acts(on=actions.FIGHT_FREE_SHOT)
    def take_free_shot(self, play: SuperPlay, fight_id: str) -> list[Event]:
        return orders.take_free_shot(*pressed_fight(play, fight_id))

    @acts(on=actions.FIGHT_DODGE)
    def dodge(self, play: SuperPlay, fight_id: str, mark: str) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return decisions.dodge(play, decisions.at_mark(fight, mark))

    @acts(on=actions.FIGHT_PAY)
    def pay_for_duel(
        self, play: SuperPlay, fight_id: str, mark: str, hero_id: str, values: Sequence[str]
    ) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return decisions.pay_for_duel(play, decisions.at_mark(fight, mark), hero_id, values[0])

    @acts(on=actions.FIGHT_INJURY)
    def name_injury(self, play: SuperPlay, fight_id: str, who: str) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return decisions.name_injury(play, fight, who)

    @acts(GM_ONLY, on=actions.FIGHT_WILD)
    def rule_on_wild_surge(
        self, play: SuperPlay, fight_id: str, mark: str, strikes: int
    ) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return decisions.rule_on_wild_surge(
            play, decisions.at_mark(fight, mark), strikes=bool(strikes)
        )

    @acts(GM_ONLY, on=actions.FIGHT_DEVOUR)
    def rule_on_devouring(self, play: SuperPlay, fight_id: str, devoured: int) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return decisions.rule_on_devouring(play, fight, devoured=bool(devoured))

    @acts(GM_ONLY, on=actions.FIGHT_MORALE)
    def rule_on_morale(self, play: SuperPlay, fight_id: str, breaks: int) -> list[Event]:
        return decisions.rule_on_morale(*pressed_fight(play, fight_id), breaks=bool(breaks))

    @acts(GM_ONLY, on=actions.FIGHT_FEAT)
    def rule_on_feat(self, play: SuperPlay, fight_id: str, crushes: int) -> list[Event]:
        return hordes.rule_on_feat(*pressed_fight(play, fight_id), crushes=bool(crushes))

    @acts(GM_ONLY, on=actions.FIGHT_JOIN)
    def bring_in(self, play: SuperPlay, fight_id: str, values: Sequence[str]) -> list[Event]:
        return roster.join(*pressed_fight(play, fight_id), characters.by_id(play, values[0]))

    @acts(GM_ONLY, on=actions.FIGHT_REVEAL)
    def reveal(self, play: SuperPlay, fight_id: str, who: str) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return roster.reveal(play, fight, who)

    @acts(GM_ONLY, on=actions.FIGHT_REMOVE)
    def remove(self, play: SuperPlay, fight_id: str, who: str) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return roster.remove(play, fight, who)

    @acts(GM_ONLY, on=actions.FIGHT_MERGE)
    def merge(self, play: SuperPlay, fight_id: str) -> list[Event]:
        return hordes.merge(*pressed_fight(play, fight_id))

    @acts(GM_ONLY, on=actions.FIGHT_CLOSE_IN)
    def close_in(self, play: SuperPlay, fight_id: str, who: str) -> list[Event]:
        play, fight = pressed_fight(play, fight_id)
        return hordes.close_in(play, fight, who)

    @acts(GM_ONLY, on=actions.FIGHT_END)
    def end(self, play: SuperPlay, fight_id: str) -> list[Event]:
        return roster.end(*pressed_fight(play, fight_id))

    @acts(GM_ONLY, on=actions.ZOMBIE_FIGHT)
    def fight_the_arrivals(self, play: SuperPlay) -> list[Event]:
        return roster.start(hordes.still_here(play), roster.Cast())

    @acts(GM_ONLY, on=actions.ZOMBIE_FLEE)
    def flee_the_arrivals(self, play: SuperPlay) -> list[Event]:
        return hordes.flee(hordes.still_here(play), obvious=False)
