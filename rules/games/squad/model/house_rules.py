"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from rules.core.model import Model
from rules.kit.house_rules import switch


class HouseRules(Model):
    headshots: Literal["off", "on"] = switch(
        "off", "Whether a survivor may attack a die lower to kill outright."
    )
    bite_save: Literal["health", "by_class", "none"] = switch(
        "health", "What resists a bite: Health, Health lowered by the biter's class, or nothing."
    )
    xp: Literal["killer", "split"] = switch(
        "killer", "Whether a zombie's XP is shared among those in the fight."
    )
    skilled_drivers: Literal["off", "on"] = switch(
        "off", "Whether Survival larger than Handling raises Handling a die."
    )
