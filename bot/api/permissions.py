"""What the bot asks a server for."""

import discord

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
# Without both, /say posts cards. The history shows whether a post in doubt has arrived.
FOR_VOICES = discord.Permissions(manage_webhooks=True, read_message_history=True)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def missing(held: discord.Permissions) -> list[str]:
    """The names, as Discord's settings show them, of the needed permissions not held."""
    names = [name for name, needed in NEEDED if needed and not getattr(held, name)]
    names = ["view_channel" if name == "read_messages" else name for name in names]
    return [name.replace("_", " ").title().replace(" In ", " in ") for name in names]
