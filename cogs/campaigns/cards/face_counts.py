"""How a table's dice read beside fair ones."""

from collections.abc import Mapping

from bot.ui.cards import Card
from bot.ui.markdown import dotted
from rules.dice import fairness

_SHOWN = 3
_LISTED = 10
_BAR = 10
_UNUSUAL = 0.05


def face_counts(
    thrown: Mapping[int, Mapping[int, int]], sides: int | None, player_id: int | None
) -> Card:
    """`thrown` is by sides, then by face."""
    sizes = sorted(thrown.keys() - {1}, key=lambda size: (-sum(thrown[size].values()), size))
    shown = [size for size in sizes if sides in (None, size)][:_SHOWN]
    lines = [f"Thrown by <@{player_id}>."] if player_id else []
    for size in shown:
        lines += _table(size, thrown[size])
    if not shown:
        lines.append(f"No {f'd{sides}s' if sides else 'dice'} have been thrown in the open yet.")
    if others := [f"d{size}" for size in sizes if size not in shown]:
        listed = ", ".join(others[:_LISTED]) + (", …" if len(others) > _LISTED else "")
        lines.append(f"The sides option shows the rest: {listed}")
    return Card(title="The table's dice", lines=lines, status="Secret and undone dice don't count.")


def _table(sides: int, thrown: Mapping[int, int]) -> list[str]:
    bands, throws = fairness.bands(sides, thrown), sum(thrown.values())
    mean = sum(face * times for face, times in thrown.items()) / throws
    names = [f"{band.low}–{band.high}" if band.low < band.high else f"{band.low}" for band in bands]
    width, most = max(len("face"), *map(len, names)), max(band.thrown for band in bands)
    rows = [
        f"{name:>{width}} {band.thrown:>6} {band.expected:>8.1f} "
        + "█" * round(_BAR * band.thrown / most)
        for name, band in zip(names, bands, strict=True)
    ]
    average = f"average {mean:,.2f}, expected {(sides + 1) / 2:,}"
    return [
        dotted(f"**d{sides}**", f"{throws:,} thrown", average),
        _verdict(fairness.chance_if_fair(bands)),
        "\n".join(["```", f"{'face':>{width}} thrown expected", *rows, "```"]),
    ]


def _verdict(chance: float | None) -> str:
    if chance is None:
        return "Too few throws to judge."
    if chance >= _UNUSUAL:
        return f"Nothing odd: fair dice are this uneven at {chance:.0%} of tables."
    tables = f"1 table in {1 / chance:,.0f}" if chance > 1e-6 else "under 1 table in a million"
    return f"Unusual: fair dice are this uneven at {tables}."
