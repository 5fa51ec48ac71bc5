"""Gathering what the book shows, and keeping its pictures within one file's room."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from bot.actions import stored_notes, story
from bot.app.client import Bot
from bot.ui.cards import Card
from cogs.campaigns.book.page import Book, Map
from cogs.kit import logs, pictures
from db.core.session import Session
from db.queries import files
from rules.campaigns import characters, portraits
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.core.stored_files import MIB, is_picture
from rules.record.passages import Passages
from rules.transfer import volumes

_ROOM_FOR_PORTRAITS = MIB
_ROOM_FOR_PICTURES = 4 * MIB
_SMALL_ENOUGH = 150 * 1024
_PIXELS = 1200


async def log(bot: Bot, session: Session, play: AnyPlay, *, secrets: bool) -> Card:
    """The record as Markdown, and as a book."""
    passages = await story.read(session, play, secrets=secrets)
    card = await logs.log(session, play, passages, secrets=secrets)
    book = await _book(bot, session, play, passages, secrets=secrets)
    stem = logs.file_stem(play, secrets=secrets)
    html = await asyncio.to_thread(volumes.write_files, stem, ".html", passages, book.write)
    return card.but(
        lines=[*card.lines, "The `.html` file is a book to keep. Open it in any browser."],
        files={**card.files, **html},
    )


async def _book(
    bot: Bot, session: Session, play: AnyPlay, passages: Passages, *, secrets: bool
) -> Book:
    """It may be passed around, so it has nobody's own notes, not even the asker's."""
    feature, cast = bot.registry.games[play.game.key], characters.everyone(play)
    readable = await stored_notes.readable(session, play, text=True)
    handouts = [note for note in readable if note.for_table or (secrets and note.for_gms)]
    titles = await asyncio.to_thread(set, (story.plain(each.title) for each in passages))
    named = {*(each.name for each in cast), *titles}
    faces = {n: f for n, f in portraits.by_name(play, secrets=secrets).items() if n in named}
    stored = await _fitting(session, play, list(faces.values()), _ROOM_FOR_PORTRAITS)
    drawn = None
    if draw := feature.map(play, secrets):
        card = await asyncio.get_running_loop().run_in_executor(bot.slow_thread, draw)
        drawn = Map(next(iter(card.files.values())), [*card.lines, card.status])
    pictured = [file.reference for note in handouts for file in note.files if file.picture]
    return Book(
        play=play,
        secrets=secrets,
        summaries={each.id: story.settled(feature.sheet_summary(each.sheet), {}) for each in cast},
        portraits={name: stored[face] for name, face in faces.items() if face in stored},
        handouts=handouts,
        pictures=await _fitting(session, play, pictured, _ROOM_FOR_PICTURES),
        map=drawn,
    )


async def _fitting(
    session: Session, play: AnyPlay, references: Sequence[str], room: int
) -> dict[str, bytes]:
    """The first that fit, read one at a time. A portrait that is only a link is not among them."""
    kept = {}
    for reference in references:
        data = (await files.read(session, play.campaign_id, [reference])).get(reference, b"")
        if len(data) > _SMALL_ENOUGH:
            with suppress(Refusal):
                data = await asyncio.to_thread(pictures.shrunk, data, _PIXELS)
        if (room := room - len(data)) < 0:
            break
        if is_picture(data):
            kept[reference] = data
    return kept
