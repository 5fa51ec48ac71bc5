"""Power rolls, surges, and what happens when a cracked hero loses control."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.model import Model
from rules.core.parsing import choose, read_name
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import drawbacks
from rules.games.superdead.heroes.stress import take_stress
from rules.games.superdead.model import people
from rules.games.superdead.model.book import BOOK, ScaleRow
from rules.games.superdead.model.sheet import MAX_LISTED, MAX_RANK, Power
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls import conditions
from rules.games.superdead.rolls.difficulty import Difficulty, Source, stack, weigh

POOL = 3
TARGET = 6
SURGE_STRESS = {0: 0, 1: 1, 2: 3}
REPEATED_STUNT = -2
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


class PowerUsed(Event, kind="superdead.PowerUsed"):
    name: str | None
    power: str | None
    surge_dice: int
    roll: PowerRoll
    difficulty: Difficulty
    reminders: list[str]
    drawback: str | None = None
    build_up: int | None = None  # its offset, already in the roll's rank
    stunt: str | None = None
    stunt_learned: bool = False
    scale: list[str] | None = None  # the columns that suit it. None is all
    # Those that would change the total, which a GM can count with one press.
    optional: list[Source] = Field(default_factory=list)
    hero_id: str | None = None
    recounted: str | None = None


class ControlLost(Event, kind="superdead.ControlLost"):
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
    stunt: str | None = None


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
    """The power named, or else the strongest as things stand."""
    if not hero.sheet.powers:
        raise Refusal(f"{hero.name} has no powers. Add them with /character set name:powers.")
    if name is None:
        return max(hero.sheet.powers, key=lambda power: (not power.soaked_dry, power.rank))
    return choose(name, hero.sheet.powers, f"power of {hero.name}'s", lambda power: power.name)


def usable(play: SuperPlay, hero: Hero) -> list[Power]:
    """The strongest first."""
    powers = (each for each in hero.sheet.powers if not drawbacks.obstacle(play, hero, each))
    return sorted(powers, key=lambda power: -power.rank)


def meant(play: SuperPlay, hero: Hero, name: str | None) -> Power:
    """The power named, or else the strongest that can be used."""
    return (
        find_power(hero, name)
        if name
        else next(iter(usable(play, hero)), None) or find_power(hero, None)
    )


def use(play: SuperPlay, hero: Hero, effort: Effort) -> list[Event]:
    """By itself, and not as an attack."""
    power = meant(play, hero, effort.power)
    if drawbacks.needs_readying(play, hero, power) and not drawbacks.obstacle(play, hero, power):
        return [drawbacks.ready(hero, power)]
    used, events = exert(play, hero, effort)
    # With a cracked hero's dice, another target number could mean another mishap.
    if not (used.difficulty.named_by_gm or used.roll.low_under or people.is_screened(play, hero)):
        used.hero_id = hero.id
        used.optional = [
            each
            for each in conditions.optional(play, hero)
            if each.modifier > 0
            and _retargeted(play, used.roll, [*used.difficulty.sources, each]).hits
            != used.roll.hits
        ]
    return events


def recount(
    play: SuperPlay, hero: Hero, power: Power, roll: PowerRoll, sources: list[Source]
) -> list[Event]:
    """The same dice, with the last of these sources newly counted."""
    roll = _retargeted(play, roll, sources)
    return [
        PowerUsed(
            name=hero.name,
            power=power.name,
            surge_dice=0,
            roll=roll,
            difficulty=Difficulty(modifier=roll.target - TARGET),
            reminders=[],
            scale=power.scale,
            recounted=sources[-1].name,
        )
    ]


def _retargeted(play: SuperPlay, roll: PowerRoll, sources: Sequence[Source]) -> PowerRoll:
    return roll.model_copy(update={"target": TARGET + stack(sources, play.state.house_rules)})


def use_without_a_sheet(play: SuperPlay, effort: Effort) -> list[Event]:
    difficulty = weigh(play, [], effort.difficulty)
    count, target = POOL + effort.surge_dice, TARGET + difficulty.modifier
    used = PowerUsed(
        name=None,
        power=effort.power and read_name(effort.power, "power's name"),
        surge_dice=effort.surge_dice,
        roll=roll_power(play.dice, count, target, effort.rank or 0, low_under=0),
        difficulty=difficulty,
        reminders=[],
    )
    cost = SURGE_STRESS[effort.surge_dice]
    return [used, take_stress(play, None, cost)] if cost else [used]


def exert(
    play: SuperPlay, hero: Hero, effort: Effort, sources: Sequence[Source] = ()
) -> tuple[PowerUsed, list[Event]]:
    """Roll with the stress held beforehand, then pay for it, hit or miss."""
    play, sheet, power = people.roller(play, hero), hero.sheet, meant(play, hero, effort.power)
    if reason := drawbacks.obstacle(play, hero, power):
        play.bar(reason)
    difficulty = weigh(play, [*sources, *conditions.on_a_power(play, hero)], effort.difficulty)
    offset = drawbacks.build_up(play, hero, power)
    drawbacks.note_use(play, hero, power)
    roll = roll_power(
        play.dice,
        count=POOL + effort.surge_dice,
        target=TARGET + difficulty.modifier,
        rank=power.rank + offset if effort.rank is None else effort.rank,
        low_under=sheet.stress if sheet.cracked else 0,
    )
    stunt = effort.stunt and read_name(effort.stunt, "stunt")
    used = PowerUsed(
        name=hero.name,
        power=power.name,
        surge_dice=effort.surge_dice,
        roll=roll,
        difficulty=difficulty,
        reminders=conditions.reminders(play, hero),
        scale=power.scale,
        drawback=power.drawback.name if power.drawback else None,
        build_up=offset if power.builds_up and effort.rank is None else None,
        stunt=stunt,
        stunt_learned=fold(stunt or "") in map(fold, sheet.stunts),
    )
    events: list[Event] = [used]
    cost, last_save = SURGE_STRESS[effort.surge_dice], 0
    if stunt and not used.stunt_learned:
        cost += 1
        if fold(stunt) in map(fold, sheet.stunts_tried):
            last_save = REPEATED_STUNT
        else:
            sheet.stunts_tried = [*sheet.stunts_tried, stunt][-MAX_LISTED:]
    if roll.out_of_control:
        lost = lose_control(play.dice, hero, power, roll)
        events.append(lost)
        cost += lost.stress
    if cost:
        events.append(take_stress(play, hero, cost, last_save=last_save))
    return used, events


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
        power.weakened = min(power.weakened + 1, MAX_RANK)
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
