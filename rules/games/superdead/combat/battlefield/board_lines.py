"""One fighter's line on the board: how they stand, and what they mean to do."""

from collections.abc import Iterable
from math import inf

from rules.core.model import Model
from rules.games.superdead.combat.battlefield import positions, tactics
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.battlefield.tactics import Intent
from rules.games.superdead.model.fight import FULL_COVER, Extra, Fighter


class HeroLine(Model):
    """A hero, or an ally whom a player has been handed."""

    name: str
    marks: list[str]
    called_on: bool
    declared: bool
    plan: str
    offer: str = ""  # what Attack would do, where doing nothing would not
    at: int = 0


class ExtraLine(Model):
    """An NPC or a group of zombies, with only what anyone can see."""

    name: str
    count: int | None  # of zombies, and None for a horde or a person
    marks: list[str]
    # Feet from the players' fighters, with their names unless it is the same for all.
    gaps: dict[int, list[str]]
    horde: bool = False
    at: int = 0


def hero_line(ground: Ground, fighter: Fighter, *, called: bool) -> HeroLine:
    hero, fight = positions.body(ground.play, fighter), ground.fight
    health = positions.condition(fighter) if isinstance(fighter, Extra) else hero.sheet.health
    marks = {
        health: health != "healthy",
        "cracked": hero.sheet.cracked,
        "incapacitated": hero.sheet.incapacitated,
        "away": hero.away,
        **dict.fromkeys({"burdened", "overloaded"}.intersection(hero.sheet.reminders), True),
        "has acted": fight.phase in fighter.acted_in,
        "with the foes": fighter.turncoat,
    }
    for rival in [each for each in ground.enemies(fighter) if each.camp == "party"][:1]:
        gap = positions.feet(fighter, rival)
        marks[f"{gap:,} ft from {positions.name_of(ground.play, rival)}"] = True
    melee = _attacks_in(ground, fighter)
    idle = called and melee is not None and not (fighter.order.attacks or fighter.order.passes)
    offer = _spell(ground, tactics.if_ordered(ground, fighter, melee=bool(melee))) if idle else ""
    plan = plan_of(ground, fighter) if called else ""
    return HeroLine(
        name=hero.name,
        marks=[*sorted(mark for mark, applies in marks.items() if applies), *_marks(fighter)],
        called_on=called,
        declared=fighter.order.declared,
        plan=plan,
        offer="" if offer in plan else offer,
        at=fighter.at,
    )


def extra_lines(ground: Ground, extras: Iterable[Extra]) -> list[ExtraLine]:
    play = ground.play
    spots: dict[int, list[str]] = {}
    for each in ground.played:
        spots.setdefault(each.at, []).append(positions.name_of(play, each))

    flanked = any(each.at > max(spots, default=0) for each in ground.extras if each.side == "foe")
    rear = min(spots) if spots and flanked else -inf

    def line(extra: Extra) -> ExtraLine:
        gaps: dict[int, list[str]] = {}
        if extra.ranges:
            for each in ground.played:
                gaps.setdefault(positions.feet(extra, each), []).append(
                    positions.name_of(play, each)
                )
        for at, names in {} if extra.ranges else spots.items():
            gaps.setdefault(abs(extra.at - at), []).extend(names)
        marks = {
            "bystander": extra.side == "bystander",
            "at their backs": extra.side == "foe" and not extra.ranges and extra.at < rear,
            "surrendered": extra.surrendered,
            "super": extra.is_super,
            "bitten": extra.bitten,
            "held back": extra.held,
            "behind an obstacle": extra.obstacle,
        }
        more = [*(mark for mark, applies in marks.items() if applies), *_marks(extra)]
        placed = extra.standing and not ground.fight.showdown
        return ExtraLine(
            name=positions.name_of(play, extra),
            count=extra.count if extra.standing and not (extra.is_horde or extra.npc) else None,
            marks=[*filter(None, [positions.condition(extra)]), *(more if extra.standing else [])],
            gaps={gap: gaps[gap] if len(gaps) > 1 else [] for gap in sorted(gaps) if placed},
            horde=extra.is_horde,
            at=extra.at,
        )

    return [line(each) for each in extras if positions.is_screened(play, each)]


def _marks(fighter: Fighter) -> list[str]:
    cover = "out of sight" if fighter.cover == FULL_COVER else f"cover +{fighter.cover}"
    marks = {
        cover: fighter.cover,
        "pinned": fighter.pinned_by,
        "driven back": fighter.retreated,
        "netted": fighter.netted,
        "treatment": fighter.treating,
        "reckless": fighter.reckless,
        "under fire": fighter.under_fire,
        "exposed": fighter.exposed,
    }
    return [mark for mark, applies in marks.items() if applies]


def _attacks_in(ground: Ground, fighter: Fighter) -> bool | None:
    """Whether the attack that is being declared is hand to hand. None if none is."""
    phase = ground.fight.phase
    if phase == "movement" and ground.play.campaign.settings.by_post:
        return bool(ground.engaged(fighter))
    return phase == "melee" if phase in ("melee", "shooting") else None


def plan_of(ground: Ground, fighter: Fighter) -> str:
    """What they will do if nothing is changed."""
    order, parts = fighter.order, []
    if ground.fight.phase == "movement" and fighter.camp != "zombies":
        move, toward = tactics.step(ground, fighter)
        if order.move or isinstance(fighter, Extra):
            parts.append(f"{move} on {positions.name_of(ground.play, toward)}" if toward else move)
        parts += ["a power against the horde"] if order.stands else []
    if (melee := _attacks_in(ground, fighter)) is not None and positions.sheet_of(
        ground.play, fighter
    ):
        # An NPC's attack after a move depends on where everyone ends up.
        if ground.fight.phase != "movement" or not positions.is_screened(ground.play, fighter):
            parts.append(
                _spell(ground, tactics.intent(ground, fighter, melee=melee)) or "no attack"
            )
    elif order.passes:
        parts.append("no attack")
    parts += [f"surge +{order.surge}"] if order.surge else []
    parts += ["one exchange at a time"] if order.stepwise else []
    return ", ".join(parts)


def _spell(ground: Ground, intent: Intent | None) -> str:
    if intent is None:
        return ""
    names = [positions.name_of(ground.play, each) for each in intent.targets[:2]]
    stunt = f" ({intent.arm.stunt})" if intent.arm.stunt else ""
    return f"{intent.arm.name}{stunt} at {' and '.join(names)}"
