"""Tasks, for one survivor or for the whole party on one card."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.squad.model.book import ABILITIES, BOOK, Ability
from rules.games.squad.model.ladder import Check, check, step
from rules.games.squad.model.state import MAX_GROUP_TASKS, GroupTask, SquadPlay, Survivor

USUAL = "average"


class Tried(Event, kind="squad.Tried"):
    name: str
    what: str
    base: int
    steps: dict[str, int]  # by cause
    check: Check
    driving: bool = False


class Asked(Event, kind="squad.Asked"):
    group: GroupTask
    results: dict[str, tuple[int, Check | None]]  # by name, with the die that they roll


def warn_if_hopeless(play: SquadPlay, die: int, target: int) -> None:
    if die < target:
        play.bar(f"A d{die} can't reach {target}, so that is sure to fail. Try another way.")


def attempt(
    play: SquadPlay, name: str, what: str, base: int, steps: dict[str, int], difficulty: str
) -> Tried:
    die, target = step(base, sum(steps.values())), BOOK.difficulties[difficulty]
    warn_if_hopeless(play, die, target)
    named = {cause: count for cause, count in steps.items() if count}
    return Tried(name=name, what=what, base=base, steps=named, check=check(play.dice, die, target))


def task(
    play: SquadPlay, survivor: Survivor, ability: Ability, difficulty: str, steps: int
) -> list[Event]:
    die = survivor.sheet.die(ability)
    return [attempt(play, survivor.name, ability.title(), die, {"modifier": steps}, difficulty)]


def ask(play: SquadPlay, test: str, difficulty: str | None) -> list[Event]:
    awake = [each.id for each in characters.on_stage(play) if each.sheet.condition == "up"]
    if not awake:
        raise Refusal("No survivor on stage can roll. See /character list.")
    group = GroupTask(
        id=play.new_id(),
        ability=choose(test, ABILITIES, "ability"),
        target=BOOK.difficulties[difficulty or USUAL],
        results=dict.fromkeys(awake),
    )
    newest = list(play.state.group_tasks.values())[1 - MAX_GROUP_TASKS :]
    play.state.group_tasks = {each.id: each for each in [*newest, group]}
    return [asked(play, group, quiet=False)]


def answer(play: SquadPlay, group_id: str, *, for_everyone: bool) -> list[Event]:
    """One press rolls for all of the caller's survivors, or for a GM, for all who are left."""
    if (group := play.state.group_tasks.get(group_id)) is None:
        raise Refusal("That roll is closed. Use /squad task to roll by yourself.")
    late = [characters.by_id(play, key) for key, done in group.results.items() if not done]
    rolling = [each for each in late if for_everyone or characters.is_theirs(play, each)]
    if late and not rolling:  # none is late once the last has been erased, and it closes
        raise Refusal("You have no survivor left to roll on this card.")
    for survivor in rolling:
        die = characters.claim(play, survivor).sheet.die(group.ability)
        group.results[survivor.id] = check(play.dice, die, group.target)
    return [_update(play, group)]


def excuse_the_gone(play: SquadPlay) -> list[Event]:
    groups = list(play.state.group_tasks.values())
    return [
        _update(play, each) for each in groups if characters.excuse_the_gone(play, each.results)
    ]


def _update(play: SquadPlay, group: GroupTask) -> Asked:
    if None not in group.results.values():
        del play.state.group_tasks[group.id]
    return asked(play, group)


def status(play: SquadPlay, group_id: str) -> list[Event]:
    group = play.state.group_tasks.get(group_id)
    return [asked(play, group)] if group else []


def asked(play: SquadPlay, group: GroupTask, *, quiet: bool = True) -> Asked:
    rollers = [characters.by_id(play, key) for key in group.results]
    return Asked(
        subject=f"state/group_tasks/{group.id}",
        quiet=quiet,
        group=group,
        results={e.name: (e.sheet.die(group.ability), group.results[e.id]) for e in rollers},
    )
