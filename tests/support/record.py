"""The files that the bot attaches."""


def attached(table, message):
    """The name and bytes of a message's one file, as a command's option takes them."""
    [file] = message.attachments
    return file.filename, table.env.backend.cdn.get(file.url)


async def log(seat, **options):
    answer = await seat.run("campaign log", **options)
    assert answer.ephemeral
    return attached(seat.table, answer)[1].decode()


async def export(seat):
    answer = await seat.run("campaign export")
    assert answer.ephemeral
    return attached(seat.table, answer)


async def kick_off(gm, *dice, **options):
    return await gm.press(await gm.run("session start", *dice, **options), "Post")


async def delete(seat):
    """Returns all that the press brought."""
    return await seat.member.click(await seat.run("campaign delete"), label="Delete it")


async def book(seat, **options):
    """The log's HTML."""
    name, data = attached(seat.table, (await seat.invoke("campaign log", **options)).followups[-1])
    assert name.endswith(".html")
    return data.decode()
