"""Refusals: the one way that a rule says no."""


class Refusal(Exception):
    """A no, after which nothing changes. Its text is for the user: the cause, then the way out."""


class Barred(Refusal):
    """The game's rules forbid it, but a GM may allow it. Raised by `Play.bar`."""


class NearMiss(Refusal):
    """A name may have been meant for another. Buttons can run the request again with each."""

    def __init__(self, cause: str, typed: str, guesses: list[str], if_kept: str = "") -> None:
        either = " or ".join(filter(None, [", ".join(guesses[:-1]), *guesses[-1:]]))
        question = f"{cause} Did you mean {either}?" if guesses else cause
        super().__init__(f"{question} In quotes, it is {if_kept}." if if_kept else question)
        self.with_buttons = f"{question} Kept as typed, it is {if_kept}." if if_kept else question
        self.typed, self.guesses, self.if_kept = typed, guesses, if_kept
