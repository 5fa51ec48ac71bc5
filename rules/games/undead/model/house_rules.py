"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from pydantic import Field

from rules.core.model import Model


class HouseRules(Model):
    candle: Literal["6", "9", "12", "18", "none"] = Field(
        default="6",
        description="The Candle's ticks. Rot comes at each third. With none, the GM calls the end.",
    )
    advancement: Literal["rot", "xp"] = Field(
        default="rot", description="Whether advancements come from rot, or from every 9 XP."
    )
    empowering: Literal["each_domain", "one_domain"] = Field(
        default="each_domain", description="What moves may empower in one conquest phase."
    )
