"""Giving a card the stored files that it names, just before it is sent.

They are uploaded each time. A link to an earlier upload dies with its message, which anyone who
manages messages can delete without the bot's hearing of it.
"""

import asyncio

from bot.ui.cards import Card
from db.core.store import Store
from db.queries import files
from rules.core.stored_files import is_stored
from rules.transfer import campaign_files

_PORTRAIT = "portrait.webp"


async def with_attachments(store: Store, card: Card) -> Card:
    """It goes without any that has been erased."""
    for stem, references in card.bundles.items():
        async with store.glance() as session:
            stored = await files.read(session, card.campaign_id or 0, references)
        bundle = await asyncio.to_thread(campaign_files.bundle, stem, stored)
        card = card.but(files={**card.files, **bundle}, bundles={})
    portrait = {_PORTRAIT: card.portrait} if card.portrait and is_stored(card.portrait) else {}
    if not (wanted := {**card.attachments, **portrait}):
        return card
    async with store.glance() as session:
        found = await files.read(session, card.campaign_id or 0, wanted.values())
    loaded = {name: found[reference] for name, reference in wanted.items() if reference in found}
    if portrait:
        card = card.but(portrait=f"attachment://{_PORTRAIT}" if _PORTRAIT in loaded else None)
    if card.image_url in [f"attachment://{name}" for name in wanted.keys() - loaded.keys()]:
        card = card.but(image_url=None)
    return card.but(loaded={**card.loaded, **loaded})
