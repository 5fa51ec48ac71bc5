"""A hero's real question: roll plainly, or surge?"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.dice.chances import Chances
from rules.dice.odds import solve
from rules.dice.reading import read
from rules.games.superdead.heroes import drawbacks
from rules.games.superdead.heroes.powers import POOL, SURGE_STRESS, TARGET, meant
from rules.games.superdead.heroes.stress import saves_owed
from rules.games.superdead.model.book import Attribute
from rules.games.superdead.model.house_rules import HouseRules
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls import conditions
from rules.games.superdead.rolls.difficulty import Difficulty, Source, weigh
from rules.games.superdead.rolls.rollers import roller
from rules.games.superdead.rolls.saves import passes

_FACES = range(1, 11)
_EXPLOSIONS_COUNTED = 5


@dataclass(frozen=True)
class Standing:
    """All that a power roll depends on. A bare rank has no name and no courage."""

    rank: int
    difficulty: Difficulty
    house_rules: HouseRules
    name: str | None = None
    power: str | None = None
    courage: int | None = None
    stress: int = 0
    cracked: bool = False


@dataclass(frozen=True)
class Prospect:
    surge_dice: int
    stress: int
    totals: Chances  # losing control fails the action, so it counts as 0
    lands: Fraction
    loses_control: Fraction
    cracks: Fraction | None  # None without a sheet, or when already cracked


def standing(
    play: SuperPlay,
    character: str | None = None,
    power: str | None = None,
    rank: int | None = None,
    difficulty: str | None = None,
) -> Standing:
    hero, house_rules = roller(play, character, rank, "rank", None), play.state.house_rules
    if hero is None:
        return Standing(rank or 0, weigh(play, [], difficulty), house_rules, power=power)
    sheet, used = hero.sheet, meant(play, hero, power)
    return Standing(
        rank=used.rank + drawbacks.build_up(play, hero, used) if rank is None else rank,
        difficulty=weigh(play, conditions.on_a_power(play, hero), difficulty),
        house_rules=house_rules,
        name=hero.name,
        power=used.name,
        courage=sheet.scores["courage"],
        stress=sheet.stress,
        cracked=sheet.cracked,
    )


def prospects(hero: Standing) -> list[Prospect]:
    """The plain roll, then each surge."""
    margins = solve([read(_notation(hero, surge_dice))[0] for surge_dice in SURGE_STRESS])
    return [
        Prospect(
            surge_dice=surge_dice,
            stress=stress,
            totals=_totals(margin, hero.rank),
            lands=margin.at_least(1),
            loses_control=1 - margin.at_least(0),
            cracks=_cracks(hero, stress),
        )
        for (surge_dice, stress), margin in zip(SURGE_STRESS.items(), margins, strict=True)
    ]


def chance_to_pass(
    play: SuperPlay,
    hero: Hero,
    attribute: Attribute,
    skill: str | None = None,
    sources: Sequence[Source] = (),
) -> float:
    sources = [*sources, *conditions.on_a_save(play, hero, attribute, skill)]
    modifier = weigh(play, sources, None).modifier
    score, house_rules = hero.sheet.scores[attribute], play.state.house_rules
    return sum(passes(die + modifier, score, house_rules) for die in _FACES) / len(_FACES)


def chance_to_land(
    play: SuperPlay, hero: Hero, surge_dice: int, hits: int = 1, sources: Sequence[Source] = ()
) -> float:
    """As `prospects` has it, to a fraction of a point, without waiting for the solver's thread."""
    target = TARGET + weigh(play, [*sources, *conditions.on_a_power(play, hero)], None).modifier
    return _lands(surge_dice, target, hero.sheet.stress if hero.sheet.cracked else 0, hits)


@cache
def _lands(surge_dice: int, target: int, low_under: int, hits: int) -> float:
    @cache
    def ahead(dice: int, margin: int, explosions: int) -> float:
        if not dice:
            return margin >= hits
        chances = []
        for face in _FACES:
            more = face == _FACES[-1] and explosions > 0
            gain = (face >= target) - (face < low_under)
            chances.append(ahead(dice - 1 + more, margin + gain, explosions - more))
        return sum(chances) / len(_FACES)

    return ahead(POOL + surge_dice, 0, _EXPLOSIONS_COUNTED if surge_dice else 0)


def _notation(hero: Standing, surge_dice: int) -> str:
    """Hits, less the dice under a cracked hero's stress."""
    low = f"f{min(hero.stress - 1, _FACES[-1])}" if hero.cracked and hero.stress > 1 else ""
    explode = "!" if surge_dice else ""
    return f"{POOL + surge_dice}d10{explode}t{TARGET + hero.difficulty.modifier}{low}"


def _totals(margins: Chances, rank: int) -> Chances:
    weights: dict[int, int] = {}
    for margin, weight in margins.weights.items():
        total = max(0, margin + rank) if margin >= 0 else 0
        weights[total] = weights.get(total, 0) + weight
    return Chances(weights, margins.explodes)


def _cracks(hero: Standing, stress: int) -> Fraction | None:
    if hero.courage is None or hero.cracked:
        return None
    holds = Fraction(
        sum(passes(die, hero.courage, hero.house_rules) for die in _FACES), len(_FACES)
    )
    return 1 - holds ** (saves_owed(stress, hero.house_rules) if stress else 0)
