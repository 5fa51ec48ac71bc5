"""Rolls that several make on one card: a team's, or one that the GM asks of everyone."""

from collections.abc import Sequence

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.undead.heroes import vitals
from rules.games.undead.model import pools
from rules.games.undead.model.book import ACTIONS, Action
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Narrated
from rules.games.undead.model.state import MAX_GROUP_ROLLS, Awakened, GroupRoll, UndeadPlay
from rules.games.undead.rolls import rolls
from rules.games.undead.rolls.twists import HARD, Attempt
from rules.kit.group_rolls import OpenRolls


class Gathered(Event, kind="undead.Gathered"):
    group_id: str
    action: Action
    team: bool
    throws: dict[str, Throw]  # by name
    closed: bool = False


def ask(play: UndeadPlay, test: str, _difficulty: str | None) -> list[Event]:
    group = _open(play, choose(test, ACTIONS, "action"), None)
    if not (asked := whereabouts.gather(play)):
        raise whereabouts.nobody("roll")
    group.excused = [each.id for each in characters.on_stage(play) if each not in asked]
    return [ROLLS.card(play, group, quiet=False)]


def team_up(
    play: UndeadPlay, leader: Awakened, action: Action, using: Sequence[str] = ()
) -> list[Event]:
    group = _open(play, action, leader.id)
    asides = _roll(play, group, leader, using)
    return [ROLLS.card(play, group, quiet=False), *asides]


def join(play: UndeadPlay, group_id: str) -> list[Event]:
    group, who = ROLLS.by_id(play, group_id), characters.acting(play, None)
    asides = _roll(play, group, who)
    return [ROLLS.card(play, group), *asides]


def join_newest(
    play: UndeadPlay, who: Awakened, action: Action, using: Sequence[str]
) -> list[Event]:
    groups = [each for each in play.state.group_rolls.values() if each.action == action]
    if not groups:
        raise Refusal(f"No {action.title()} roll is open. Leave join out to start one.")
    asides = _roll(play, groups[-1], who, using)
    return [ROLLS.card(play, groups[-1]), *asides]


def settle(play: UndeadPlay, group_id: str) -> list[Event]:
    group = ROLLS.by_id(play, group_id)
    leader = play.campaign.characters.get(group.leader_id or "")
    if not (play.by_gm or (leader and characters.is_theirs(play, leader))):
        raise Refusal("Only whoever began this roll, or a GM, can close it.")
    del play.state.group_rolls[group_id]
    closed = ROLLS.card(play, group).model_copy(update={"closed": True})
    if not (leader and group.throws):
        return [closed]
    throws = group.throws.values()
    best = max((throw.result for throw in throws), key=pools.TICKS.__getitem__)
    sixes = sum(throw.faces.count(6) for throw in throws if throw.succeeded)
    if sixes > 1 and "Dark Conduit" in play.state.conquest.abilities:
        best = "critical"
    faltered = [characters.by_id(play, k) for k, t in group.throws.items() if not t.succeeded]
    notes = [note for each in faltered for note in vitals.take_stress(each, 1)]
    title = f"The team's {group.action.title()}: {best}"
    return [closed, Narrated(title=title, notes=notes, why=["team"])]


def _open(play: UndeadPlay, action: Action, leader_id: str | None) -> GroupRoll:
    return ROLLS.open(play, GroupRoll(id=play.new_id(), action=action, leader_id=leader_id))


def _roll(
    play: UndeadPlay, group: GroupRoll, who: Awakened, using: Sequence[str] = ()
) -> list[Event]:
    if who.id in group.throws:
        raise Refusal(f"{who.name} has rolled already. /character switch picks someone else.")
    if who.id in group.excused:
        play.bar(f"{who.name} wasn't in the scene when that roll was asked for.")
    attempt = Attempt(group.action, using=using)
    rolled = rolls.take_action(play, vitals.awake(who), attempt, who.sheet.compel)
    if any(twist.name == HARD for twist in rolled.chosen):
        rolled.notes.append("Going hard: more effect, from a worse position.")
    group.throws[who.id] = rolled.throw
    return [Narrated(title=who.name, notes=rolled.notes)] if rolled.notes else []


def _asked(play: UndeadPlay, group: GroupRoll) -> Gathered:
    return Gathered(
        group_id=group.id,
        action=group.action,
        team=group.leader_id is not None,
        throws={characters.by_id(play, key).name: throw for key, throw in group.throws.items()},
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
