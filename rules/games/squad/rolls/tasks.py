"""Tasks, for one survivor or for the whole party on one card."""

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.squad.heroes import moves
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model.book import ABILITIES, BOOK, Ability
from rules.games.squad.model.ladder import LADDER, Check, check, step
from rules.games.squad.model.state import MAX_GROUP_TASKS, GroupTask, SquadPlay, Survivor
from rules.kit.group_rolls import OpenRolls

USUAL = "average"
MAX_STEPS = len(LADDER) - 1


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


def warn_if_hopeless(play: SquadPlay, die: int, target: int, way: str = "Try another way") -> None:
    if die < target:
        play.bar(f"A d{die} can't reach {target}, so that is sure to fail. {way}.")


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
    moves.make(play, survivor, Move.TASK)
    die = survivor.sheet.die(ability)
    return [attempt(play, survivor.name, ability.title(), die, {"modifier": steps}, difficulty)]


def ask(play: SquadPlay, test: str, difficulty: str | None) -> list[Event]:
    awake = [each.id for each in whereabouts.gather(play) if moves.is_fit(each, Move.TASK)]
    if not awake:
        raise whereabouts.nobody("roll")
    group = GroupTask(
        id=play.new_id(),
        ability=choose(test, ABILITIES, "ability"),
        target=BOOK.difficulties[difficulty or USUAL],
        results=dict.fromkeys(awake),
    )
    ROLLS.open(play, group)
    return [ROLLS.card(play, group, quiet=False)]


def answer(play: SquadPlay, group_id: str, *, for_everyone: bool, steps: int = 0) -> list[Event]:
    group = ROLLS.by_id(play, group_id)
    for survivor in ROLLS.rollers(play, group, everyone=for_everyone):
        moves.make(play, survivor, Move.TASK)
        die = step(survivor.sheet.die(group.ability), steps)
        group.results[survivor.id] = check(play.dice, die, group.target)
    return [ROLLS.update(play, group)]


def excuse_the_unfit(play: SquadPlay) -> list[Event]:
    """No card waits for someone who can no longer roll."""
    events = []
    for group in list(play.state.group_tasks.values()):
        fit = {each.id for each in characters.everyone(play) if moves.is_fit(each, Move.TASK)}
        kept = {key: done for key, done in group.results.items() if done or key in fit}
        if len(kept) < len(group.results):
            group.results = kept
            events.append(ROLLS.update(play, group))
    return events


def _asked(play: SquadPlay, group: GroupTask) -> Asked:
    rollers = [characters.by_id(play, key) for key in group.results]
    return Asked(
        group=group,
        results={e.name: (e.sheet.die(group.ability), group.results[e.id]) for e in rollers},
    )


ROLLS = OpenRolls[GroupTask](
    field="group_tasks",
    limit=MAX_GROUP_TASKS,
    noun="survivor",
    alone="/squad task to roll",
    results=lambda group: group.results,
    event=_asked,
)
