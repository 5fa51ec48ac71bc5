"""Answering an interaction: in time, to the right eyes, and whatever goes wrong."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress

import discord
from discord import app_commands

from bot.api import errors
from bot.api.attachments import with_attachments
from bot.api.command_links import CommandLinks
from bot.api.members import MemberDirectory
from bot.ui.cards import Card, Tone
from bot.ui.controls import is_on_private_card, press_of, way_back
from bot.ui.markdown import advice, escape
from bot.ui.render import as_edit, message
from db.core.store import StorageFailure, Store
from rules.core.refusal import Refusal
from rules.core.stored_files import is_stored

log = logging.getLogger(__name__)

# Sends a card to a person by DM, however long that takes.
Forward = Callable[[int, Card], Awaitable[None]]

DONE = Card(lines=["Done."], tone=Tone.GOOD)

_GIVE_UP_SECONDS = 10
_APOLOGY = Card(
    lines=["Sorry, something went wrong on my side. Try again, or tell whoever hosts this bot."],
    tone=Tone.BAD,
)
_IN_THE_CHANNEL = Card(lines=["Done. The result is in the channel."])
_NO_FORM = Card(lines=["I was too slow to open the form. Try that again."], tone=Tone.WARNING)


class Offer(Refusal):
    """A refusal whose card offers a way forward."""

    def __init__(self, card: Card) -> None:
        super().__init__(card.title)
        self.card = card


class Responder:
    """One interaction's messages. One that nothing else would show goes by DM if it is lost."""

    def __init__(
        self,
        interaction: discord.Interaction,
        store: Store,
        directory: MemberDirectory,
        links: CommandLinks,
        forward: Forward,
    ) -> None:
        self._interaction = interaction
        self._store = store
        self._directory = directory
        self._links = links
        self._forward = forward
        self._turn = asyncio.Lock()
        self._deferred = False
        self._thinking = False  # a private placeholder waits to be filled
        self.guild_id = interaction.guild_id  # whose names to use. In a DM, the campaign's server
        self.left_to_the_outbox = False
        self.anonymous = False  # then a lost answer stays lost, since a DM that is owed names them

    async def public(self, card: Card) -> None:
        """For a card outside any campaign, which the outbox does not know of."""
        named = await self._named(card.unfolded())
        if self._thinking or self._turn.locked():
            await self._send(_IN_THE_CHANNEL, ephemeral=True)
        await self._send(named, ephemeral=False, if_lost=card)

    async def private(self, card: Card) -> None:
        for part in card.unfolded().by_file():
            await self._send(await self._named(part), ephemeral=True, if_lost=card)

    async def in_place(self, card: Card, *, if_lost: Card | None = None) -> None:
        """Replace the private card that was pressed. Anywhere else, answer privately."""
        press, private = press_of(self._interaction), is_on_private_card(self._interaction)
        replace = bool(private and press and not press.keeps_card and not card.files)
        if replace and (back := way_back(self._interaction)):
            card = card.with_button(back)
        for part in card.unfolded().by_file():
            await self._send(
                await self._named(part), ephemeral=True, replace=replace, if_lost=if_lost or card
            )

    async def owed(self, card: Card, *, redraw: bool) -> int | None:
        """Post a card that the table is owed, or redraw the one that was pressed. Gives its id.

        After a defer it is left to the outbox, since a follow-up could not be found again.
        """
        card = await self._named(card)
        if self._deferred or self._turn.locked():
            self.left_to_the_outbox = True
            await self.nod()
            return None
        return await self._send(card, ephemeral=False, replace=redraw)

    async def nod(self) -> None:
        """Acknowledge an interaction whose card the outbox will post or edit."""
        if self._interaction.message:  # a command can't be acknowledged without a message
            await self._acknowledge(thinking=False)
        if self._thinking or not self._interaction.message:
            await self._send(_IN_THE_CHANNEL, ephemeral=True)

    async def form(self, modal: discord.ui.Modal) -> None:
        if self._interaction.type is discord.InteractionType.modal_submit:
            raise Refusal("That needs a second form, which Discord won't open. Type the command.")
        async with self._turn:
            if not self._deferred and await self._open(modal):
                return
        await self.private(_NO_FORM)

    async def dismiss(self) -> None:
        """Delete the card that was pressed, or the answer that was given."""
        await self._acknowledge(thinking=False)
        with suppress(*errors.DISCORD_FAILURES):
            await self._interaction.delete_original_response()

    async def defer_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        await self._acknowledge(thinking=True)

    async def _named(self, card: Card) -> Card:
        interaction = self._interaction
        may_attach = interaction.guild_id is None or interaction.app_permissions.attach_files
        if is_stored(card.portrait) and not may_attach:
            card = card.but(portrait=None)
        with suppress(StorageFailure):  # what was done is still worth telling
            card = await with_attachments(self._store, card)
        return await self._directory.with_names(card, self.guild_id)

    async def _send(
        self, card: Card, *, ephemeral: bool, replace: bool = False, if_lost: Card | None = None
    ) -> int | None:
        try:
            # An action's secrets and posts wait for its answer, so that must not hang.
            heavy = card.files or card.attachments
            async with self._turn, asyncio.timeout(None if heavy else _GIVE_UP_SECONDS):
                return await self._request(card, ephemeral=ephemeral, replace=replace)
        except errors.DISCORD_FAILURES as error:
            self._log("answer", error)
            code = errors.code_of(error)
        if code == errors.MALFORMED:
            if ephemeral and card is not _APOLOGY:
                await self._send(_APOLOGY, ephemeral=True)
        elif if_lost and not self.anonymous and code != errors.ALREADY_ACKNOWLEDGED:
            await self._forward(self._interaction.user.id, self._as_lost(if_lost))
        return None

    async def _request(self, card: Card, *, ephemeral: bool, replace: bool) -> int | None:
        interaction = self._interaction
        card = self._links.linked(card, interaction.guild_id)
        parts = message(card)
        response, from_menu = interaction.response, is_from_menu(interaction)
        if self._thinking or (replace and from_menu and self._deferred):
            sent = await interaction.edit_original_response(**as_edit(card))
            self._thinking = False
            return sent.id
        if not response.is_done():
            if replace and interaction.message:
                await response.edit_message(**as_edit(card))
                return interaction.message.id
            # A form on the card of /play may have come from one of its menus.
            on_a_menu = interaction.type is discord.InteractionType.modal_submit and way_back(
                interaction
            )
            if not (from_menu or on_a_menu):
                return (await response.send_message(**parts, ephemeral=ephemeral)).message_id
            await self._clear_the_menu()
        return (await interaction.followup.send(**parts, ephemeral=ephemeral, wait=True)).id

    async def _acknowledge(self, *, thinking: bool) -> None:
        async with self._turn:
            if self._interaction.response.is_done():
                return
            try:
                async with asyncio.timeout(_GIVE_UP_SECONDS):
                    if is_from_menu(self._interaction):
                        await self._clear_the_menu()
                    else:
                        # A defer fixes who sees the reply, and that is not known yet.
                        await self._interaction.response.defer(ephemeral=True, thinking=thinking)
                        self._thinking = thinking
                self._deferred = True
            except errors.DISCORD_FAILURES as error:
                self._log("defer", error)

    async def _clear_the_menu(self) -> None:
        """It sends nothing for the option that it shows, until an update, even an empty one."""
        await self._interaction.response.edit_message()

    async def _open(self, modal: discord.ui.Modal) -> bool:
        try:
            await self._interaction.response.send_modal(modal)
        except errors.DISCORD_FAILURES as error:
            self._log("open a form for", error)
            return False
        if is_from_menu(self._interaction):
            with suppress(*errors.DISCORD_FAILURES):  # Discord doesn't promise an edit after a form
                await self._interaction.edit_original_response()
        return True

    def _as_lost(self, card: Card) -> Card:
        """Its buttons stay behind, since a DM is not the scene that they would act in."""
        interaction = self._interaction
        again = ["Ask again for its file."] if card.files else []
        where = f" in <#{interaction.channel_id}>" if interaction.guild_id else ""
        origin = (
            f"Discord lost my answer to {escape(action_of(interaction))}{where}, so here it is."
        )
        card = card.unfolded()
        return card.but(
            lines=[*card.lines, *again], origin=origin, rows=[], why=[], files={}, image_url=None
        )

    def _log(self, verb: str, error: BaseException) -> None:
        log.warning("Could not %s %s: %s", verb, name_of(self._interaction), errors.describe(error))


def responder_for(interaction: discord.Interaction) -> Responder:
    """Each interaction gets its own as it is admitted."""
    answer: Responder = interaction.extras["answer"]
    return answer


def is_from_menu(interaction: discord.Interaction) -> bool:
    data: Mapping[str, object] = interaction.data or {}
    return data.get("component_type") == discord.ComponentType.select.value


@asynccontextmanager
async def answering(interaction: discord.Interaction) -> AsyncIterator[Responder]:
    """Turns a refusal into a private card."""
    answer = responder_for(interaction)
    try:
        yield answer
    except Refusal as refusal:
        await answer.private(refusal_card(refusal))


def refusal_card(refusal: Refusal) -> Card:
    if isinstance(refusal, Offer):
        return refusal.card
    return Card(lines=[advice(str(refusal))], tone=Tone.WARNING)


async def apologise(interaction: discord.Interaction, error: BaseException) -> None:
    """The one path for faults in commands, buttons and forms."""
    if isinstance(error, app_commands.TransformerError):  # Discord lets anyone be named as a member
        error = Refusal(f"I can't find {error.value} in this server. Pick from the list.")
    if isinstance(error, Refusal):
        await responder_for(interaction).private(refusal_card(error))
        return
    errors.log_fault(error, "Could not carry out %s", name_of(interaction))
    card = _APOLOGY
    if isinstance(error, StorageFailure):
        trouble = f"I can't use my records: {error}. Nothing was changed."
        card = card.but(lines=[trouble, "Try again later, and tell whoever hosts this bot."])
    await responder_for(interaction).private(card)


def action_of(interaction: discord.Interaction) -> str:
    """As the person would name it."""
    if command := interaction.extras.get("command"):
        return f"/{command}"
    if press := press_of(interaction):
        return f"the {press.label} button" if press.label and not press.values else "a menu or form"
    if isinstance(interaction.command, app_commands.ContextMenu):
        return interaction.command.name
    return f"/{interaction.command.qualified_name}" if interaction.command else "a stale command"


def name_of(interaction: discord.Interaction) -> str:
    """For the journal and the log. A button's label may change, and may hold a secret."""
    press = press_of(interaction)
    return press.action if press and "command" not in interaction.extras else action_of(interaction)
