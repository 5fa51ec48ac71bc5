"""The base of a game's house rules."""

from pydantic import ConfigDict

from rules.core.model import Model


class Switches(Model):
    """What `/campaign rules` offers. Each field lists its values, and its docstring is shown."""

    model_config = ConfigDict(use_attribute_docstrings=True)
