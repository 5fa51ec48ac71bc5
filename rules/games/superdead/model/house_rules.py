"""The switches that `/campaign rules` offers. The first value of each is its default."""

from typing import Literal

from rules.core.model import Model
from rules.kit.house_rules import switch


class HouseRules(Model):
    ties: Literal["pass", "fail"] = switch(
        "pass", "What a save does when the roll equals the attribute."
    )
    stacking: Literal["worst", "sum"] = switch(
        "worst", "Whether only the worst penalty and best advantage count, or all add up."
    )
    crack_saves: Literal["per_point", "per_event"] = switch(
        "per_point", "A courage save for each point of stress, or one for the whole gain."
    )
    crack_ends: Literal["any_relief", "rest_only", "zero_stress"] = switch(
        "any_relief", "Which drop in stress ends being cracked."
    )
    bite_seen_by: Literal["gm", "gm_and_victim", "everyone"] = switch(
        "gm", "Who learns a bite's outcome when it is rolled."
    )
    wound_rounding: Literal["down", "up"] = switch(
        "down", "How damage rounds on its way to wounds, at 5 a wound."
    )
    ammo: Literal["tracked", "off"] = switch("tracked", "Whether guns use up their rounds.")
    bite_roll: Literal["defender", "zombie"] = switch(
        "defender", "Who rolls Athletics when a zombie lunges."
    )
    armor_stops_bites: Literal["yes", "no"] = switch(
        "yes", "Whether a point of melee armour cancels a bite."
    )
    zombie_tally: Literal["single_hit", "phase"] = switch(
        "single_hit", "Whether blunt and elemental damage add up on a zombie until the phase ends."
    )
    auto_noise: Literal["per_fight", "per_round", "manual"] = switch(
        "per_fight", "How often each kind of loud attack rolls for noise."
    )
    arrival_clock: Literal["real", "beats"] = switch(
        "real", "What zombies on their way count. The campaign's pace sets it."
    )
    flee_dice: Literal["2d10", "2d6"] = switch(
        "2d10", "The dice for fleeing a scene. The smaller are kinder."
    )
    showdown_dice: Literal["ladder", "3d10"] = switch(
        "ladder", "Whether a showdown's dice grow with the power's rank."
    )
