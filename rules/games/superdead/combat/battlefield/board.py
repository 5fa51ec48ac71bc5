"""What the table sees of a fight, and what the GMs see."""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field, SerializeAsAny

from rules.campaigns import characters
from rules.core.events import Event, Overview, TakenBack
from rules.core.model import Model
from rules.games.superdead.combat.battlefield import positions, report, waiting
from rules.games.superdead.combat.battlefield.board_lines import (
    ExtraLine,
    HeroLine,
    extra_lines,
    hero_line,
    plan_of,
)
from rules.games.superdead.combat.battlefield.events import Crushed, Deterred
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.battlefield.tokens import Token, tokens
from rules.games.superdead.harm import wounds
from rules.games.superdead.heroes import powers
from rules.games.superdead.heroes.powers import PowerUsed
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.clock import is_dark
from rules.games.superdead.model.fight import HORDE, Fight, Phase
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.model.state import SuperPlay


class Turn(Model):
    name: str | None  # whose it is
    picker: str | None
    powers: list[Power]  # a hero's own
    candidates: dict[str, str]  # names by id
    stakes: int


class Board(Event, kind="superdead.Board", record="none"):
    SHOWS_ALL: ClassVar[bool] = True

    pinned: bool = True
    fight_id: str
    serial: int
    tick: int
    title: str
    phase: Phase
    exchange: int
    resolving: bool
    can_go_on: bool
    by_post: bool
    heroes: list[HeroLine]
    allies: list[ExtraLine]
    foes: list[ExtraLine]
    waiting_for: list[str]
    pings: list[int]
    horde: bool
    free_shots: bool
    super_phase: bool
    turn: Turn | None
    no_gm: bool = False
    advice: list[str] = Field(default_factory=list)  # the odds and costs that a GM would tell
    # For the picture, which the journal does without.
    tokens: list[Token] = Field(default_factory=list, exclude=True)
    night: bool = Field(default=False, exclude=True)


class Feat(Model):
    """A power turned on a horde, which waits for the GM's word."""

    crushes_with: str | None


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
    feat: Feat | None = None
    played: list[str] = Field(default_factory=list)  # the players' fighters, by name


class Screened(Overview, kind="superdead.Screened", record="none"):
    """The GM's view."""

    fight: Fight = Field(exclude=True)  # the journal keeps only what changed
    title: str
    heroes: dict[str, str]
    plans: dict[str, str]  # by foe
    happenings: list[SerializeAsAny[Event]]
    could_merge: bool
    gaps: dict[str, int]  # each NPC's and group's feet from their nearest enemy
    absent: dict[str, str]  # the heroes who could be brought in


def views(play: SuperPlay, fight: Fight, *, repost: bool = False) -> list[Event]:
    """The result card, if the phase has one yet, then the board."""
    ground = Ground(play.at(fight.channel_id), fight)
    return [*([_report(ground)] if fight.report else []), _board(ground, repost=repost)]


def status(play: SuperPlay, channel_id: str) -> list[Event]:
    fight = play.state.fights.get(int(channel_id))
    return views(play, fight) if fight else [TakenBack(subject=f"state/fights/{channel_id}")]


def around(play: SuperPlay, hero_id: str) -> list[str]:
    fight = play.state.fight_with(hero_id)
    return [f"state/fights/{fight.channel_id}"] if fight else []


def everywhere(play: SuperPlay, _changed: str) -> list[str]:
    return [f"state/fights/{channel_id}" for channel_id in play.state.fights]


def screened(play: SuperPlay, fight: Fight) -> Screened:
    ground = Ground(play.at(fight.channel_id), fight)
    groups = [each for each in ground.zombies if not each.npc]
    held = {key for each in play.state.fights.values() for key in each.heroes}
    return Screened(
        fight=fight,
        title=report.title(fight),
        heroes={key: positions.name_of(play, hero) for key, hero in fight.heroes.items()},
        plans={each.id: plan_of(ground, each) for each in ground.extras},
        happenings=report.read(fight.gm_report),
        could_merge=len(groups) > 1 and sum(group.count for group in groups) >= HORDE,
        gaps={
            each.id: positions.feet(each, nearest)
            for each in ground.extras
            for nearest in ground.enemies(each)[:1]
        },
        absent={each.id: each.name for each in characters.on_stage(play) if each.id not in held},
    )


def feat(ground: Ground, happenings: Sequence[Event]) -> Feat | None:
    """The best of the powers on the result card that no GM has ruled on yet."""
    rolls: list[PowerUsed] = []
    for event in happenings:
        rolls = [] if isinstance(event, Crushed | Deterred) else rolls
        rolls += [event] if isinstance(event, PowerUsed) and not event.roll.out_of_control else []
    if not (rolls and ground.zombies):
        return None
    lifted = max((e.roll.total for e in rolls if "weight" in (e.scale or [])), default=0)
    things = [name for name, row in BOOK.crushes.items() if row.total <= lifted]
    return Feat(crushes_with=things[-1] if things else None)


def _board(ground: Ground, *, repost: bool) -> Board:
    play, fight = ground.play, ground.fight
    late, by_post = waiting.awaited(ground), play.campaign.settings.by_post
    called = {each.id for each in waiting.called_on(ground)}
    played = [each for each in fight.fighters if not positions.is_screened(play, each)]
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
        can_go_on=not fight.engulfed and (fight.phase != "over" or ground.contested),
        by_post=by_post,
        heroes=[hero_line(ground, each, called=each.id in called) for each in played],
        allies=extra_lines(ground, fight.allies.values()),
        foes=extra_lines(ground, fight.foes.values()),
        waiting_for=[positions.name_of(play, each) for each in late],
        pings=waiting.players_of(play, late) if by_post or fight.showdown else [],
        horde=bool(ground.hordes),
        free_shots=any(each.exposed for each in ground.extras),
        super_phase=fight.super_phase,
        turn=_turn(ground),
        tokens=[] if fight.showdown else tokens(ground),
        night=is_dark(play),
        no_gm=play.campaign.has_no_gm,
        advice=story.battle.advice if (story := play.state.story) and story.battle else [],
    )


def _report(ground: Ground) -> Report:
    play, fight = ground.play, ground.fight
    hits = [hit for hit in play.state.hits.values() if hit.in_fight and hit.hero_id in fight.heroes]
    heroes = {key: positions.body(play, hero) for key, hero in fight.heroes.items()}
    names = {each.id: positions.name_of(play, each) for each in fight.fighters}
    surge, happenings = next(iter(fight.wild_surges), None), report.read(fight.report)
    wounded = {e.hero_id for e in happenings if isinstance(e, wounds.Wounded) and e.met.wounds}
    left = sum(each.heads for each in ground.everyone if each.team != "party")
    return Report(
        subject=f"state/fights/{fight.id}.{fight.report_serial}",
        channel_id=fight.channel_id,
        fight_id=fight.id,
        mark=fight.mark,
        title=fight.report_title,
        happenings=happenings,
        hits=[wounds.struck(play, hit) for hit in hits],
        lunges={names[key]: len(lunges) for key, lunges in fight.lunges.items()},
        wild_surge=(surge.power, names[surge.target_id])
        if surge and surge.target_id in names
        else None,
        duel_losses={key: (names[key], heroes[key].sheet.powers) for key in fight.duel_losses},
        engulfed=[names[key] for key in fight.engulfed],
        unnamed_injuries={
            key: hero.name
            for key, hero in heroes.items()
            if key in wounded and wounds.has_unnamed_injury(hero.sheet)
        },
        pings=waiting.players_of(play, waiting.deciding(play, fight)),
        foes_left="a horde" if ground.hordes else str(left),
        feat=feat(ground, happenings),
        played=[names[e.id] for e in fight.fighters if not positions.is_screened(play, e)],
    )


def _turn(ground: Ground) -> Turn | None:
    play, showdown = ground.play, ground.fight.showdown
    if showdown is None:
        return None
    everyone = {each.id: each for each in ground.everyone if ground.can(each, "save")}
    actor, picker = everyone.get(showdown.turn or ""), everyone.get(showdown.picker or "")
    candidates = [key for key in showdown.named if key in everyone] or [*everyone]
    played = actor and not positions.is_screened(play, actor)
    return Turn(
        name=positions.name_of(play, actor) if actor else None,
        picker=positions.name_of(play, picker) if picker else None,
        powers=powers.usable(play, positions.body(play, actor)) if actor and played else [],
        candidates={
            key: positions.name_of(play, everyone[key])
            for key in candidates
            if everyone[key] is not picker
        },
        stakes=showdown.stakes,
    )
