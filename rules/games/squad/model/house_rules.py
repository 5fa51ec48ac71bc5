"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from rules.kit.house_rules import Switches


class HouseRules(Switches):
    headshots: Literal["off", "on"] = "off"
    """Whether a survivor may attack a die lower to kill outright."""
    bite_save: Literal["health", "by_class", "none"] = "health"
    """What resists a bite: Health, Health lowered by the biter's class, or nothing."""
    xp: Literal["killer", "split"] = "killer"
    """Whether a zombie's XP is shared among those in the fight."""
    skilled_drivers: Literal["off", "on"] = "off"
    """Whether Survival larger than Handling raises Handling a die."""
