"""One roll as one line of a card."""

from bot.ui.markdown import clip
from rules.dice import Rolled
from rules.dice.results import Thrown

_LINE = 400
_MORE = len(" … 2000 more")


def dice_line(rolled: Rolled, limit: int = _LINE) -> str:
    """Such as "🎲 [10💥 3 4] − 4 = **13**". Past `limit` it shows fewer dice, and the total."""
    reading, ending = rolled.reading, f" = **{signed(rolled.total)}**"
    if rolled.total == reading.floor:
        ending += " (the least it can be)"
    if rolled.passed is not None:
        ending += " ✅ pass" if rolled.passed else " ❌ fail"
    room = limit - len(f"🎲 {ending}")
    pools = [_faces(pool) for pool in rolled.pools]
    working = reading.layout.format(*(f"[{' '.join(faces)}]" for faces in pools))
    if len(working) > room:
        share = (room - len(reading.layout)) // max(1, len(pools))
        working = reading.layout.format(*(f"[{_some(faces, share)}]" for faces in pools))
    # Without its dice the line holds no markup, so clipping leaves none open.
    if len(working) > room:
        working = clip(reading.layout.format(*["[…]"] * len(pools)), room)
    return f"🎲 {working}{ending}"


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def _faces(pool: Thrown) -> list[str]:
    """One for each die. An extra that adds into a die is shown with it, as in "6💥+2→8"."""
    faces = [signed(face) for face in pool.faces]
    for place in pool.exploded:
        faces[place] += "💥"
    extras = dict(pool.joined)
    for extra, place in extras.items():
        faces[place] += f"+{faces[extra]}"
    for place, value in dict(pool.changed).items():
        faces[place] += f"→{signed(value)}"
    for places, mark in (
        (pool.hits, "**{}**✓"),
        (pool.failures, "{}↓"),
        ({*pool.dropped, *pool.rerolled}, "~~{}~~"),
        (pool.rerolled, "{}↻"),
    ):
        for place in places:
            faces[place] = mark.format(faces[place])
    return [face for place, face in enumerate(faces) if place not in extras]


def _some(faces: list[str], room: int) -> str:
    if len(whole := " ".join(faces)) <= room:
        return whole
    shown = []
    for face in faces:
        room -= len(face) + 1
        if room < _MORE:
            break
        shown.append(face)
    return " ".join([*shown, f"… {len(faces) - len(shown)} more"])
