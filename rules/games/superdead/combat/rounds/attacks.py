"""Rolling one attack, in a fight or out of one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.events import Event
from rules.dice import Rolled, roll
from rules.games.superdead.combat.battlefield.events import Attacked
from rules.games.superdead.combat.battlefield.noise import overheard
from rules.games.superdead.combat.battlefield.weapons import Arm
from rules.games.superdead.heroes import ammunition, gear
from rules.games.superdead.heroes.powers import Effort, PowerRoll, exert, scale_row
from rules.games.superdead.model import people
from rules.games.superdead.model.fight import KilledBy
from rules.games.superdead.model.items import BANDS, Band
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.difficulty import Source
from rules.games.superdead.rolls.saves import hero_save

THRESHOLDS: dict[KilledBy, int] = {"head": 2, "blunt": 10, "elemental": 15}
WEAKEST_DAMAGE = "1d10"


@dataclass(frozen=True)
class Attack:
    arm: Arm
    band: Band
    targets: Sequence[str]  # their names
    at_head: bool = False
    surge: int = 0
    difficulty: str | None = None
    rounds: int = 1
    sources: Sequence[Source] = field(default_factory=tuple)


def from_arm(attack: Attack) -> list[Source]:
    arm, sources = attack.arm, []
    if arm.trait == "chainsaw":
        sources.append(Source(name="chainsaw", modifier=1))
    if attack.band == "immediate" and arm.ranged:
        handy = arm.power or arm.trait in ("pistol", "shotgun")
        sources.append(Source(name="hand to hand", modifier=1 if handy else 2))
    if (too_far := BANDS.index(attack.band) - BANDS.index(arm.reach)) > 0:
        sources.append(Source(name="out of range", modifier=2 if too_far == 1 else 4))
    if attack.at_head:
        from_afar = arm.is_gun or attack.band != "immediate"
        sources.append(Source(name="head", modifier=2 if from_afar else 1))
    return sources


def roll_attack(play: SuperPlay, hero: Hero, attack: Attack) -> tuple[Attacked, list[Event]]:
    """The roll to hit, its cost, its damage, then any noise. Also returns its other events."""
    arm, sources = attack.arm, [*from_arm(attack), *attack.sources]
    attacked = Attacked(
        name=hero.name,
        arm=arm.name,
        targets=list(attack.targets),
        hit=False,
        aimed_at_head=attack.at_head,
    )
    rest: list[Event] = []
    if arm.item is None:
        effort = Effort(arm.name, attack.surge, attack.difficulty, stunt=arm.stunt)
        used, (_, *rest) = exert(play, hero, effort, sources)
        attacked.used, attacked.hit, dice = used, used.roll.lands, power_damage(used.roll)
    else:
        ammunition.spend(play, hero, arm.item, attack.rounds)
        counted = arm.item.calibre and play.state.house_rules.ammo == "tracked"
        attacked.rounds_left = arm.item.rounds if counted else None
        skill = "shooting" if arm.is_gun else "fighting"
        attacked.saved = hero_save(play, hero, "athletics", skill, sources, attack.difficulty)
        attacked.hit = attacked.saved.save.passed
        point_blank = arm.item.point_blank if attack.band == "immediate" else None
        dice = point_blank or arm.item.damage or ""
        if arm.trait in ("net", "grenade"):
            gear.unstow(hero.sheet, [arm.item])
    if attacked.hit and dice:
        attacked.damage = roll_damage(people.roller(play, hero), dice)
    return attacked, [*rest, *(overheard(play, arm.noise) if arm.noise else [])]


def without_dice(attacked: Attacked) -> Attacked:
    """For the table. The number of damage dice would tell how strong a power is."""
    dealt = attacked.damage.total if attacked.damage else None
    hidden = dict.fromkeys(["saved", "used", "damage", "rounds_left"])
    return attacked.model_copy(update={**hidden, "dealt": dealt})


def power_damage(power_roll: PowerRoll) -> str:
    row = scale_row(power_roll.total)
    return row.damage if row else WEAKEST_DAMAGE


def roll_damage(play: SuperPlay, dice: str) -> Rolled:
    return roll(play.dice, dice, explode=True, floor=0)
