"""The base of all typed state."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    # Checking each assignment keeps a faulty rule from storing state that would not load again.
    # Inputs are hidden because errors reach the host's log, and state holds secrets.
    # Validators are built on first use, so a game that nobody plays takes little memory.
    model_config = ConfigDict(
        extra="forbid", validate_assignment=True, hide_input_in_errors=True, defer_build=True
    )
