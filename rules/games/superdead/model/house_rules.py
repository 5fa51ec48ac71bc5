"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from rules.kit.house_rules import Switches


class HouseRules(Switches):
    ties: Literal["pass", "fail"] = "pass"
    """What a save does when the roll equals the attribute."""
    stacking: Literal["worst", "sum"] = "worst"
    """Whether only the worst penalty and best advantage count, or all add up."""
    crack_saves: Literal["per_point", "per_event"] = "per_point"
    """A courage save for each point of stress, or one for the whole gain."""
    crack_ends: Literal["any_relief", "rest_only", "zero_stress"] = "any_relief"
    """Which drop in stress ends being cracked."""
    bite_seen_by: Literal["gm", "gm_and_victim", "everyone"] = "gm"
    """Who learns a bite's outcome when it is rolled."""
    wound_rounding: Literal["down", "up"] = "down"
    """How damage rounds on its way to wounds, at 5 a wound."""
    ammo: Literal["tracked", "off"] = "tracked"
    """Whether guns use up their rounds."""
    bite_roll: Literal["defender", "zombie"] = "defender"
    """Who rolls Athletics when a zombie lunges."""
    armor_stops_bites: Literal["yes", "no"] = "yes"
    """Whether a point of melee armour cancels a bite."""
    zombie_tally: Literal["single_hit", "phase"] = "single_hit"
    """Whether blunt and elemental damage add up on a zombie until the phase ends."""
    auto_noise: Literal["per_fight", "per_round", "manual"] = "per_fight"
    """How often each kind of loud attack rolls for noise."""
    arrival_clock: Literal["real", "beats"] = "real"
    """What zombies on their way count. The campaign's pace sets it."""
    flee_dice: Literal["2d10", "2d6"] = "2d10"
    """The dice for fleeing a scene. The smaller are kinder."""
    showdown_dice: Literal["ladder", "3d10"] = "ladder"
    """Whether a showdown's dice grow with the power's rank."""
