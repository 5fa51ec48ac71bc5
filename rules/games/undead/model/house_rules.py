"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from rules.kit.house_rules import Switches


class HouseRules(Switches):
    candle: Literal["6", "9", "12", "18", "none"] = "6"
    """The Candle's ticks. Rot comes at each third. With none, the GM calls the end."""
    advancement: Literal["rot", "xp"] = "rot"
    """Whether advancements come from rot, or from every 9 XP."""
    empowering: Literal["each_domain", "one_domain"] = "each_domain"
    """What moves may empower in one conquest phase."""
