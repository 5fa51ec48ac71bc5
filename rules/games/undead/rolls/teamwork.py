"""Rolls that several make on one card: a team's, or one that the GM asks of everyone."""

from dataclasses import replace

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed, marks, vitals
from rules.games.undead.model import pools
from rules.games.undead.model.book import ACTIONS, Action, Effect, Position
from rules.games.undead.model.pools import Result, Throw
from rules.games.undead.model.reports import Narrated
from rules.games.undead.model.state import MAX_GROUP_ROLLS, Awakened, GroupRoll, UndeadPlay
from rules.games.undead.rolls import consequences, rolls, throws, zombies
from rules.games.undead.rolls.twists import Attempt
from rules.games.undead.world import clocks
from rules.kit.group_rolls import OpenRolls


class Gathered(Event, kind="undead.Gathered"):
    group_id: str
    action: Action
    team: bool
    throws: dict[str, Throw]  # by name
    position: Position
    effect: Effect
    clock: str | None
    closed: bool = False


def ask(play: UndeadPlay, test: str, _difficulty: str | None) -> list[Event]:
    group = _open(play, choose(test, ACTIONS, "action"), None)
    if not (asked := whereabouts.gather(play)):
        raise whereabouts.nobody("roll")
    group.excused = [each.id for each in characters.on_stage(play) if each not in asked]
    return [ROLLS.card(play, group, quiet=False)]


def check(play: UndeadPlay, who: Awakened, attempt: Attempt, group: GroupRoll | None) -> None:
    """For joining the group, or with none, for leading one."""
    allowed.check(play, who, "team")
    if group and who.id in group.throws:
        raise Refusal(f"{who.name} has rolled already. /character switch picks someone else.")
    if group and who.id in group.excused:
        play.bar(f"{who.name} wasn't in the scene when that roll was asked for.")
    if attempt.kind != "action" or attempt.helper or (attempt.pack and not who.sheet.hive):
        raise Refusal("In a team each rolls an action in person, with no assist and no minions.")
    rolls.check(play, who, replace(attempt, position=group.position) if group else attempt)


def team_up(play: UndeadPlay, leader: Awakened, attempt: Attempt) -> list[Event]:
    """The leader's position, effect and clock are the whole team's."""
    check(play, leader, attempt, None)
    group = _open(play, attempt.action, leader.id)
    group.position, group.effect = attempt.position or "default", attempt.effect
    group.clock_id = clocks.find(play, attempt.clock).id if attempt.clock else None
    asides = _roll(play, group, leader, attempt)
    return [ROLLS.card(play, group, quiet=False), *asides]


def newest(play: UndeadPlay, action: Action) -> GroupRoll:
    here = (
        each for each in play.state.group_rolls.values() if each.channel_id in (0, play.channel_id)
    )
    if not (groups := [each for each in here if each.action == action]):
        raise Refusal(f"No {action.title()} roll is open here. Leave join out to start one.")
    return groups[-1]


def join(
    play: UndeadPlay, group: GroupRoll, who: Awakened, attempt: Attempt | None = None
) -> list[Event]:
    attempt = attempt or Attempt(group.action)
    if attempt.position or attempt.effect != "default" or attempt.clock:
        raise Refusal("Whoever leads sets the position, effect and clock. Leave those out to join.")
    check(play, who, attempt, group)
    asides = _roll(play, group, who, attempt)
    return [ROLLS.card(play, group), *asides]


def settle(play: UndeadPlay, group_id: str) -> list[Event]:
    group = ROLLS.by_id(play, group_id)
    leader = play.campaign.characters.get(group.leader_id or "")
    if not (play.by_gm or (leader and characters.is_theirs(play, leader))):
        raise Refusal("Only whoever began this roll, or a GM, can close it.")
    del play.state.group_rolls[group_id]
    closed = ROLLS.card(play, group).model_copy(update={"closed": True})
    return [closed, _outcome(play, group)] if leader and group.throws else [closed]


def _outcome(play: UndeadPlay, group: GroupRoll) -> Narrated:
    best = max((each.result for each in group.throws.values()), key=pools.TICKS.__getitem__)
    pushed = any(group.throws[key].result == best for key in group.went_hard)
    result, effect = _pooled(play, group, best), throws.better(group.effect, pushed=pushed)
    team = [each for each in vitals.present(play) if each.id in group.throws]
    notes = [f"{group.position.title()} position, {effect} effect."]
    faltered = (each for each in team if not group.throws[each.id].succeeded)
    notes += [note for each in faltered for note in vitals.take_stress(each, 1)]
    clock = play.state.clocks.get(group.clock_id or "")
    if clock and clocks.is_workable(play, clock):
        notes += throws.work_on(play, clock, result, effect)
    # Whoever has since got into worse trouble answers that first.
    free = [each for each in team if allowed.may(each, "harm")]
    facing = free if result in ("failure", "mixed") else []
    for each in free:
        if facing:
            position = throws.worse(group.position, hard=each.id in group.went_hard)
            consequences.face(each, position, group.action)
        elif each.sheet.stumble and each.sheet.stumble.action == group.action:
            each.sheet.stumble = None
    return Narrated(
        title=f"The team's {group.action.title()}: {result}",
        verdict=pools.OUTCOMES[result],
        waiting=consequences.waiting(facing),
        notes=notes,
        offers=consequences.answers(play, facing, named=True),
        why=["team"],
    )


def _pooled(play: UndeadPlay, group: GroupRoll, best: Result) -> Result:
    sixes = sum(throw.faces.count(6) for throw in group.throws.values() if throw.succeeded)
    return "critical" if sixes > 1 and "Dark Conduit" in play.state.conquest.abilities else best


def _open(play: UndeadPlay, action: Action, leader_id: str | None) -> GroupRoll:
    group = GroupRoll(
        id=play.new_id(), action=action, leader_id=leader_id, channel_id=play.channel_id
    )
    return ROLLS.open(play, group)


def _roll(play: UndeadPlay, group: GroupRoll, who: Awakened, attempt: Attempt) -> list[Event]:
    if throws.shambles(who, attempt):
        group.throws[who.id], notes = zombies.shamble(play, who, attempt)
        offers = zombies.next_steps(who)
    else:
        before = [*who.sheet.marks]
        rolled = throws.take_action(play, who, attempt, who.sheet.compel)
        group.throws[who.id], notes = rolled.throw, rolled.notes
        offers = marks.to_fill_in(who, before)
        if rolled.hard:
            group.went_hard = [*group.went_hard, who.id]
            notes.append("Going hard: more effect if this roll counts, from a worse position.")
    return [Narrated(title=who.name, notes=notes, offers=offers)] if notes else []


def _asked(play: UndeadPlay, group: GroupRoll) -> Gathered:
    clock = play.state.clocks.get(group.clock_id or "")
    return Gathered(
        group_id=group.id,
        action=group.action,
        team=group.leader_id is not None,
        throws={characters.by_id(play, key).name: throw for key, throw in group.throws.items()},
        position=group.position,
        effect=group.effect,
        clock=clock.name if clock else None,
    )


ROLLS = OpenRolls[GroupRoll](
    field="group_rolls",
    limit=MAX_GROUP_ROLLS,
    noun="character",
    alone="/undead roll to roll",
    results=lambda group: group.throws,
    event=_asked,
    waits=lambda _group: True,  # anyone may join, until it is settled
)
