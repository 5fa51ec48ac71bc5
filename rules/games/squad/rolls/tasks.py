"""Tasks, for one survivor or for the whole party on one card."""

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.parsing import choose
from rules.games.squad.model.book import ABILITIES, BOOK, Ability
from rules.games.squad.model.ladder import Check, check, step
from rules.games.squad.model.state import MAX_GROUP_TASKS, GroupTask, SquadPlay, Survivor
from rules.kit.group_rolls import OpenRolls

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
    awake = [each.id for each in whereabouts.gather(play) if each.sheet.condition == "up"]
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


def answer(play: SquadPlay, group_id: str, *, for_everyone: bool) -> list[Event]:
    group = ROLLS.by_id(play, group_id)
    for survivor in ROLLS.rollers(play, group, everyone=for_everyone):
        die = survivor.sheet.die(group.ability)
        group.results[survivor.id] = check(play.dice, die, group.target)
    return [ROLLS.update(play, group)]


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
