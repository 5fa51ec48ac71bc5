"""What a fighter can attack with."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.heroes import ammunition, powers
from rules.games.superdead.model.fight import Fighter, KilledBy
from rules.games.superdead.model.items import FISTS, Band, Harm, Item
from rules.games.superdead.model.ranges import LIMITS
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.model.state import Hero, SuperPlay

BURST = 10  # rounds for suppressive fire, or for fire into a horde
SUPPRESSIVE = {"assault rifle": 2, "machine gun": 4}


@dataclass(frozen=True)
class Arm:
    """A power or a weapon."""

    power: Power | None = None
    item: Item | None = None
    stunt: str | None = None

    @property
    def name(self) -> str:
        return (self.power or self.item or FISTS).name

    @property
    def trait(self) -> str | None:
        return self.item.trait if self.item else None

    @property
    def reach(self) -> Band:
        if self.power:
            return "close" if self.stunt or self.power.attack.endswith("ranged") else "immediate"
        return self.item.range if self.item else "immediate"

    @property
    def ranged(self) -> bool:
        return self.reach != "immediate"

    @property
    def is_gun(self) -> bool:
        return self.item is not None and self.ranged

    @property
    def harm(self) -> Harm:
        return "powers" if self.power else "firearms" if self.is_gun else "melee"

    @property
    def area(self) -> bool:
        return self.trait in (*SUPPRESSIVE, "grenade")

    @property
    def noise(self) -> str | None:
        if self.trait == "chainsaw":
            return "motorcycle"
        return "gunfire" if self.item and self.item.calibre else None

    @property
    def harmless(self) -> bool:
        return bool(self.power and self.power.is_harmless and not self.stunt)

    @property
    def quiet(self) -> bool:
        return not (self.is_gun or self.noise or self.harmless or self.trait == "net")

    def reaches(self, feet: int) -> bool:
        return feet <= LIMITS[self.reach]

    def kills_by(self, aim: Literal["head", "body"] | None) -> KilledBy:
        """How it would harm a zombie. What can only kill by the head goes for it unless told."""
        body: KilledBy = "none"
        if self.power and not self.power.attack.startswith("precise"):
            return "blunt" if self.power.attack.startswith("blunt") else "elemental"
        if self.item:
            body = "blunt" if self.item.blunt else "elemental" if self.trait == "chainsaw" else body
        return body if aim == "body" else "head"


def arms(play: SuperPlay, hero: Hero) -> list[Arm]:
    """All that could be used now: weapons as carried, then powers by rank, then fists."""
    weapons: dict[str, Item] = {}
    for item in hero.sheet.gear:
        if item.name in weapons or not item.is_weapon:
            continue
        if item.rounds or ammunition.rounds_at_hand(play, hero, item):
            weapons[item.name] = item
    found = [*(Arm(item=item) for item in weapons.values()), *map(Arm, powers.usable(play, hero))]
    return [*found, Arm(item=FISTS)]


def usable(play: SuperPlay, fighter: Fighter, *, melee: bool) -> list[Arm]:
    """The best suited first. A super NPC leads with a power, and others with a weapon."""
    if positions.sheet_of(play, fighter) is None:
        return []
    held = [arm for arm in arms(play, positions.body(play, fighter)) if melee or arm.ranged]
    if positions.is_screened(play, fighter):
        held = [arm for arm in held if arm.power or fighter.camp != "zombies"]
        return sorted(held, key=lambda arm: (arm.harmless, arm.power is None))
    return sorted(
        held,
        key=lambda arm: (
            arm.harmless,
            arm.item is FISTS,
            arm.trait in ("net", "grenade"),
            melee and arm.ranged,
        ),
    )


def chosen(play: SuperPlay, fighter: Fighter, *, melee: bool) -> Arm | None:
    """What their orders name, or else what suits best. That is never a harmless power."""
    order, held = fighter.order, usable(play, fighter, melee=melee)
    wanted = order.melee_with if melee else order.ranged_with
    if order.stunt and positions.sheet_of(play, fighter):
        able = powers.usable(play, positions.body(play, fighter))
        if power := next((each for each in able if each.name == wanted), next(iter(able), None)):
            return Arm(power=power, stunt=order.stunt)
    return named(held, wanted) or next((arm for arm in held if not arm.harmless), None)


def named(held: Iterable[Arm], name: str | None) -> Arm | None:
    return next((arm for arm in held if arm.name == name), None)


def suppressor(play: SuperPlay, fighter: Fighter) -> Arm | None:
    """An assault rifle or a machine gun with a burst left in it."""
    guns = (arm for arm in usable(play, fighter, melee=False) if arm.trait in SUPPRESSIVE)
    return next((arm for arm in guns if has_burst(play, fighter, arm)), None)


def has_burst(play: SuperPlay, fighter: Fighter, arm: Arm) -> bool:
    if not (arm.area and arm.item):
        return False
    return ammunition.rounds_at_hand(play, positions.body(play, fighter), arm.item) >= BURST
