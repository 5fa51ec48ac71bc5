"""The board's buttons. Each carries the step that it was drawn at, so a stale one does nothing."""

from collections.abc import Callable, Sequence

import discord

from bot.app.handlers import acts, on_press
from bot.interactions.request import ANYONE, GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Form, Press
from cogs.games.undead.cards import actions, desk, pickers
from cogs.games.undead.cog import GameCog
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.undead.conquest import cycle, moves, raids
from rules.games.undead.model.book import ACTIONS, DOMAINS, PLANS, Domain
from rules.games.undead.model.state import UndeadPlay
from rules.games.undead.world import board, factions, founding

Rule = Callable[[UndeadPlay, list[str]], list[Event]]


def _domain(name: str) -> Domain:
    return choose(name, DOMAINS, "domain")


def _launch(play: UndeadPlay, values: list[str]) -> list[Event]:
    domain, plan, *zombies = " ".join(values).split()
    return raids.launch(
        play, _domain(domain), choose(plan, PLANS, "plan"), as_zombies=bool(zombies)
    )


def _move(play: UndeadPlay, values: list[str]) -> list[Event]:
    character_id, move, *picked = values
    choice, action = next(iter(picked), None), None
    if move == "creep":
        choice, action = picked[0], choose(picked[1], ACTIONS, "action")
    return moves.make(play, characters.pressed_for(play, character_id), move, choice, action)


_FOR_ANYONE: dict[str, Rule] = {
    "power": lambda play, values: raids.gain_power(play, values[0]),
    "roll": lambda play, values: cycle.roll_domain(play, _domain(values[0])),
    "favour": lambda play, values: cycle.favour(play, _domain(values[0])),
    "plan": lambda play, values: raids.agree(play, values[0]),
    "move": _move,
}
_FOR_GMS: dict[str, Rule] = {
    "launch": _launch,
    "end": lambda play, values: raids.finish(play, won=values[0] == "won"),
    "aftermath": lambda play, values: cycle.aftermath(play, int(values[0])),
    "threaten": lambda play, values: cycle.place_threat(play, _domain(values[0])),
    "free": lambda play, values: raids.beat_threat(play, _domain(values[0])),
    "dominate": lambda play, values: raids.dominate(play, _domain(values[0])),
    "confront": lambda play, values: factions.change(play, values[0], "confront"),
    "next": lambda play, _: cycle.end_conquest(play),
    "final": lambda play, _: raids.begin_final(play),
}


class BoardPresses(GameCog):
    @on_press(actions.CONQUEST_DO)
    async def take_step(self, interaction: discord.Interaction, press: Press) -> None:
        step, name, *given = press.args.split(",")

        def take(play: UndeadPlay) -> list[Event]:
            board.check_fresh(play, step)
            # A button on a DM acts where the board is.
            there = play.at(play.state.conquest.channel_id or play.channel_id)
            return (_FOR_ANYONE | _FOR_GMS)[name](there, [*given, *press.values])

        await self.act(interaction, take, GM_ONLY if name in _FOR_GMS else ANYONE)

    @on_press(actions.CONQUEST_OPEN)
    async def open_picker(self, interaction: discord.Interaction, press: Press) -> None:
        step, name, *given = press.args.split(",")

        def picker(play: UndeadPlay) -> Card | Form:
            board.check_fresh(play, step)
            if name == "move":
                character_id, *picked = [*given, *press.values] or [""]
                return pickers.move(play, characters.pressed_for(play, character_id), picked)
            if name == "raid":
                return desk.planner(play, _domain(given[0]))
            return desk.raid_desk(play) if name == "desk" else desk.plan_form(play)

        await self.show(interaction, picker, GM_ONLY if name in ("raid", "desk") else ANYONE)

    @acts(GM_ONLY, on=actions.CONQUEST_FOUND)
    def found(self, play: UndeadPlay, values: Sequence[str]) -> list[Event]:
        origin, *written, focus = values
        sides = dict(zip(DOMAINS, written, strict=True))
        return founding.from_scratch(play, _domain(focus), origin, sides)

    @on_press(actions.CONQUEST_DEFENSE)
    async def change_defense(self, interaction: discord.Interaction, press: Press) -> None:
        key, how = press.args.split(",")
        if how == "reword" and not press.values:
            await self.show(interaction, lambda _: desk.reword_form(key), GM_ONLY)
        else:
            await self.act(
                interaction, lambda p: factions.change(p, key, how, *press.values), GM_ONLY
            )
