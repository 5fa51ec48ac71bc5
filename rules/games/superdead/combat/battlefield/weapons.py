"""What a fighter can attack with, and at whom."""

from dataclasses import dataclass
from typing import Literal

from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.heroes import ammunition
from rules.games.superdead.model.fight import FULL_COVER, Fight, Fighter, Foe, KilledBy
from rules.games.superdead.model.items import FISTS, Band, Harm, Item
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.model.state import Hero, SuperPlay

BURST = 10  # rounds for suppressive fire, or for fire into a horde
SUPPRESSIVE = {"assault rifle": 2, "machine gun": 4}


@dataclass(frozen=True)
class Arm:
    """A power or a weapon."""

    power: Power | None = None
    item: Item | None = None

    @property
    def name(self) -> str:
        return (self.power or self.item or FISTS).name

    @property
    def trait(self) -> str | None:
        return self.item.trait if self.item else None

    @property
    def reach(self) -> Band:
        if self.power:
            return "close" if self.power.attack.endswith("ranged") else "immediate"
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

    def kills_by(self, aim: Literal["head", "body"] | None) -> KilledBy:
        """How it would harm a zombie. What can only kill by the head goes for it unless told."""
        body: KilledBy = "none"
        if self.power and not self.power.attack.startswith("precise"):
            body = "blunt" if self.power.attack.startswith("blunt") else "elemental"
            return "head" if aim == "head" else body
        if self.item:
            body = "blunt" if self.item.blunt else "elemental" if self.trait == "chainsaw" else body
        return body if aim == "body" else "head"


def arms(play: SuperPlay, hero: Hero) -> list[Arm]:
    """All that could be used now: weapons as carried, then powers by rank, then fists."""
    weapons: dict[str, Item] = {}
    for item in hero.sheet.gear:
        # A foe's ammunition is not counted.
        if item.is_weapon and (is_npc(play, hero) or ammunition.rounds_at_hand(play, hero, item)):
            weapons.setdefault(item.name, item)
    powers = sorted((p for p in hero.sheet.powers if not p.soaked_dry), key=lambda p: -p.rank)
    found = [*(Arm(item=item) for item in weapons.values()), *(Arm(power=p) for p in powers)]
    return [*found, Arm(item=FISTS)]


def is_npc(play: SuperPlay, hero: Hero) -> bool:
    return hero.id not in play.campaign.characters


def usable(play: SuperPlay, fighter: Fighter, *, melee: bool) -> list[Arm]:
    """The best suited first. A super foe leads with a power, and others with a weapon."""
    if positions.sheet_of(play, fighter) is None:
        return []
    held = [arm for arm in arms(play, positions.body(play, fighter)) if melee or arm.ranged]
    if not isinstance(fighter, Foe):
        return sorted(
            held,
            key=lambda arm: (
                arm.item is FISTS,
                arm.trait in ("net", "grenade"),
                melee and arm.ranged,
            ),
        )
    if fighter.kind or not any(arm.item is not FISTS for arm in held):
        return [arm for arm in held if arm.power]
    return sorted(held, key=lambda arm: arm.power is None)


def chosen(play: SuperPlay, fighter: Fighter, *, melee: bool) -> Arm | None:
    held = usable(play, fighter, melee=melee)
    wanted = fighter.order.melee_with if melee else fighter.order.ranged_with
    return next((arm for arm in held if arm.name == wanted), held[0] if held else None)


def suppressor(play: SuperPlay, fighter: Fighter) -> Arm | None:
    """An assault rifle or a machine gun with a burst left in it."""
    guns = (arm for arm in usable(play, fighter, melee=False) if arm.trait in SUPPRESSIVE)
    return next((arm for arm in guns if _has_burst(play, fighter, arm)), None)


def in_reach(
    play: SuperPlay, fight: Fight, fighter: Fighter, arm: Arm, *, melee: bool
) -> list[Fighter]:
    if melee:
        return positions.engaged(play, fight, fighter)
    thins_hordes = arm.area and _has_burst(play, fighter, arm)
    return [
        each
        for each in positions.enemies(play, fight, fighter)
        if each.cover != FULL_COVER
        and (thins_hordes or not (isinstance(each, Foe) and each.is_horde))
    ]


def targets(
    play: SuperPlay, fight: Fight, fighter: Fighter, arm: Arm, *, melee: bool
) -> list[Fighter]:
    """Those ordered, or else the nearest. Foes with no orders share the heroes out among them."""
    reachable = in_reach(play, fight, fighter, arm, melee=melee)
    ordered = [each for each in reachable if each.id in fighter.order.targets]
    if ordered or not reachable:
        return ordered if arm.power else ordered[:1]
    band = positions.distance(fighter, reachable[0])
    nearest = [each for each in reachable if positions.distance(fighter, each) == band]
    place = list(fight.foes).index(fighter.id) if fighter.id in fight.foes else 0
    return [nearest[place % len(nearest)]]


def can_shoot(play: SuperPlay, fight: Fight, fighter: Fighter) -> bool:
    if (
        fighter.fought
        or fighter.suppressing
        or fighter.netted
        or positions.engaged(play, fight, fighter)
    ):
        return False
    held = usable(play, fighter, melee=False)
    return any(in_reach(play, fight, fighter, arm, melee=False) for arm in held)


def _has_burst(play: SuperPlay, fighter: Fighter, arm: Arm) -> bool:
    if isinstance(fighter, Foe) or arm.item is None:
        return True
    return ammunition.rounds_at_hand(play, positions.body(play, fighter), arm.item) >= BURST
