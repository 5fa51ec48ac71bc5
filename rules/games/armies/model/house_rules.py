"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from rules.kit.house_rules import Switches


class HouseRules(Switches):
    power_level: Literal["street", "global", "cosmic"] = "street"
    """How many stat and skill points a new survivor has."""
    horde_steps: Literal["button", "clock"] = "button"
    """Whether a new horde waits for the GM's button, or acts every ten minutes."""
    timers: Literal["minutes", "beats"] = "minutes"
    """Whether arrivals and sieges count real time or beats."""
