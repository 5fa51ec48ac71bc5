"""What the dice cogs share."""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import SharedCog
from bot.interactions.autocomplete import Choices, choices
from bot.ui.markdown import dotted
from db.core.session import Session
from db.queries import macros
from rules.core.parsing import matching
from rules.core.refusal import Refusal
from rules.dice.events import Request
from rules.dice.macros import resolve
from rules.dice.parsing import MAX_LENGTH
from rules.dice.reading import read
from rules.dice.terms import Expression

Notation = Range[str, 1, MAX_LENGTH]

# Dice need no campaign, so they also work in DMs and from a user's own install.
CONTEXTS = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
INSTALLS = app_commands.AppInstallationType(guild=True, user=True)

_EXAMPLES = ("1d20+5", "4d6kh3", "3d10>=6", "2d10!-2")


class DiceCog(SharedCog):
    async def saved_rolls(self, interaction: discord.Interaction) -> dict[str, str]:
        async with self.bot.store.read() as session:
            return await macros.of(session, interaction.user.id)

    async def suggest_dice(self, interaction: discord.Interaction, typed: str) -> Choices:
        """How the text reads, then the saved rolls that it may be the start of."""
        saved = await self.saved_rolls(interaction)
        offered = {name: dotted(name, saved[name]) for name in matching(typed, saved)}
        if not typed.strip():
            offered |= {example: how_it_reads(example)[example] for example in _EXAMPLES}
        elif not offered or _problem(typed) is None:
            offered = how_it_reads(typed, saved) | offered
        return choices(offered)


async def request_for(session: Session, member_id: int, typed: str) -> Request:
    """The text, with any of the member's saved rolls written out."""
    return resolve(await macros.of(session, member_id), typed)


def how_it_reads(typed: str, saved: Mapping[str, str] | None = None) -> dict[str, str]:
    """One choice, which is the text as typed and a note, so picking it changes nothing."""
    try:
        note = "; ".join(map(_summary, read(resolve(saved or {}, typed).text)))
    except Refusal as refusal:
        note = f"⚠️ {refusal}"
    repeats_it = f"{note} · ".startswith(f"{typed} · ")
    return {typed: note if repeats_it else dotted(typed, note)}


def _problem(typed: str) -> str | None:
    try:
        read(typed)
    except Refusal as refusal:
        return str(refusal)
    return None


def _summary(expression: Expression) -> str:
    reading = expression.reading
    times = f"{expression.repeats} times" if expression.repeats > 1 else None
    titled = f"titled “{reading.comment}”" if reading.comment else None
    return dotted(reading.notation, times, *reading.notes, titled)
