"""The Super Phase: power against power."""

from collections import Counter
from collections.abc import Collection

from rules.core.events import Event
from rules.games.superdead.combat.battlefield import positions, report
from rules.games.superdead.combat.battlefield.events import Attacked, Became, Duelled
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.rounds import blows
from rules.games.superdead.harm.wounds import lose_ranks
from rules.games.superdead.heroes import powers
from rules.games.superdead.heroes.powers import Effort, exert
from rules.games.superdead.model.fight import Extra, Fight, Fighter
from rules.games.superdead.model.sheet import Power
from rules.games.superdead.model.state import SuperPlay


def supers(ground: Ground) -> list[Fighter]:
    """Those who have another to fight."""
    sheets = ((each, positions.sheet_of(ground.play, each)) for each in ground.everyone)
    able = {e.id: e for e, sheet in sheets if sheet and sheet.powers and not sheet.incapacitated}
    return [e for e in able.values() if any(enemy.id in able for enemy in ground.enemies(e))]


def _rival(ground: Ground, fighter: Fighter, among: Collection[str]) -> Fighter:
    rivals = [each for each in ground.enemies(fighter) if each.id in among]
    return next((each for each in rivals if each.id in fighter.order.targets), rivals[0])


def _challenges(ground: Ground, fighter: Fighter) -> bool:
    """A hero who hasn't asked to only answers another's challenge."""
    willing = fighter.order.attacks or (isinstance(fighter, Extra) and fighter.side != "bystander")
    return willing and not fighter.order.passes and ground.can(fighter, "power")


def power_for(play: SuperPlay, fighter: Fighter) -> Power | None:
    able = powers.usable(play, positions.body(play, fighter))
    return next(
        (each for each in able if each.name == fighter.order.duel_with), next(iter(able), None)
    )


def resolve(play: SuperPlay, fight: Fight) -> list[Event]:
    ground = Ground(play, fight)
    able = {each.id: each for each in supers(ground)}
    challenges = [(e, _rival(ground, e, able)) for e in able.values() if _challenges(ground, e)]
    targeted = Counter(target.id for _, target in challenges)
    contests = {frozenset((a.id, b.id)): (a, b) for a, b in reversed(challenges)}
    events: list[Event] = []
    losers = []
    for pair in reversed(contests.values()):
        totals = []
        for fighter in pair:
            total, rest = _roll(ground, fighter)
            totals.append(total - (targeted[fighter.id] if targeted[fighter.id] > 1 else 0))
            events += rest
        losers += _judge(play, fight, pair, totals)
    for loser in losers:
        fight.duel_losses[loser.id] = fight.duel_losses.get(loser.id, 0) + 1
    for loser in losers:
        ranked = [power for power in positions.body(play, loser).sheet.powers if power.rank]
        if isinstance(loser, Extra) or len(ranked) <= 1:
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
    detail = "" if positions.is_screened(play, fighter) else f"{power.name} +{power.rank}"
    report.note(fight, [Became(name=hero.name, state="weaker", detail=detail)])


def _roll(ground: Ground, fighter: Fighter) -> tuple[int, list[Event]]:
    hero, power = positions.body(ground.play, fighter), power_for(ground.play, fighter)
    if power is None or fighter.netted:
        return 0, []
    effort, fighter.order.surge = Effort(power.name, fighter.order.surge), 0
    used, (_, *rest) = exert(ground.play, hero, effort)
    shown = Attacked(name=hero.name, arm=power.name, targets=[], hit=True, used=used)
    events = blows.note_roll(ground, fighter, shown, rest)
    return 0 if used.roll.out_of_control else used.roll.total, events


def _judge(
    play: SuperPlay, fight: Fight, pair: tuple[Fighter, Fighter], totals: list[int]
) -> list[Fighter]:
    first, second = pair
    names = (positions.name_of(play, first), positions.name_of(play, second))
    shown = [
        None if positions.is_screened(play, each) else total
        for each, total in zip(pair, totals, strict=True)
    ]
    winner = None if totals[0] == totals[1] else int(totals[1] > totals[0])
    duelled = Duelled(
        names=names, totals=(shown[0], shown[1]), winner=None if winner is None else names[winner]
    )
    report.note(fight, [duelled])
    return [] if winner is None else [pair[1 - winner]]
