"""Writing posts with /say, and reading them by either road."""

import discord

from tests.support.table import text


def allow_the_bot(table, **permissions):
    backend = table.env.backend
    guild = backend.get_guild(table.guild.id)
    for key in [guild.id, *guild.members[backend.bot_user.id].role_ids]:
        held = discord.Permissions(guild.roles[key].permissions)
        held.update(**permissions)
        guild.roles[key].permissions = held.value


async def say(seat, words, *dice_faces, speaker=None):
    """Returns the post."""
    await seat.invoke("say", *dice_faces, text=words, **({"as": speaker} if speaker else {}))
    return seat.table.public(seat.channel)[-1]


def stored(table, post):
    return table.env.backend.get_message(post.channel_id, post.id)


def speaker_of(table, post):
    return stored(table, post).author_name or post.embeds[0].title


async def edit(seat, post, words):
    return await seat.submit(await seat.right_click(post, "Edit"), words)


async def delete(seat, post):
    return await seat.press((await seat.right_click(post, "Delete")).response, "Delete")


async def who_said(seat, post):
    return text((await seat.right_click(post, "Who said this?")).response)


def whole_database(table):
    tables = table.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: table.sql(f'SELECT * FROM "{name}"') for (name,) in tables}
