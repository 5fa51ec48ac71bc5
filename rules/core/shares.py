"""Sharing a number out evenly."""


def evenly(total: int, shares: int) -> list[int]:
    """Any remainder goes to the first."""
    size, spare = divmod(total, shares)
    return [size + (place < spare) for place in range(shares)]
