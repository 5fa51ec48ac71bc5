"""The line that says what someone does."""

from bot.ui.cards import Card
from bot.ui.markdown import escape
from rules.core.events import Audience
from rules.voices.descriptions import Described


def described(event: Described) -> Card:
    who = f"**{escape(event.name)}:** " if event.name else ""
    unseen = "" if event.audience is Audience.TABLE else "The table has not seen this line."
    return Card(lines=[f"> 💬 {who}{escape(event.text)}"], status=unseen)
