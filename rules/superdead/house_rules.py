"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from pydantic import Field

from rules.model import Model


class HouseRules(Model):
    ties: Literal["pass", "fail"] = Field(
        default="pass", description="What a save does when the roll equals the attribute."
    )
    stacking: Literal["worst", "sum"] = Field(
        default="worst",
        description="Whether only the worst penalty and best advantage count, or all add up.",
    )
    crack_saves: Literal["per_point", "per_event"] = Field(
        default="per_point",
        description="A courage save for each point of stress, or one for the whole gain.",
    )
    crack_ends: Literal["any_relief", "rest_only", "zero_stress"] = Field(
        default="any_relief", description="Which drop in stress ends being cracked."
    )
    bite_seen_by: Literal["gm", "gm_and_victim", "everyone"] = Field(
        default="gm", description="Who learns a bite's outcome when it is rolled."
    )
    wound_rounding: Literal["down", "up"] = Field(
        default="down", description="How damage rounds on its way to wounds, at 5 a wound."
    )
    ammo: Literal["tracked", "off"] = Field(
        default="tracked", description="Whether guns use up their rounds."
    )
