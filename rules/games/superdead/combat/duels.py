"""The Super Phase: power against power."""

from collections import Counter

from rules.core.events import Event
from rules.games.superdead.combat import blows
from rules.games.superdead.combat.battlefield import positions, report
from rules.games.superdead.combat.battlefield.events import Attacked, Became, Duelled
from rules.games.superdead.harm.wounds import lose_ranks
from rules.games.superdead.heroes.powers import Effort, exert
from rules.games.superdead.model.fight import Fight, Fighter, Foe
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.model.state import SuperPlay


def supers(play: SuperPlay, fight: Fight) -> list[Fighter]:
    """Empty unless both sides have one."""
    heroes = [
        each for each in positions.active(play, fight) if positions.body(play, each).sheet.powers
    ]
    foes = [foe for foe in positions.standing(fight) if foe.is_super]
    return [*heroes, *foes] if heroes and foes else []


def rival(play: SuperPlay, fight: Fight, fighter: Fighter) -> Fighter | None:
    rivals = [
        each for each in positions.enemies(play, fight, fighter) if each in supers(play, fight)
    ]
    return next(
        (each for each in rivals if each.id in fighter.order.targets), rivals[0] if rivals else None
    )


def power_for(play: SuperPlay, fighter: Fighter) -> Power | None:
    powers = [power for power in positions.body(play, fighter).sheet.powers if not power.soaked_dry]
    strongest = max(powers, key=lambda power: power.rank, default=None)
    return next((power for power in powers if power.name == fighter.order.duel_with), strongest)


def resolve(play: SuperPlay, fight: Fight) -> list[Event]:
    challenges = [
        (fighter, target)
        for fighter in supers(play, fight)
        if not (fighter.order.passes or fighter.netted) and (target := rival(play, fight, fighter))
    ]
    targeted = Counter(target.id for _, target in challenges)
    contests = {frozenset((a.id, b.id)): (a, b) for a, b in reversed(challenges)}
    events: list[Event] = []
    losers = []
    for pair in reversed(contests.values()):
        totals = []
        for fighter in pair:
            total, rest = _roll(play, fight, fighter)
            totals.append(total - (targeted[fighter.id] if targeted[fighter.id] > 1 else 0))
            events += rest
        losers += _judge(play, fight, pair, totals)
    for loser in losers:
        fight.duel_losses[loser.id] = fight.duel_losses.get(loser.id, 0) + 1
    for loser in losers:
        ranked = [power for power in positions.body(play, loser).sheet.powers if power.rank]
        if isinstance(loser, Foe) or len(ranked) <= 1:
            give_up_rank(play, fight, loser, None)
    return events


def give_up_rank(play: SuperPlay, fight: Fight, fighter: Fighter, name: str | None) -> None:
    """From the power named, or else the strongest."""
    fight.duel_losses[fighter.id] -= 1
    if not fight.duel_losses[fighter.id]:
        del fight.duel_losses[fighter.id]
    hero = positions.body(play, fighter)
    ranked = [power for power in hero.sheet.powers if power.rank]
    if not ranked:
        hero.sheet.incapacitated = True
        report.note(fight, [Became(name=hero.name, state="unconscious")])
        return
    power = next((p for p in ranked if p.name == name), max(ranked, key=lambda p: p.rank))
    lose_ranks(power, 1, play.state.time)
    detail = "" if isinstance(fighter, Foe) else f"{power.name} +{power.rank}"
    report.note(fight, [Became(name=hero.name, state="weaker", detail=detail)])


def _roll(play: SuperPlay, fight: Fight, fighter: Fighter) -> tuple[int, list[Event]]:
    hero, power = positions.body(play, fighter), power_for(play, fighter)
    hidden = isinstance(fighter, Foe)
    if power is None:
        return 0, []
    effort, fighter.order.surge = Effort(power.name, fighter.order.surge), 0
    roller = play.behind_the_screen() if hidden else play
    used, (_, *rest) = exert(roller, hero, effort, blows.circumstances(fighter))
    shown = [Attacked(name=hero.name, arm=power.name, targets=[], hit=True, used=used), *rest]
    if hidden:
        report.note_secretly(fight, shown)
    return 0 if used.roll.out_of_control else used.roll.total, [] if hidden else report.note(
        fight, shown
    )


def _judge(
    play: SuperPlay, fight: Fight, pair: tuple[Fighter, Fighter], totals: list[int]
) -> list[Fighter]:
    first, second = pair
    names = (positions.name_of(play, first), positions.name_of(play, second))
    shown = [
        None if isinstance(each, Foe) else total for each, total in zip(pair, totals, strict=True)
    ]
    winner = None if totals[0] == totals[1] else int(totals[1] > totals[0])
    duelled = Duelled(
        names=names, totals=(shown[0], shown[1]), winner=None if winner is None else names[winner]
    )
    report.note(fight, [duelled])
    return [] if winner is None else [pair[1 - winner]]
