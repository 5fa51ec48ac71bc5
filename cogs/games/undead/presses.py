"""The builder, the roll tray, and the buttons on results and sheets."""

from dataclasses import replace

import discord

from bot.app.handlers import acts, on_press, shows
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
    def pick(self, play: UndeadPlay, press: Press) -> Card | Form:
        picks = [*filter(None, press.args.split(",")), *press.values]
        draft = creation.draft(play, picks)
        return builder.drafted(draft) if draft.options else builder.name_form(picks)

    @acts(on=actions.FINISH)
    def finish(self, play: UndeadPlay, press: Press) -> list[Event]:
        return creation.finish(play, press.args.split(","), press.values)

    @acts(on=actions.PAPER)
    def type_in(self, play: UndeadPlay, press: Press) -> list[Event]:
        return creation.type_in(play, press.values)

    @shows(on=actions.TRAY)
    def adjust(self, play: UndeadPlay, press: Press) -> Card:
        part, _, packed = press.args.partition(";")
        tray = Tray.read(packed).but(part, press.values)
        return tray_card(play, replace(tray, character_id=whose(play, tray.character_id).id))

    @acts(on=actions.THROW)
    def throw(self, play: UndeadPlay, press: Press) -> list[Event]:
        tray = Tray.read(press.args)
        who = whose(play, tray.character_id)
        return rolls.roll(play, who, tray.attempt(play, who))

    @shows(on=actions.OFFER)
    def open_picker(self, play: UndeadPlay, press: Press) -> Card | Form:
        step, character_id = press.args.split(",")
        return pickers.PICKERS[step](play, whose(play, character_id))

    @on_press(actions.USE)
    async def pick_use(self, interaction: discord.Interaction, press: Press) -> None:
        use = USES[press.values[0]]
        if not (use.choices or use.ally or use.effect in effects.NEED_A_CHOICE):
            await self.act(interaction, lambda p: abilities.use(p, whose(p, press.args), use.name))
            return
        await self.show(interaction, lambda p: pickers.use_choice(p, whose(p, press.args), use))

    @acts(on=actions.DO)
    def take_step(self, play: UndeadPlay, press: Press) -> list[Event]:
        step, character_id, *given = press.args.split(",")
        return _take(play, whose(play, character_id), step, [*given, *press.values])

    @acts(on=actions.JOIN)
    def join(self, play: UndeadPlay, press: Press) -> list[Event]:
        return teamwork.join(play, press.args)

    @acts(on=actions.SETTLE)
    def settle(self, play: UndeadPlay, press: Press) -> list[Event]:
        return teamwork.settle(play, press.args)


def whose(play: UndeadPlay, character_id: str) -> Awakened:
    """A button with no id is for whoever presses it."""
    return (
        characters.acting_id(play, character_id) if character_id else characters.acting(play, None)
    )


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
