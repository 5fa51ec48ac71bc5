"""The board's buttons. Each carries the step that it was drawn at, so a stale one does nothing."""

from collections.abc import Callable, Sequence
from typing import get_args

import discord

from bot.app.cog import View
from bot.app.handlers import acts, on_press
from bot.interactions.request import ANYONE, GM_ONLY
from bot.ui.cards import Card
from bot.ui.controls import Press
from cogs.games.undead.cards import actions, desk, scenes
from cogs.games.undead.cards import moves as move_cards
from cogs.games.undead.cards.board import breach_menu
from cogs.games.undead.cog import GameCog
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.undead.conquest import cycle, moves, raids
from rules.games.undead.conquest.desk import desk as raid_desk
from rules.games.undead.heroes import compels, marks
from rules.games.undead.model.book import ACTIONS, DOMAINS, PLANS, Domain, Impulse
from rules.games.undead.model.state import UndeadPlay
from rules.games.undead.world import board, factions, founding

Rule = Callable[[UndeadPlay, list[str]], list[Event]]
Picker = Callable[[UndeadPlay, list[str]], View]


def _domain(name: str) -> Domain:
    return choose(name, DOMAINS, "domain")


def _launch(play: UndeadPlay, values: list[str]) -> list[Event]:
    *sides, picked = values
    plan, *zombies = picked.split()
    domain, target = _domain(sides[0]), _domain(sides[-1])
    return raids.launch(play, domain, choose(plan, PLANS, "plan"), target, as_zombies=bool(zombies))


def _move(play: UndeadPlay, values: list[str]) -> list[Event]:
    character_id, move, *picked = values
    choice, action = next(iter(picked), None), None
    if move == "creep":
        choice, action = picked[0], choose(picked[1], ACTIONS, "action")
    return moves.make(play, characters.pressed_for(play, character_id), move, choice, action)


def _begin_ritual(play: UndeadPlay, values: list[str]) -> list[Event]:
    character_id, tier, name = values
    who = characters.pressed_for(play, character_id)
    return moves.make(play, who, "incant", name, tier=int(tier))


def _compel(play: UndeadPlay, values: list[str]) -> list[Event]:
    character_id, impulse = values
    who = characters.by_id(play, character_id) if character_id else None
    return compels.compel(play, who, choose(impulse, get_args(Impulse), "impulse"))


def _at_the_desk(rule: Rule) -> Rule:
    """The desk is drawn again, so that it offers only what is left to do."""
    return lambda play, values: [*rule(play, values), raid_desk(play)]


def _pick_move(play: UndeadPlay, values: list[str]) -> View:
    character_id, *picked = values or [""]
    return move_cards.move(play, characters.pressed_for(play, character_id), picked)


def _pick_adventurer(play: UndeadPlay, values: list[str]) -> View:
    return scenes.heroes(play).get(values[0]) or scenes.hero_list(play)


def _pick_breach(play: UndeadPlay) -> Card:
    if not (breaches := board.breaches(play)):
        raise Refusal("That has been decided already. /conquest board shows what stands.")
    return Card(title="Which defense falls?", rows=breach_menu(breaches))


_FOR_ANYONE: dict[str, Rule] = {
    "power": lambda play, values: raids.gain_power(play, values[0]),
    "roll": lambda play, values: cycle.roll_domain(play, _domain(values[0])),
    "favour": lambda play, values: cycle.favour(play, _domain(values[0])),
    "plan": lambda play, values: raids.agree(play, values[0]),
    "atmosphere": lambda play, values: founding.describe_domains(
        play, dict(zip(DOMAINS, values, strict=True))
    ),
    "move": _move,
    "ritual": _begin_ritual,
}
_FOR_GMS: dict[str, Rule] = {
    "launch": _launch,
    "end": lambda play, values: raids.finish(play, won=values[0] == "won"),
    "aftermath": lambda play, values: cycle.aftermath(play, int(values[0])),
    "threaten": lambda play, values: cycle.place_threat(play, _domain(values[0])),
    "discover": lambda play, values: raids.discover(play, values[0]),
    "grant": _at_the_desk(lambda play, values: raids.gain_power(play, values[0])),
    "free": _at_the_desk(lambda play, values: raids.beat_threat(play, _domain(values[0]))),
    "dominate": _at_the_desk(lambda play, values: raids.dominate(play, _domain(values[0]))),
    "confront": _at_the_desk(lambda play, values: factions.change(play, values[0], "confront")),
    "compel": _compel,
    "unmark": lambda play, values: marks.strike_out(play, values[0]),
    "next": lambda play, _: cycle.end_conquest(play),
    "final": lambda play, _: raids.begin_final(play),
}
_PICKERS: dict[str, Picker] = {
    "move": _pick_move,
    "plan": lambda play, _: desk.plan_form(play),
    "atmosphere": lambda play, _: desk.atmosphere_form(play),
}
_GMS_PICKERS: dict[str, Picker] = {
    "raid": lambda play, values: desk.planner(play, _domain(values[0]), _domain(values[-1])),
    "discover": lambda play, _: desk.discovery_form(play),
    "desk": lambda play, _: raid_desk(play),
    "compel": lambda play, values: scenes.compel(play, "".join(values)),
    "adventurers": lambda play, _: scenes.hero_list(play),
    "adventurer": _pick_adventurer,
    "newcomer": lambda _play, _: scenes.hero_form(),
    "marks": lambda play, _: desk.mark_list(play),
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

        def picker(play: UndeadPlay) -> View:
            board.check_fresh(play, step)
            return (_PICKERS | _GMS_PICKERS)[name](play, [*given, *press.values])

        await self.show(interaction, picker, GM_ONLY if name in _GMS_PICKERS else ANYONE)

    @on_press(actions.CONQUEST_BREACH)
    async def breach(self, interaction: discord.Interaction, press: Press) -> None:
        if press.values:
            await self.act(interaction, lambda play: factions.pick_breach(play, press.values[0]))
        else:
            await self.show(interaction, _pick_breach)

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
