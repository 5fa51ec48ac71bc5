"""What the table sees of a fight, and what the GMs see."""

from pydantic import Field, SerializeAsAny

from rules.core.events import Event, SecretReply, TakenBack
from rules.core.model import Model
from rules.games.superdead.combat.battlefield import positions, report, weapons
from rules.games.superdead.combat.battlefield.waiting import (
    awaited,
    called_on,
    deciding,
    players_of,
)
from rules.games.superdead.harm import wounds
from rules.games.superdead.model.fight import FULL_COVER, HORDE, Fight, Fighter, Foe, Phase
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.model.state import SuperPlay


class HeroLine(Model):
    name: str
    marks: list[str]
    called_on: bool
    declared: bool
    plan: str


class FoeLine(Model):
    """A foe on the board, with only what anyone can see."""

    name: str
    count: int | None  # of zombies, and None for a horde or a person
    marks: list[str]
    ranges: dict[Band, list[str]]  # heroes' names; empty when it is the same for all


class Turn(Model):
    name: str | None  # whose it is
    picker: str | None
    powers: list[Power]  # a hero's own
    candidates: dict[str, str]  # names by id
    stakes: int


class Board(Event, kind="superdead.Board", record="none"):
    pinned: bool = True
    fight_id: str
    serial: int
    tick: int
    title: str
    phase: Phase
    exchange: int
    resolving: bool
    by_post: bool
    heroes: list[HeroLine]
    foes: list[FoeLine]
    waiting_for: list[str]
    pings: list[int]
    horde: bool
    free_shots: bool
    super_phase: bool
    turn: Turn | None


class Report(Event, kind="superdead.Report"):
    quiet: bool = True
    pinned: bool = True
    fight_id: str
    mark: str
    title: str
    happenings: list[SerializeAsAny[Event]]
    hits: list[wounds.Struck]
    lunges: dict[str, int]  # by name
    wild_surge: tuple[str, str] | None  # the power, and whom it would strike
    duel_losses: dict[str, tuple[str, list[Power]]]  # by hero: their name and powers
    engulfed: list[str]
    unnamed_injuries: dict[str, str]  # names by hero
    pings: list[int]
    foes_left: str


class Screened(SecretReply, kind="superdead.Screened", record="none"):
    """The GM's view."""

    fight: Fight = Field(exclude=True)  # the journal keeps only what changed
    title: str
    heroes: dict[str, str]
    plans: dict[str, str]  # by foe
    happenings: list[SerializeAsAny[Event]]
    could_merge: bool


def views(play: SuperPlay, fight: Fight, *, repost: bool = False) -> list[Event]:
    """The result card, if the phase has one yet, then the board."""
    results = [_report(play, fight)] if fight.report else []
    return [*results, _board(play, fight, repost=repost)]


def status(play: SuperPlay, channel_id: str) -> list[Event]:
    fight = play.state.fights.get(int(channel_id))
    return views(play, fight) if fight else [TakenBack(subject=f"state/fights/{channel_id}")]


def status_around(play: SuperPlay, hero_id: str) -> list[Event]:
    fight = play.state.fight_with(hero_id)
    return views(play, fight) if fight else []


def every_status(play: SuperPlay, _changed: str) -> list[Event]:
    return [event for fight in play.state.fights.values() for event in views(play, fight)]


def screened(play: SuperPlay, fight: Fight) -> Screened:
    groups = [foe for foe in positions.standing(fight) if foe.kind and not foe.npc]
    return Screened(
        fight=fight,
        title=report.title(fight),
        heroes={key: positions.name_of(play, hero) for key, hero in fight.heroes.items()},
        plans={foe.id: _plan(play, fight, foe) for foe in positions.standing(fight)},
        happenings=report.read(fight.gm_report),
        could_merge=len(groups) > 1 and sum(group.count for group in groups) >= HORDE,
    )


def _board(play: SuperPlay, fight: Fight, *, repost: bool) -> Board:
    waiting, by_post = awaited(play, fight), play.campaign.settings.by_post
    return Board(
        subject=f"state/fights/{fight.channel_id}",
        channel_id=fight.channel_id,
        quiet=not repost,
        fight_id=fight.id,
        serial=fight.serial,
        tick=fight.tick,
        title=report.title(fight),
        phase=fight.phase,
        exchange=fight.exchange,
        resolving=fight.resolving,
        by_post=by_post,
        heroes=[_hero_line(play, fight, hero) for hero in fight.heroes.values()],
        foes=[_foe_line(play, fight, foe) for foe in fight.foes.values()],
        waiting_for=[positions.name_of(play, hero) for hero in waiting],
        pings=players_of(play, waiting) if by_post or fight.showdown else [],
        horde=bool(positions.hordes(fight)),
        free_shots=any(foe.exposed for foe in positions.standing(fight)),
        super_phase=fight.super_phase,
        turn=_turn(play, fight),
    )


def _report(play: SuperPlay, fight: Fight) -> Report:
    hits = [hit for hit in play.state.hits.values() if hit.in_fight and hit.hero_id in fight.heroes]
    heroes = {key: positions.body(play, hero) for key, hero in fight.heroes.items()}
    surge = next(iter(fight.wild_surges), None)
    victim = fight.fighter(surge.target_id) if surge else None
    standing, happenings = positions.standing(fight), report.read(fight.report)
    wounded = {e.hero_id for e in happenings if isinstance(e, wounds.Wounded) and e.met.wounds}
    return Report(
        subject=f"state/fights/{fight.id}.{fight.report_serial}",
        channel_id=fight.channel_id,
        fight_id=fight.id,
        mark=fight.mark,
        title=fight.report_title,
        happenings=happenings,
        hits=[wounds.struck(play, hit) for hit in hits],
        lunges={heroes[key].name: len(lunges) for key, lunges in fight.lunges.items()},
        wild_surge=(surge.power, positions.name_of(play, victim)) if surge and victim else None,
        duel_losses={
            key: (heroes[key].name, heroes[key].sheet.powers) for key in fight.duel_losses
        },
        engulfed=[heroes[key].name for key in fight.engulfed],
        unnamed_injuries={
            key: hero.name
            for key, hero in heroes.items()
            if key in wounded and wounds.has_unnamed_injury(hero.sheet)
        },
        pings=players_of(play, deciding(play, fight)),
        foes_left="a horde" if positions.hordes(fight) else str(sum(foe.count for foe in standing)),
    )


def _hero_line(play: SuperPlay, fight: Fight, fighter: Fighter) -> HeroLine:
    hero = positions.body(play, fighter)
    marks = {
        hero.sheet.health: hero.sheet.health != "healthy",
        "cracked": hero.sheet.cracked,
        "incapacitated": hero.sheet.incapacitated,
        "away": hero.away,
    }
    called = fighter in called_on(play, fight)
    return HeroLine(
        name=hero.name,
        marks=[*(mark for mark, applies in marks.items() if applies), *_marks(fighter)],
        called_on=called,
        declared=fighter.order.declared,
        plan=_plan(play, fight, fighter) if called else "",
    )


def _foe_line(play: SuperPlay, fight: Fight, foe: Foe) -> FoeLine:
    heroes = positions.present(play, fight) if foe.standing and not fight.showdown else []
    ranges: dict[Band, list[str]] = {}
    for hero in heroes:
        ranges.setdefault(foe.range_to(hero.id), []).append(positions.name_of(play, hero))
    marks = {
        positions.condition(foe): True,
        "super": foe.is_super and foe.standing,
        "held back": foe.held and foe.standing,
        "behind an obstacle": foe.obstacle and foe.standing,
    }
    return FoeLine(
        name=positions.name_of(play, foe),
        count=foe.count if foe.kind and foe.standing and not (foe.is_horde or foe.npc) else None,
        marks=[
            *(m for m, true in marks.items() if m and true),
            *(_marks(foe) if foe.standing else []),
        ],
        ranges={band: names if len(ranges) > 1 else [] for band, names in ranges.items()},
    )


def _marks(fighter: Fighter) -> list[str]:
    cover = "out of sight" if fighter.cover == FULL_COVER else f"cover +{fighter.cover}"
    marks = {
        cover: fighter.cover,
        "pinned": fighter.pinned_by,
        "netted": fighter.netted,
        "reckless": fighter.reckless,
        "under fire": fighter.under_fire,
        "exposed": fighter.exposed,
    }
    return [mark for mark, applies in marks.items() if applies]


def _plan(play: SuperPlay, fight: Fight, fighter: Fighter) -> str:
    """What they will do if nothing is changed."""
    order, moving = fighter.order, fight.phase == "movement"
    parts: list[str] = [order.move] if moving and order.move else []
    if order.passes:
        parts.append("no attack")
    elif fight.phase in ("melee", "shooting") or (moving and play.campaign.settings.by_post):
        melee = bool(positions.engaged(play, fight, fighter))
        if arm := weapons.chosen(play, fighter, melee=melee):
            targets = [
                positions.name_of(play, t)
                for t in weapons.targets(play, fight, fighter, arm, melee=melee)
            ]
            parts.append(f"{arm.name} at {' and '.join(targets[:2])}" if targets else arm.name)
    parts += [f"surge +{order.surge}"] if order.surge else []
    parts += ["one exchange at a time"] if order.stepwise else []
    return ", ".join(parts)


def _turn(play: SuperPlay, fight: Fight) -> Turn | None:
    showdown = fight.showdown
    if showdown is None:
        return None
    everyone = {f.id: f for f in [*positions.active(play, fight), *positions.standing(fight)]}
    actor, picker = everyone.get(showdown.turn or ""), everyone.get(showdown.picker or "")
    candidates = [key for key in showdown.named if key in everyone] or [*everyone]
    powers = (
        positions.body(play, actor).sheet.powers if actor and not isinstance(actor, Foe) else []
    )
    return Turn(
        name=positions.name_of(play, actor) if actor else None,
        picker=positions.name_of(play, picker) if picker else None,
        powers=[power for power in powers if not power.soaked_dry],
        candidates={
            key: positions.name_of(play, everyone[key])
            for key in candidates
            if everyone[key] is not picker
        },
        stakes=showdown.stakes,
    )
