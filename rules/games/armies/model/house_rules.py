"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from rules.core.model import Model
from rules.kit.house_rules import switch


class HouseRules(Model):
    power_level: Literal["street", "global", "cosmic"] = switch(
        "street", "How many stat and skill points a new survivor has."
    )
    horde_steps: Literal["button", "clock"] = switch(
        "button", "Whether a new horde waits for the GM's button, or acts every ten minutes."
    )
    timers: Literal["minutes", "beats"] = switch(
        "minutes", "Whether arrivals and sieges count real time or beats."
    )
