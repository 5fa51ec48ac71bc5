"""Making an uploaded picture fit to store: upright, no larger than needed, and without its tags."""

from io import BytesIO

from rules.core.refusal import Refusal
from rules.core.stored_files import MIB

MAX_UPLOAD = 25 * MIB
MAX_WAITING = 10
MAX_PIXELS = 30_000_000  # as decoded, and a large JPEG is decoded at a fraction of its size

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")
_TOO_LARGE = f"That picture has over {MAX_PIXELS // 10**6} million pixels. Send a smaller copy."


class NotAPicture(Refusal):
    """It is in none of the formats that are read."""


def shrunk(data: bytes, side: int) -> bytes:
    """As WebP, within a square. It blocks, so call it on a thread."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as opened:
            scale = min(1, side / max(opened.size))
            opened.draft("RGB", (int(opened.width * scale) or 1, int(opened.height * scale) or 1))
            if opened.width * opened.height > MAX_PIXELS:
                raise Refusal(_TOO_LARGE)
            ImageOps.exif_transpose(opened, in_place=True)
            # Converting would clip 16-bit greys to white.
            picture = opened.point(lambda grey: grey / 256) if "16" in opened.mode else opened
            picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    except UnidentifiedImageError:
        raise NotAPicture(
            "I can't read that as a picture. Send a PNG, JPEG, WebP or GIF."
        ) from None
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Refusal("That picture is damaged. Save it again, and send the new copy.") from None
    picture.thumbnail((side, side))
    picture.info.clear()  # a phone's photograph says where it was taken
    picture.save(written := BytesIO(), "WEBP", quality=82, method=2)
    return written.getvalue()
