"""Power rolls, surges, and what happens when a cracked hero loses control."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Dice
from rules.events import Event
from rules.model import Model
from rules.refusal import Refusal
from rules.superdead.book import BOOK, ScaleRow
from rules.superdead.difficulty import Difficulty, from_wounds, weigh
from rules.superdead.rollers import roller
from rules.superdead.sheet import Power
from rules.superdead.state import Hero, SuperPlay
from rules.superdead.stress import take_stress
from rules.typed import choose, read_name

POOL = 3
TARGET = 6
SURGE_STRESS = {0: 0, 1: 1, 2: 3}
# A mishap die that makes the power fire by itself: its pool, and the stress that it adds.
_WILD_SURGES = {7: (4, 1), 8: (4, 1), 9: (5, 2), 10: (5, 0)}

Mishap = Literal["all drained", "drained", "weakened", "wild surge"]


class PowerRoll(Model):
    pool: list[int]
    explosions: list[int]
    target: int
    rank: int
    low_under: int  # the hero's stress while cracked, otherwise 0

    @property
    def hits(self) -> int:
        return sum(face >= self.target for face in self.pool + self.explosions)

    @property
    def low(self) -> int:
        return sum(face < self.low_under for face in self.pool + self.explosions)

    @property
    def total(self) -> int:
        return max(0, self.hits - self.low + self.rank)

    @property
    def lands(self) -> bool:
        """Whether it would hit, were it an attack."""
        return self.hits > self.low

    @property
    def out_of_control(self) -> bool:
        return self.low > self.hits


class PowerUsed(Event):
    name: str | None
    power: str | None
    surge_dice: int
    roll: PowerRoll
    difficulty: Difficulty
    burdened: bool


class ControlLost(Event):
    die: int
    mishap: Mishap
    power: str
    rank: int
    wild_roll: PowerRoll | None = None
    stress: int = 0


@dataclass(frozen=True)
class Effort:
    power: str | None = None
    surge_dice: int = 0
    difficulty: str | None = None
    rank: int | None = None


def scale_row(total: int) -> ScaleRow | None:
    return next((row for row in reversed(BOOK.scale) if row.total <= total), None)


def roll_power(dice: Dice, count: int, target: int, rank: int, low_under: int) -> PowerRoll:
    """Any pool above the usual three is a surge, and only a surge's tens explode."""
    pool = dice.pool(count, 10)
    explosions = dice.explosions(pool, 10) if count > POOL else []
    return PowerRoll(
        pool=pool, explosions=explosions, target=target, rank=rank, low_under=low_under
    )


def find_power(hero: Hero, name: str | None) -> Power:
    """The power named, or else the strongest on the sheet."""
    if not hero.sheet.powers:
        raise Refusal(f"{hero.name} has no powers. Add them with /character set name:powers.")
    if name is None:
        return max(hero.sheet.powers, key=lambda power: power.base_rank)
    return choose(name, hero.sheet.powers, f"power of {hero.name}'s", lambda power: power.name)


def use_power(play: SuperPlay, effort: Effort, character: str | None = None) -> list[Event]:
    """Roll with the stress held beforehand, then pay for it, hit or miss."""
    hero = roller(play, character, effort.rank, "rank")
    if hero:
        power = find_power(hero, effort.power)
    else:
        name = read_name(effort.power, "power's name") if effort.power else ""
        power = Power(name=name, base_rank=0)
    difficulty = weigh(play, from_wounds(hero.sheet) if hero else [], effort.difficulty)
    roll = roll_power(
        play.dice,
        count=POOL + effort.surge_dice,
        target=TARGET + difficulty.modifier,
        rank=power.rank if effort.rank is None else effort.rank,
        low_under=hero.sheet.stress if hero and hero.sheet.cracked else 0,
    )
    events: list[Event] = [
        PowerUsed(
            name=hero.name if hero else None,
            power=power.name or None,
            surge_dice=effort.surge_dice,
            roll=roll,
            difficulty=difficulty,
            burdened=bool(hero and hero.sheet.burdened and not hero.sheet.cracked),
        )
    ]
    cost = SURGE_STRESS[effort.surge_dice]
    if hero and roll.out_of_control:
        lost = lose_control(play.dice, hero, power, roll)
        events.append(lost)
        cost += lost.stress
    if cost:
        events.append(take_stress(play, hero, cost))
    return events


def lose_control(dice: Dice, hero: Hero, power: Power, failed: PowerRoll) -> ControlLost:
    die = dice.roll(10)
    mishap: Mishap
    wild_roll, stress = None, 0
    if die == 1:
        mishap = "all drained"
        for each in hero.sheet.powers:
            each.drained = True
    elif die <= 3:
        mishap = "drained"
        power.drained = True
    elif die <= 6:
        mishap = "weakened"
        power.weakened += 1
    else:
        mishap = "wild surge"
        count, stress = _WILD_SURGES[die]
        wild_roll = roll_power(dice, count, failed.target, failed.rank, failed.low_under)
    return ControlLost(
        die=die,
        mishap=mishap,
        power=power.name,
        rank=power.rank,
        wild_roll=wild_roll,
        stress=stress,
    )
