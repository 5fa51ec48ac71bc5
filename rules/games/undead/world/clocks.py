"""Clocks, and rituals, which are clocks with requirements."""

from rules.campaigns import characters, whereabouts
from rules.core.events import Event, Receipt
from rules.core.likeness import fold
from rules.core.parsing import choose, matching, read_name
from rules.core.refusal import Refusal
from rules.games.undead.heroes import death, marks, vitals
from rules.games.undead.model.reports import Narrated, Notes
from rules.games.undead.model.state import MAX_CLOCKS, Awakened, Clock, UndeadPlay

RITUAL_SIZES = {1: 1, 2: 4, 3: 8}


class ClockShown(Receipt, kind="undead.ClockShown", record="none"):
    clock: Clock
    workable: bool
    removable: bool
    over: bool


def find(play: UndeadPlay, name: str) -> Clock:
    return choose(name, list(play.state.clocks.values()), "clock", lambda clock: clock.name)


def is_workable(play: UndeadPlay, clock: Clock) -> bool:
    """The dead are raised in a raid."""
    return play.state.conquest.raiding or not _awaited(play, clock)


def check_workable(play: UndeadPlay, clock: Clock) -> Clock:
    if not is_workable(play, clock):
        play.bar(f"{clock.name} is a resurrection, and can only be worked on during a raid.")
    return clock


def tickable(play: UndeadPlay) -> list[Clock]:
    clocks = play.state.clocks.values()
    return [each for each in clocks if each.ticks < each.size and is_workable(play, each)]


def rituals(play: UndeadPlay) -> list[Clock]:
    return [each for each in tickable(play) if each.tier]


def has_room(play: UndeadPlay) -> bool:
    return len(play.state.clocks) < MAX_CLOCKS


def _awaited(play: UndeadPlay, clock: Clock) -> Awakened | None:
    who = play.campaign.characters.get(clock.raises_id or "")
    return who if who and who.sheet.fate == "ritual" else None


def start(play: UndeadPlay, name: str, size: int | None, tier: int | None) -> Clock:
    clocks = play.state.clocks
    if any(fold(each.name) == fold(name) for each in clocks.values()):
        raise Refusal(
            f"There is a clock called {name} already. Give another name, or remove that one."
        )
    if not has_room(play):
        raise Refusal(f"A campaign holds {MAX_CLOCKS} clocks. Remove one with /undead clock.")
    if size and tier:
        raise Refusal("A ritual's tier sets its size. Give one or the other.")
    size = size or RITUAL_SIZES[tier or 2]
    clock = Clock(id=play.new_id(), name=read_name(name), size=size, tier=tier, needs=tier or 0)
    clocks[clock.id] = clock
    return clock


def tick(play: UndeadPlay, clock: Clock, ticks: int) -> Notes:
    clock.ticks = max(0, min(clock.ticks + ticks, clock.size))
    if clock.ticks < clock.size or clock.needs:
        return [describe(clock)]
    del play.state.clocks[clock.id]
    notes = [f"{clock.name} is complete{', and volatile' if clock.volatile else ''}."]
    if who := _awaited(play, clock):
        witnesses = vitals.nearby(play)
        whereabouts.move(play, [*witnesses, who])
        notes += [f"{who.name} returns!", *death.resurrect(play, who), *vitals.feed(witnesses)]
    elif clock.tier and not clock.raises_id:
        volatile = ", volatile" if clock.volatile else ""
        marks.post(play, clock.name, f"a tier {clock.tier} ritual{volatile}", "kept")
    return notes


def describe(clock: Clock) -> str:
    face = "●" * clock.ticks + "○" * (clock.size - clock.ticks)
    needs = f", requirements to meet: {clock.needs}" if clock.needs else ""
    return f"{clock.name} {face} {clock.ticks}/{clock.size}{needs}"


def change(
    play: UndeadPlay,
    name: str,
    size: int | None = None,
    tier: int | None = None,
    ticks: int = 0,
    *,
    met: bool = False,
    remove: bool = False,
) -> list[Event]:
    if not (size or tier or matching(name, [each.name for each in play.state.clocks.values()])):
        raise Refusal(f"There is no clock called “{name}”. To start it, give a size or a tier.")
    clock = start(play, name, size, tier) if size or tier else find(play, name)
    if remove:
        if waiting := _awaited(play, clock):
            characters.claim(play, waiting).sheet.fate = "destroyed"
        del play.state.clocks[clock.id]
        return [Narrated(title=f"{clock.name} is abandoned")]
    if met and not clock.needs:
        raise Refusal(f"{clock.name} has no requirement left to meet. Leave that option out.")
    if met or ticks > 0:
        check_workable(play, clock)
    clock.needs -= met
    title = f"Tier {clock.tier} ritual" if clock.tier else "Clock"
    return [Narrated(title=title, notes=tick(play, clock, ticks), why=["clocks"])]


def show(play: UndeadPlay, clock: Clock) -> ClockShown:
    waiting = _awaited(play, clock)
    return ClockShown(
        player_id=play.member_id,
        clock=clock,
        workable=is_workable(play, clock),
        removable=not waiting or play.by_gm or characters.is_theirs(play, waiting),
        over=clock.id not in play.state.clocks,
    )
