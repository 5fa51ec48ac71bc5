"""The builder, the roll tray, and the buttons on results and sheets."""

from dataclasses import replace

import discord

from bot.app.cog import on_press
from bot.ui.cards import Card
from bot.ui.controls import Form, Press
from cogs.games.undead.cards import builder, pickers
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
    @on_press("undead.pick")
    async def pick(self, interaction: discord.Interaction, press: Press) -> None:
        def next_step(play: UndeadPlay) -> Card | Form:
            picks = [*filter(None, press.args.split(",")), *press.values]
            draft = creation.draft(play, picks)
            return builder.drafted(draft) if draft.options else builder.name_form(picks)

        await self.show(interaction, next_step)

    @on_press("undead.finish")
    async def finish(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction, lambda p: creation.finish(p, press.args.split(","), press.values)
        )

    @on_press("undead.paper")
    async def type_in(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: creation.type_in(play, press.values))

    @on_press("undead.tray")
    async def adjust(self, interaction: discord.Interaction, press: Press) -> None:
        part, _, packed = press.args.partition(";")

        def adjusted(play: UndeadPlay) -> Card:
            tray = Tray.read(packed).but(part, press.values)
            return tray_card(play, replace(tray, character_id=whose(play, tray.character_id).id))

        await self.show(interaction, adjusted)

    @on_press("undead.throw")
    async def throw(self, interaction: discord.Interaction, press: Press) -> None:
        def roll(play: UndeadPlay) -> list[Event]:
            tray = Tray.read(press.args)
            who = whose(play, tray.character_id)
            return rolls.roll(play, who, tray.attempt(play, who))

        await self.act(interaction, roll)

    @on_press("undead.offer")
    async def open_picker(self, interaction: discord.Interaction, press: Press) -> None:
        step, character_id = press.args.split(",")
        await self.show(interaction, lambda p: pickers.PICKERS[step](p, whose(p, character_id)))

    @on_press("undead.use")
    async def pick_use(self, interaction: discord.Interaction, press: Press) -> None:
        use = USES[press.values[0]]
        if not (use.choices or use.ally or use.effect in effects.NEED_A_CHOICE):
            await self.act(interaction, lambda p: abilities.use(p, whose(p, press.args), use.name))
            return
        await self.show(interaction, lambda p: pickers.use_choice(p, whose(p, press.args), use))

    @on_press("undead.do")
    async def take_step(self, interaction: discord.Interaction, press: Press) -> None:
        step, character_id, *given = press.args.split(",")
        values = [*given, *press.values]
        await self.act(interaction, lambda p: _take(p, whose(p, character_id), step, values))

    @on_press("undead.join")
    async def join(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: teamwork.join(play, press.args))

    @on_press("undead.settle")
    async def settle(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: teamwork.settle(play, press.args))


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
