"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from pydantic import Field

from rules.core.model import Model


class HouseRules(Model):
    headshots: Literal["off", "on"] = Field(
        default="off", description="Whether a survivor may attack a die lower to kill outright."
    )
    bite_save: Literal["health", "by_class", "none"] = Field(
        default="health",
        description="What resists a bite: Health, Health lowered by the biter's class, or nothing.",
    )
    xp: Literal["killer", "split"] = Field(
        default="killer", description="Whether a zombie's XP is shared among those in the fight."
    )
    skilled_drivers: Literal["off", "on"] = Field(
        default="off", description="Whether Survival larger than Handling raises Handling a die."
    )
