"""`/note`: writing, reading, sharing and finding notes."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.actions import stored_notes
from bot.actions.pipeline import Step, as_step
from bot.app.client import Bot
from bot.app.cog import SharedCog
from bot.app.handlers import acts, shows, suggests
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE, RATE_LIMITED, WHOLE_RECORD, ActionRequest
from bot.interactions.responder import answering
from bot.ui.cards import Card
from bot.ui.controls import Form
from cogs.kit import note_buttons, pictures
from cogs.kit.options import Name
from cogs.kit.slow_work import SlowWork
from cogs.notes import files, search
from cogs.notes.cards import actions
from cogs.notes.cards import notes as cards
from db.core.session import Session
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.record import notes

Title = Range[str, 1, notes.TITLE_LENGTH]
Text = Range[str, 1, notes.TEXT_LENGTH]
Which = Range[str, 1, 100]

_WHICH = "Pick it, or type some of its title"
_FILE = "A picture or any other file, to keep with it"


class Notes(SharedCog):
    group = app_commands.Group(name="note", description="Notes and handouts")

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._slow = SlowWork(bot.slow_thread, pictures.MAX_WAITING, "with other pictures")

    @group.command(description="Write a note or a handout. It is yours alone until you share it")
    @app_commands.describe(
        title="What to call it", text="Leave out this and the file, for a form", file=_FILE
    )
    async def add(
        self,
        interaction: discord.Interaction,
        title: Title | None = None,
        text: Text | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        if not (text or file):
            await self.show(interaction, lambda play: _new_form(play, title or ""))
            return
        async with answering(interaction):
            uploads = await self._uploads(interaction, file, as_step(notes.check_writer))
            named = file.filename.rsplit(".", 1)[0].replace("_", " ").strip() if file else ""
            title = title or notes.opening(text or named or "A file", notes.TITLE_LENGTH)
            if not text and (text := files.text_of(uploads[0])):
                uploads = []
            await self.act(interaction, lambda play: notes.add(play, title, text or "", uploads))

    @group.command(name="show", description="Read a note or a handout, privately")
    @app_commands.describe(note=_WHICH)
    @shows()
    async def read(self, session: Session, play: AnyPlay, note: Which) -> Card:
        return cards.opened(play, await stored_notes.find(session, play, note))

    @shows(on=note_buttons.OPEN)
    async def open_page(self, session: Session, play: AnyPlay, key: str, page: int) -> Card:
        return cards.opened(play, await stored_notes.find(session, play, key), page)

    @shows(on=actions.NOTE_PICK)
    async def pick(self, session: Session, play: AnyPlay, values: Sequence[str]) -> Card:
        return cards.opened(play, await stored_notes.find(session, play, values[0]))

    @group.command(name="list", description="See your notes, and all that was shared with you")
    @shows()
    async def everything(self, session: Session, play: AnyPlay) -> Card:
        return cards.listed(play, await stored_notes.listed(session, play), 0)

    @shows(on=note_buttons.LIST)
    async def turn_page(self, session: Session, play: AnyPlay, page: int) -> Card:
        return cards.listed(play, await stored_notes.listed(session, play), page)

    @shows(on=actions.NOTE_DOWNLOAD)
    async def download(self, session: Session, play: AnyPlay) -> Card:
        return cards.as_file(await stored_notes.readable(session, play, text=True))

    @group.command(description="Change a note, or add a picture or a file to it")
    @app_commands.describe(
        note="Give only this, for a form",
        title="A new title",
        text="All of its new text",
        file=_FILE,
    )
    async def edit(
        self,
        interaction: discord.Interaction,
        note: Which,
        title: Title | None = None,
        text: Text | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        async def form(session: Session, play: AnyPlay) -> Form:
            return await _edit_form(session, play, note)

        async def edit(session: Session, play: AnyPlay) -> list[Event]:
            found = await stored_notes.find(session, play, note)
            return notes.edit(play, found, title, text, uploads)

        if not (title or text or file):
            await self.show_record(interaction, form, ANYONE)
            return
        async with answering(interaction):
            uploads = await self._uploads(interaction, file, form)
            await self.act_on_record(interaction, edit, ANYONE)

    @shows(on=actions.NOTE_ASK)
    async def ask(self, session: Session, play: AnyPlay, key: str) -> Form:
        return await _edit_form(session, play, key) if key else _new_form(play, "")

    @acts(on=actions.NOTE_SAVE)
    async def save(
        self, session: Session, play: AnyPlay, key: str, values: Sequence[str]
    ) -> list[Event]:
        title, text = values
        if not key:
            return notes.add(play, title, text)
        return notes.edit(play, await stored_notes.find(session, play, key), title, text)

    @acts(on=actions.NOTE_DETACH)
    async def detach(
        self, session: Session, play: AnyPlay, key: str, values: Sequence[str]
    ) -> list[Event]:
        return notes.edit(play, await stored_notes.find(session, play, key), without=values[0])

    @group.command(description="Show a note to the table, the GMs or one character's player")
    @app_commands.describe(note=_WHICH, to="The table unless you choose. Nobody takes it back")
    @acts(RATE_LIMITED)
    async def share(
        self, session: Session, play: AnyPlay, note: Which, to: Name = notes.TABLE
    ) -> list[Event]:
        return notes.share(play, await stored_notes.find(session, play, note), to)

    @acts(RATE_LIMITED, on=actions.NOTE_SHARE)
    async def pick_reader(
        self, session: Session, play: AnyPlay, key: str, values: Sequence[str]
    ) -> list[Event]:
        return notes.share(play, await stored_notes.find(session, play, key), values[0])

    @group.command(description="Remove a note and its files, after confirming")
    @app_commands.describe(note=_WHICH)
    @shows(on=actions.NOTE_DOUBT)
    async def remove(self, session: Session, play: AnyPlay, note: Which) -> Card:
        found = await stored_notes.find(session, play, note)
        notes.check_remover(play, found)
        return cards.doubt(found)

    @acts(on=actions.NOTE_REMOVE)
    async def confirm_remove(self, session: Session, play: AnyPlay, key: str) -> list[Event]:
        return notes.remove(play, await stored_notes.find(session, play, key))

    @group.command(name="search", description="Look through the notes and the record, privately")
    @app_commands.describe(words="It finds what has them all, or words that begin so")
    @shows(WHOLE_RECORD)
    async def look_for(
        self, session: Session, play: AnyPlay, words: Range[str, 1, search.QUESTION_LENGTH]
    ) -> Card:
        return await search.search(session, play, words, 0)

    @shows(WHOLE_RECORD, on=actions.NOTE_SEARCH)
    async def look_further(self, session: Session, play: AnyPlay, words: str, page: int) -> Card:
        return await search.search(session, play, words, page)

    @suggests(share, "to")
    def audiences(self, play: AnyPlay) -> dict[str, str]:
        return notes.audiences(play)

    @autocomplete(read, "note")
    @autocomplete(edit, "note")
    @autocomplete(share, "note")
    @autocomplete(remove, "note")
    async def titles(self, interaction: discord.Interaction, typed: str) -> Choices:
        async def options(session: Session, play: AnyPlay) -> dict[str, str]:
            return notes.labels(await stored_notes.listed(session, play))

        return await self.suggest_from_record(interaction, typed, options)

    async def _uploads(
        self, interaction: discord.Interaction, file: discord.Attachment | None, check: Step[object]
    ) -> list[notes.Upload]:
        """Nothing is fetched for someone who would be refused."""
        if file is None:
            return []
        await self.bot.pipeline.read(ActionRequest.of(interaction), None, ANYONE, check)
        return await files.fetched(self._slow, interaction.user.id, [file])


def _new_form(play: AnyPlay, title: str) -> Form:
    notes.check_writer(play)
    return cards.form(None, title)


async def _edit_form(session: Session, play: AnyPlay, typed: str) -> Form:
    note = await stored_notes.find(session, play, typed)
    notes.check_editor(play, note)
    return cards.form(note)
