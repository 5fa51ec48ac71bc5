"""Clocks, and rituals, which are clocks with requirements."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, matching, read_name
from rules.core.refusal import Refusal
from rules.games.undead.heroes import death, vitals
from rules.games.undead.model.reports import Narrated, Notes
from rules.games.undead.model.state import MAX_CLOCKS, Clock, UndeadPlay

RITUAL_SIZES = {1: 1, 2: 4, 3: 8}


def find(play: UndeadPlay, name: str) -> Clock:
    return choose(name, list(play.state.clocks.values()), "clock", lambda clock: clock.name)


def rituals(play: UndeadPlay) -> list[Clock]:
    return [each for each in play.state.clocks.values() if each.tier and each.ticks < each.size]


def start(play: UndeadPlay, name: str, size: int | None, tier: int | None) -> Clock:
    clocks = play.state.clocks
    if any(fold(each.name) == fold(name) for each in clocks.values()):
        raise Refusal(
            f"There is a clock called {name} already. Give another name, or remove that one."
        )
    if len(clocks) >= MAX_CLOCKS:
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
    who = play.campaign.characters.get(clock.raises_id or "")
    if who and who.sheet.fate == "ritual":
        notes += [f"{who.name} returns!", *death.resurrect(play, who)]
        notes += vitals.feed_all(play, but=who)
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
        waiting = play.campaign.characters.get(clock.raises_id or "")
        if waiting and waiting.sheet.fate == "ritual":
            characters.claim(play, waiting).sheet.fate = "destroyed"
        del play.state.clocks[clock.id]
        return [Narrated(title=f"{clock.name} is abandoned")]
    if met and not clock.needs:
        raise Refusal(f"{clock.name} has no requirement left to meet. Leave that option out.")
    clock.needs -= met
    title = f"Tier {clock.tier} ritual" if clock.tier else "Clock"
    return [Narrated(title=title, notes=tick(play, clock, ticks), why=["clocks"])]
