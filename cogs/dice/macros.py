"""`/macro`: saved rolls, which belong to a person and not to a campaign."""

import discord
from discord import app_commands

from bot.app.handlers import on_press
from bot.interactions.autocomplete import Choices, autocomplete, choices
from bot.interactions.responder import answering
from bot.ui.cards import MAX_OPTIONS, Card, Tone
from bot.ui.controls import Press
from bot.ui.markdown import clip, dotted, escape
from cogs.dice.cards import actions
from cogs.dice.cog import CONTEXTS, INSTALLS, DiceCog, Notation, how_it_reads
from cogs.kit.options import Name
from cogs.kit.paging import paged
from db.queries import macros
from rules.core.parsing import matching
from rules.core.refusal import Refusal
from rules.dice.macros import MAX_MACROS, called, check, resolve

_A_PAGE = 10
_LISTED_TEXT = 240


class Macros(DiceCog):
    macro = app_commands.Group(
        name="macro",
        description="Your saved rolls",
        allowed_contexts=CONTEXTS,
        allowed_installs=INSTALLS,
    )

    @macro.command(description="Save a roll under a name, for /roll and /odds")
    @app_commands.describe(name="What to call it; an old name is replaced", dice="Such as 1d20+5")
    async def save(self, interaction: discord.Interaction, name: Name, dice: Notation) -> None:
        member_id = interaction.user.id
        async with answering(interaction) as answer:
            async with self.bot.store.write() as session:
                saved = await macros.of(session, member_id)
                text = resolve(saved, dice).text
                name = check(saved, name, text)
                if old := called(saved, name):
                    macros.remove(session, member_id, old)
                macros.add(session, member_id, name, text)
            lines = [escape(text), *([f"It was: {escape(saved[old])}"] if old else [])]
            card = Card(title=f"Saved {escape(name)}", lines=lines, tone=Tone.GOOD)
            await answer.private(card.but(status="`/roll` offers it as you type."))

    @macro.command(name="list", description="See your saved rolls")
    async def list_command(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as answer:
            await answer.private(_page(await self.saved_rolls(interaction), 0))

    @on_press(actions.MACRO_PAGE)
    async def turn_page(self, interaction: discord.Interaction, press: Press) -> None:
        async with answering(interaction) as answer:
            await answer.in_place(_page(await self.saved_rolls(interaction), int(press.args)))

    @macro.command(description="Delete a saved roll")
    @app_commands.describe(name="The roll to delete")
    async def delete(self, interaction: discord.Interaction, name: Name) -> None:
        async with answering(interaction) as answer:
            async with self.bot.store.write() as session:
                saved = await macros.of(session, interaction.user.id)
                if (found := called(saved, name)) is None:
                    raise Refusal(f"You have no saved roll called “{name}”. See /macro list.")
                macros.remove(session, interaction.user.id, found)
            lines = [f"It was: {escape(saved[found])}"]
            await answer.private(Card(title=f"Deleted {escape(found)}", lines=lines))

    @autocomplete(save, "dice")
    async def reading(self, interaction: discord.Interaction, typed: str) -> Choices:
        saved = await self.saved_rolls(interaction)
        return choices(how_it_reads(typed, saved)) if typed.strip() else []

    @autocomplete(delete, "name")
    async def names(self, interaction: discord.Interaction, typed: str) -> Choices:
        saved = await self.saved_rolls(interaction)
        named = {name: dotted(name, saved[name]) for name in matching(typed, saved)}
        return choices(named)[:MAX_OPTIONS]


def _page(saved: dict[str, str], page: int) -> Card:
    names, status, arrows = paged(list(saved), page, _A_PAGE, actions.MACRO_PAGE)
    lines = [
        dotted(f"**{escape(name)}**", clip(escape(saved[name]), _LISTED_TEXT)) for name in names
    ]
    return Card(
        title=f"Your saved rolls: {len(saved)} of {MAX_MACROS}",
        lines=lines or ["None yet. Add one with `/macro save`."],
        status=status,
        rows=arrows,
    )
