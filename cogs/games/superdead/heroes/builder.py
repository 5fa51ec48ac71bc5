"""The hero builder's menus, buttons and forms."""

from collections.abc import Callable

import discord

from bot.app.cog import on_press
from bot.interactions.request import ASIDE, GM_ONLY
from bot.ui.controls import Form, Press
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.heroes.cards import builder as cards
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import creation
from rules.games.superdead.heroes.creation_steps import STEPS
from rules.games.superdead.model.state import Draft, SuperPlay


class Builder(SuperDeadCog):
    @on_press("hero.step")
    async def go_to_step(self, interaction: discord.Interaction, press: Press) -> None:
        await self._redraft(interaction, lambda _, draft: setattr(draft, "step", int(press.args)))

    @on_press("hero.pick")
    async def pick(self, interaction: discord.Interaction, press: Press) -> None:
        step, slot = press.args.split(",")
        await self._redraft(
            interaction, lambda _, draft: STEPS[step].pick(draft, int(slot), press.values)
        )

    @on_press("hero.roll")
    async def roll(self, interaction: discord.Interaction, press: Press) -> None:
        await self._redraft(
            interaction, lambda play, draft: STEPS[press.args].roll(play, draft, afresh=True)
        )

    @on_press("hero.ask")
    async def ask(self, interaction: discord.Interaction, press: Press) -> None:
        def form(play: SuperPlay) -> Form:
            form = cards.step_form(creation.draft_of(play), press.args)
            if not form.questions:
                raise Refusal("There are no powers yet. Go back and pick them.")
            return form

        await self.show(interaction, form)

    @on_press("hero.write")
    async def write(self, interaction: discord.Interaction, press: Press) -> None:
        await self._redraft(
            interaction, lambda play, draft: STEPS[press.args].write(play, draft, press.values)
        )

    @on_press("hero.restart")
    async def ask_to_start_over(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.show(interaction, lambda play: cards.starting_over(creation.draft_of(play)))

    @on_press("hero.wipe")
    async def start_over(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.act(interaction, creation.start_over, ASIDE)

    @on_press("hero.ask_name")
    async def ask_name(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.show(interaction, lambda _: cards.NAME_FORM)

    @on_press("hero.finish")
    async def finish(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: creation.finish(play, press.values[0]))

    @on_press("hero.ask_paper")
    async def ask_paper(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.show(interaction, lambda _: cards.PAPER_FORM)

    @on_press("hero.paper")
    async def type_in(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(interaction, lambda play: creation.type_in(play, press.values))

    @on_press("hero.ask_gift")
    async def ask_gift(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(
            interaction,
            lambda play: cards.gift_form(press.args, characters.by_id(play, press.args).name),
            GM_ONLY,
        )

    @on_press("hero.gift")
    async def gift(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act(
            interaction,
            lambda play: creation.equip(play, characters.by_id(play, press.args), *press.values),
            GM_ONLY,
        )

    async def _redraft(
        self, interaction: discord.Interaction, change: Callable[[SuperPlay, Draft], None]
    ) -> None:
        def redraft(play: SuperPlay) -> list[Event]:
            change(play, creation.draft_of(play))
            return creation.shown(play)

        await self.act(interaction, redraft, ASIDE)
