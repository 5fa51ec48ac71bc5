"""The base of all typed state."""

from pydantic import BaseModel, ConfigDict
from pydantic.fields import FieldInfo

_PLAIN_FIELDS: dict[object, FieldInfo] = {}


class Model(BaseModel):
    # Checking each assignment keeps a faulty rule from storing state that would not load again.
    # Inputs are hidden because errors reach the host's log, and state holds secrets.
    model_config = ConfigDict(extra="forbid", validate_assignment=True, hide_input_in_errors=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **_options: object) -> None:
        """Fields that are alike share one description. A copy for each would take 2 MB."""
        fields = cls.__pydantic_fields__ if cls.__pydantic_fields_complete__ else {}
        for name, field in fields.items():
            plain = field.is_required() or isinstance(field.default, int | str | None)
            if plain and not field.metadata:
                fields[name] = _PLAIN_FIELDS.setdefault((field.annotation, repr(field)), field)
