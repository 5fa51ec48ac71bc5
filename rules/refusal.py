"""The one way that a rule says no."""


class Refusal(Exception):
    """Nothing changes. The message is plain text for the user: the cause, then the way out."""


class Barred(Refusal):
    """The game's rules forbid it, but a GM may allow it. Raised by `Play.bar`."""
