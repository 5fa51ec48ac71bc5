"""One message of each kind that the bot sends, for a host to try on the real Discord."""

from io import BytesIO

import discord

from bot.actions.addressing import new_nonce
from bot.ui.cards import DISMISS, Button, Card, Menu, Option, Pings, Tone
from bot.ui.drawings import Picture
from bot.ui.render import as_edit, message

_TITLE = "A test, which deletes itself"


def every_kind(bot_id: int) -> dict[str, Card]:
    """The only one that they ping is the bot."""
    menu = Menu(placeholder="A menu", action=DISMISS, options=[Option(label="One", value="1")])
    button, pings = Button(label="A button", action=DISMISS), Pings(members=[bot_id])
    card = Card(title=_TITLE, lines=["🎲 **7** ▰▰▱"], status="From `superdead-bot doctor`.")
    above = Picture(kind="sample", subject={}, alt="A blue bar")
    return {
        "a card with a button and a menu": card.but(rows=[menu, [button]]),
        "a card that waits for someone": card.but(pings=pings),
        "an alert with a ping": card.but(alert=True, pings=pings, rows=[[button]]),
        "a silent card": card.but(silent=True, tone=Tone.SECRET),
        "a file": card.but(files={"sample.md": b"# A test\n"}),
        "a picture above a card": card.but(picture=above, loaded={above.file_name: _picture()}),
        "a picture": card.but(
            files={"sample.png": _picture()}, image_url="attachment://sample.png"
        ),
    }


async def try_out(channel: discord.PartialMessageable, card: Card) -> None:
    sent = await channel.send(**message(card), nonce=new_nonce(), silent=card.silent)
    try:
        await sent.edit(**as_edit(card.but(status="Edited.")))
    finally:
        await sent.delete()


def _picture() -> bytes:
    from PIL import Image

    Image.new("RGB", (64, 16), f"#{Tone.PLAIN:06x}").save(file := BytesIO(), "PNG")
    return file.getvalue()
