"""The one way that a rule says no."""


class Refusal(Exception):
    """Nothing changes. The message is plain text for the user: the cause, then the way out."""
