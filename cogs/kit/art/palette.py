"""The colours of every picture."""

NIGHT, PAPER, PANEL, RULE = "#12141D", "#1B1E2B", "#272B3C", "#454B63"
INK, FAINT, DIM = "#F1F2F7", "#AEB4C9", "#767D98"
BLUE, AMBER, RED, GREEN = "#8593FF", "#F5B84F", "#FA756E", "#8FCF6B"
TEAL, VIOLET, DUSK = "#5BC8E8", "#BE95F7", "#56355E"


def mixed(colour: str, other: str, share: float) -> str:
    """With this share of the other."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
