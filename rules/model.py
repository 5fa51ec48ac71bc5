"""The base of all typed state."""

from pydantic import BaseModel, ConfigDict
from pydantic.fields import FieldInfo

_FIELDS: dict[object, FieldInfo] = {}


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        validate_assignment=True,  # so that a faulty rule can't store state that would not load
        hide_input_in_errors=True,  # errors reach the host's log, and state holds secrets
        regex_engine="python-re",  # it is in memory already. End a pattern with \Z, not $
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **_options: object) -> None:
        """Fields that are alike share one description. A copy for each would take 2 MB."""
        fields = cls.__pydantic_fields__ if cls.__pydantic_fields_complete__ else {}
        for name, field in fields.items():
            likeness = (field.annotation, field.default_factory, repr(field))
            fields[name] = _FIELDS.setdefault(likeness, field)


class LazyModel(Model):
    """For what is seldom used. It builds its validator when it first needs one."""

    model_config = ConfigDict(defer_build=True)


class Printed(LazyModel):
    """Part of a game's book. `rules.books` checks it once, with a validator that is not kept."""

    model_config = ConfigDict(frozen=True)
