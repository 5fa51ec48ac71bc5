"""`/oracle`."""

from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import SharedCog
from bot.app.handlers import acts
from bot.interactions.request import ANYWHERE
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.dice.oracle import QUESTION_LENGTH, Likelihood, ask


class Oracle(SharedCog):
    @app_commands.command(description="Put a yes-or-no question to the dice")
    @app_commands.describe(
        question="Such as: is the back door unlocked?",
        odds="Of a yes: 3, 5 or 7 in 10. Even unless you choose",
    )
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @acts(ANYWHERE)
    def oracle(
        self, play: AnyPlay, question: Range[str, 1, QUESTION_LENGTH], odds: Likelihood = "even"
    ) -> list[Event]:
        return [ask(play.dice, question, odds)]
