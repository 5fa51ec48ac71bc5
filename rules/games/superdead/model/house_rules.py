"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from pydantic import Field

from rules.core.model import Model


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
    bite_roll: Literal["defender", "zombie"] = Field(
        default="defender", description="Who rolls Athletics when a zombie lunges."
    )
    armor_stops_bites: Literal["yes", "no"] = Field(
        default="yes", description="Whether a point of melee armour cancels a bite."
    )
    zombie_tally: Literal["single_hit", "phase"] = Field(
        default="single_hit",
        description="Whether blunt and elemental damage add up on a zombie until the phase ends.",
    )
    auto_noise: Literal["per_fight", "per_round", "manual"] = Field(
        default="per_fight", description="How often each kind of loud attack rolls for noise."
    )
    arrival_clock: Literal["real", "beats"] = Field(
        default="real", description="What zombies on their way count. The campaign's pace sets it."
    )
    flee_dice: Literal["2d10", "2d6"] = Field(
        default="2d10", description="The dice for fleeing a scene. The smaller are kinder."
    )
    showdown_dice: Literal["ladder", "3d10"] = Field(
        default="ladder", description="Whether a showdown's dice grow with the power's rank."
    )
