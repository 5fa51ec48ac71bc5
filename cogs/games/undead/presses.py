"""The builder, the roll tray, and the buttons on results and sheets."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.app.handlers import Unsplit, acts, on_press, shows
from bot.ui.cards import Card
from bot.ui.controls import Form, Press
from cogs.games.undead.cards import actions, builder, pickers
from cogs.games.undead.cards.tray import Tray, tray_card
from cogs.games.undead.cog import UndeadCog
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.undead.heroes import advancement, compels, creation, death, minions
from rules.games.undead.model.book import ACTIONS, ATTRIBUTES, UPGRADES, USES
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import abilities, effects, rolls, teamwork, zombies


class Presses(UndeadCog):
    @shows(on=actions.PICK)
    def pick(self, play: UndeadPlay, args: Unsplit, values: Sequence[str]) -> Card | Form:
        picks = [*filter(None, args.split(",")), *values]
        draft = creation.draft(play, picks)
        return builder.drafted(draft) if draft.options else builder.name_form(picks)

    @acts(on=actions.FINISH)
    def finish(self, play: UndeadPlay, picks: Unsplit, values: Sequence[str]) -> list[Event]:
        return creation.finish(play, picks.split(","), values)

    @acts(on=actions.PAPER)
    def type_in(self, play: UndeadPlay, values: Sequence[str]) -> list[Event]:
        return creation.type_in(play, values)

    @shows(on=actions.TRAY)
    def adjust(self, play: UndeadPlay, args: Unsplit, values: Sequence[str]) -> Card:
        part, _, packed = args.partition(";")
        tray = Tray.read(packed).but(part, values)
        return tray_card(
            play, replace(tray, character_id=characters.pressed_for(play, tray.character_id).id)
        )

    @acts(on=actions.THROW)
    def throw(self, play: UndeadPlay, args: Unsplit) -> list[Event]:
        tray = Tray.read(args)
        who = characters.pressed_for(play, tray.character_id)
        return rolls.roll(play, who, tray.attempt(play, who))

    @shows(on=actions.OFFER)
    def open_picker(self, play: UndeadPlay, step: str, character_id: str) -> Card | Form:
        return pickers.PICKERS[step](play, characters.pressed_for(play, character_id))

    @on_press(actions.USE)
    async def pick_use(self, interaction: discord.Interaction, press: Press) -> None:
        use = USES[press.values[0]]
        if not (use.choices or use.ally or use.effect in effects.NEED_A_CHOICE):
            await self.act(
                interaction,
                lambda p: abilities.use(p, characters.pressed_for(p, press.args), use.name),
            )
            return
        await self.show(
            interaction, lambda p: pickers.use_choice(p, characters.pressed_for(p, press.args), use)
        )

    @acts(on=actions.DO)
    def take_step(self, play: UndeadPlay, args: Unsplit, values: Sequence[str]) -> list[Event]:
        step, character_id, *given = args.split(",")
        return _take(play, characters.pressed_for(play, character_id), step, [*given, *values])

    @acts(on=actions.JOIN)
    def join(self, play: UndeadPlay, group_id: str) -> list[Event]:
        return teamwork.join(play, group_id)

    @acts(on=actions.SETTLE)
    def settle(self, play: UndeadPlay, group_id: str) -> list[Event]:
        return teamwork.settle(play, group_id)


def _take(play: UndeadPlay, who: Awakened, step: str, values: list[str]) -> list[Event]:
    def pack(name: str, actions: str, upgrade: str) -> list[Event]:
        chosen = choose(upgrade, UPGRADES, "upgrade") if upgrade.strip() else None
        return minions.muster(play, who, name, creation.read_actions(actions), chosen)

    return {
        "perish": lambda: death.succumb(who),
        "harm": lambda: death.harm(who, choose(values[0], death.HARMS, "harm")),
        "emerge": lambda: zombies.emerge(play, who, choose(values[0], ACTIONS, "action")),
        "feed": lambda: zombies.eat(play, who),
        "leave": lambda: zombies.leave(who),
        "refuse": lambda: compels.refuse(play, who),
        "pay": lambda: compels.pay_in_essence(play, who),
        "brace": lambda: compels.brace(who, choose(values[0], ATTRIBUTES, "attribute")),
        "advance": lambda: advancement.advance(play, who, values[0]),
        "use": lambda: abilities.use(play, who, *values),
        "minions": lambda: pack(*values),
    }[step]()
