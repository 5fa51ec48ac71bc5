"""`/character`, for every game."""

from bot.client import Bot
from cogs.characters.cards import CharacterCards
from cogs.characters.commands import Characters


async def setup(bot: Bot) -> None:
    cards = CharacterCards(bot.deck)
    cards.register()
    await bot.add_cog(Characters(bot, cards))
