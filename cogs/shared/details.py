"""The Dice button, which finds its card among the deliveries, however old it is."""

import discord

from bot.app.cog import SharedCog
from bot.app.handlers import on_press
from bot.interactions.request import ANYONE
from bot.ui.cards import DETAILS, Card
from bot.ui.controls import Press
from cogs.kit.paging import paged
from db.core.session import Session
from db.queries import deliveries
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

_LETTERS_A_PAGE = 3500


class Details(SharedCog):
    @on_press(DETAILS)
    async def details(self, interaction: discord.Interaction, press: Press) -> None:
        """A page's arrows name the card. It is looked for only where they are pressed."""
        assert interaction.message is not None
        message_id, page = map(int, (press.args or f"{interaction.message.id},0").split(","))
        here = interaction.channel_id if interaction.guild_id else interaction.user.id

        async def find(session: Session, play: AnyPlay) -> Card:
            delivery = await deliveries.shown_on(session, play.campaign_id, here or 0, message_id)
            card = Card.model_validate(delivery.card) if delivery and delivery.card else Card()
            if not card.details:
                raise Refusal("That card has no dice now. /campaign log has all that still stands.")
            [lines], status, rows = paged(_pages(card.details), page, 1, DETAILS, f"{message_id},")
            where = status.partition(" · ")[0]
            return Card(title=f"🎲 {card.title or 'Dice'}", lines=lines, status=where, rows=rows)

        await self.show_record(interaction, find, ANYONE)


def _pages(lines: list[str]) -> list[list[str]]:
    pages: list[list[str]] = []
    room = 0
    for line in lines:
        if len(line) >= room:
            pages.append([])
            room = _LETTERS_A_PAGE
        pages[-1].append(line)
        room -= len(line) + 1
    return pages
