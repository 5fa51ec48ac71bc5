"""Answering an interaction: in time, to the right eyes, and whatever goes wrong."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord
from discord import app_commands

from bot.cards import Card, Tone
from bot.controls import press_of
from bot.messages import message
from bot.text import escape
from db.store import StorageFailure
from rules.refusal import Refusal

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 2
DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_GIVE_UP_SECONDS = 10
_MALFORMED = 50035
_APOLOGY = Card(
    lines=["Sorry, something went wrong on my side. Try again, or tell whoever hosts this bot."],
    tone=Tone.BAD,
)
_IN_THE_CHANNEL = Card(lines=["Done. The result is in the channel."])


class Offer(Refusal):
    """A refusal whose card offers a way forward."""

    def __init__(self, card: Card) -> None:
        super().__init__(card.title)
        self.card = card


class Answer:
    """Its methods return the message's id, or None if Discord would not take it."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._turn = asyncio.Lock()
        self._thinking = False
        self.left_to_the_courier = False

    async def public(self, card: Card) -> int | None:
        if self._is_deferred:
            # The first follow-up fills the private placeholder. Only later ones can be public.
            await self.private(_IN_THE_CHANNEL)
        return await self._send(card, ephemeral=False)

    async def private(self, card: Card) -> int | None:
        return await self._send(card, ephemeral=True)

    async def in_place(self, card: Card) -> int | None:
        """Replace the private card that was pressed. Anywhere else, answer privately."""
        press, pressed = press_of(self._interaction), self._interaction.message
        private = pressed and (pressed.flags.ephemeral or self._interaction.guild_id is None)
        replace = bool(private and press and not press.keeps_card and not card.files)
        return await self._send(card, ephemeral=True, replace=replace)

    async def owed(self, card: Card, *, redraw: bool) -> int | None:
        """Post a card that the table is owed, or redraw the one that was pressed.

        After a defer it is left to the courier, since a follow-up could not be found again.
        """
        if self._is_deferred:
            self.left_to_the_courier = True
            await self.private(_IN_THE_CHANNEL)
            return None
        return await self._send(card, ephemeral=False, replace=redraw)

    async def nod(self) -> None:
        """Acknowledge a press whose card the courier will edit."""
        if self._is_deferred:
            await self.private(_IN_THE_CHANNEL)
        else:
            await self._defer()

    @property
    def _is_deferred(self) -> bool:
        return self._thinking or self._turn.locked()

    async def _send(self, card: Card, *, ephemeral: bool, replace: bool = False) -> int | None:
        interaction, parts = self._interaction, message(card)
        try:
            # An action's secrets and posts wait for its answer, so that must not hang.
            async with self._turn, asyncio.timeout(None if card.files else _GIVE_UP_SECONDS):
                if interaction.response.is_done():
                    sent = await interaction.followup.send(**parts, ephemeral=ephemeral, wait=True)
                    self._thinking = False
                    return sent.id
                if replace and interaction.message:
                    await interaction.response.edit_message(**parts)
                    return interaction.message.id
                reply = await interaction.response.send_message(**parts, ephemeral=ephemeral)
                return reply.message_id
        except DISCORD_FAILURES as error:
            log.warning("Could not answer an interaction: %s", describe(error))
            malformed = isinstance(error, discord.HTTPException) and error.code == _MALFORMED
        if malformed and ephemeral and card is not _APOLOGY:
            await self.private(_APOLOGY)
        return None

    async def defer_if_slow(self) -> None:
        await asyncio.sleep(PATIENCE_SECONDS)
        await self._defer(thinking=True)

    async def _defer(self, *, thinking: bool = False) -> None:
        async with self._turn:
            if self._interaction.response.is_done():
                return
            try:
                # A defer fixes who sees the reply, and that is not known yet.
                async with asyncio.timeout(_GIVE_UP_SECONDS):
                    await self._interaction.response.defer(ephemeral=True, thinking=thinking)
                self._thinking = thinking
            except DISCORD_FAILURES as error:
                log.warning("Could not defer an interaction: %s", describe(error))


@asynccontextmanager
async def answering(interaction: discord.Interaction) -> AsyncIterator[Answer]:
    """Acknowledge slow work, and turn a refusal into a private card.

    It nests, so a command can do slow work of its own, such as a download, before it acts.
    """
    answer: Answer = interaction.extras.setdefault("answer", Answer(interaction))
    deferring = asyncio.create_task(answer.defer_if_slow())
    try:
        yield answer
    except Offer as offer:
        await answer.private(offer.card)
    except Refusal as refusal:
        await answer.private(refusal_card(refusal))
    finally:
        deferring.cancel()


def refusal_card(refusal: Refusal) -> Card:
    return Card(lines=[escape(str(refusal))], tone=Tone.WARNING)


async def apologise(interaction: discord.Interaction, error: BaseException) -> None:
    """The one path for faults in commands, buttons and forms."""
    if isinstance(error, app_commands.TransformerError):  # Discord lets anyone be named as a member
        error = Refusal(f"I can't find {error.value} in this server. Pick from the list.")
    if isinstance(error, Refusal):
        await Answer(interaction).private(refusal_card(error))
        return
    press = press_of(interaction)  # its label may hold a secret, so the log gets its action
    log_fault(error, "Could not carry out %s", press.action if press else action_of(interaction))
    card = _APOLOGY
    if isinstance(error, StorageFailure):
        trouble = f"I can't use my records: {error}. Nothing was changed."
        card = card.but(lines=[trouble, "Try again later, and tell whoever hosts this bot."])
    await Answer(interaction).private(card)


def log_fault(error: BaseException, what: str, *details: object) -> None:
    """What the host can mend gets one line, and a fault in the bot its traceback."""
    if isinstance(error, StorageFailure):
        log.error("%s: %s", what % details, str(error))
    else:
        log.error(what, *details, exc_info=error)


def action_of(interaction: discord.Interaction) -> str:
    """As the person would name it."""
    if press := press_of(interaction):
        return f"the {press.label} button" if press.label else "a menu or form"
    return f"/{interaction.command.qualified_name}" if interaction.command else "a stale command"


def describe(error: BaseException) -> str:
    """For the log. An error's own text may hold a message's content or an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
