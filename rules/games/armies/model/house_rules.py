"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from pydantic import Field

from rules.core.model import Model


class HouseRules(Model):
    power_level: Literal["street", "global", "cosmic"] = Field(
        default="street", description="How many stat and skill points a new survivor has."
    )
    horde_steps: Literal["button", "clock"] = Field(
        default="button",
        description="Whether a new horde waits for the GM's button, or acts every ten minutes.",
    )
    timers: Literal["minutes", "beats"] = Field(
        default="minutes", description="Whether arrivals and sieges count real time or beats."
    )
