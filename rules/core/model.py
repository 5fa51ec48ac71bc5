"""The base classes of all typed state, and of what a game's book holds."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        validate_assignment=True,  # so that a faulty rule can't store state that would not load
        hide_input_in_errors=True,  # errors reach the host's log, and state holds secrets
    )


class BookData(Model):
    """Part of a game's book, which play never changes."""

    model_config = ConfigDict(frozen=True)
