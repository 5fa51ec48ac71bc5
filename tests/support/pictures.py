"""Pictures to upload, and the ones that messages show."""

from io import BytesIO
from random import Random

from PIL import Image

RED, BLUE = (200, 30, 30), (30, 30, 200)


def saved(image, kind="PNG", **options):
    image.save(data := BytesIO(), kind, **options)
    return data.getvalue()


def picture(colour=RED, size=(600, 400)):
    """As a command's option takes it."""
    return "picture.png", saved(Image.new("RGB", size, colour))


def noise(size, seed=0):
    """Bytes that no archive can shrink."""
    return Random(seed).randbytes(size)


def files_of(table, message):
    return {each.filename: table.env.backend.cdn.get(each.url) for each in message.attachments}


def colour_of(data):
    """Rounded, since a stored picture is lossy."""
    pixel = Image.open(BytesIO(data)).convert("RGB").getpixel((0, 0))
    return tuple(round(each, -1) for each in pixel)


def portrait_on(table, message):
    """Its colour, or None."""
    files = files_of(table, message)
    assert bool(message.embeds[0].thumbnail.url) == ("portrait.webp" in files)
    return colour_of(files["portrait.webp"]) if "portrait.webp" in files else None
