"""The private cards for what the world brings to a scene: compels, clocks and adventurers."""

from typing import get_args

from bot.ui.cards import MAX_OPTIONS, Button, Card, Menu, Option, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions, offers
from cogs.games.undead.cards.pickers import menus
from rules.campaigns import whereabouts
from rules.core.events import Event
from rules.core.parsing import NAME_LENGTH, fingerprint
from rules.games.undead.heroes import adventurers, compels
from rules.games.undead.model.book import Impulse
from rules.games.undead.model.state import MAX_ADVENTURERS, UndeadPlay
from rules.games.undead.world import clocks

_ALL = "-"  # no character's id
_NOT_NOW = "A resurrection is worked on during a raid."


def compel(play: UndeadPlay, chosen: str) -> Card:
    step, party = play.state.conquest.step, compels.open_to_compels(play)
    if not party:
        raise whereabouts.nobody("be compelled")
    names = {_ALL: "Everyone here"} | {each.id: each.name for each in party}
    chosen = chosen if chosen in names else _ALL
    options = [Option(label=name, value=key, chosen=key == chosen) for key, name in names.items()]
    whom = Menu(
        placeholder="Who feels it?",
        action=actions.CONQUEST_OPEN,
        args=f"{step},compel",
        options=options[:MAX_OPTIONS],
    )
    args = f"{step},compel,{chosen.strip(_ALL)}"
    impulses = [
        Button(label=each.title(), action=actions.CONQUEST_DO, args=f"{args},{each}")
        for each in get_args(Impulse)
    ]
    return Card(title="A compel", rows=[whom, impulses], tone=Tone.SECRET, why=["compel"])


def clock_list(play: UndeadPlay) -> Card:
    running = play.state.clocks.values()
    options = [Option(label=each.name, value=each.id) for each in running]
    new = [
        Button(label=f"New {what}…", action=actions.CLOCKS, args=what)
        for what in (["clock", "ritual"] if clocks.has_room(play) else [])
    ]
    return Card(
        title="Clocks",
        lines=[f"⏳ {escape(clocks.describe(each))}" for each in running] or ["None is running."],
        rows=[*menus(actions.CLOCKS, "show", options), *offers.in_rows(new)],
        why=["clocks"],
    )


def clock_form(what: str) -> Form:
    measure = Question("Its tier, 1 to 3", "2", 1)
    if what == "clock":
        measure = Question("Its segments, 1 to 12", "4", 2)
    name = Question("What is it called?", length=NAME_LENGTH)
    return Form(f"A new {what}", actions.CLOCK, [name, measure], what)


def clock_shown(event: clocks.ClockShown) -> Card:
    clock = event.clock
    possible = {
        ("Tick", "tick"): event.workable and clock.ticks < clock.size,
        ("Untick", "untick"): clock.ticks,
        ("Requirement met", "met"): event.workable and clock.needs,
        ("Abandon", "remove"): event.removable,
    }
    buttons = [
        Button(label=label, action=actions.CLOCK, args=f"{how},{clock.id}")
        for (label, how), can in possible.items()
        if can and not event.over
    ]
    return Card(
        title=escape(clock.name),
        lines=[escape(clocks.describe(clock))],
        status="It is over." if event.over else "" if event.workable else _NOT_NOW,
        rows=offers.in_rows(buttons),
    )


def heroes(play: UndeadPlay) -> dict[str, Event]:
    names = adventurers.ROSTER.names(play)
    return {fingerprint(name): adventurers.ROSTER.show(play, name) for name in names}


def hero_list(play: UndeadPlay) -> Card:
    step, known = play.state.conquest.step, play.state.adventurers.values()
    options = [
        Option(label=each.name, value=fingerprint(each.name), note=f"Tier {each.tier}")
        for each in known
    ]
    new = Button(label="New adventurer…", action=actions.CONQUEST_OPEN, args=f"{step},newcomer")
    return Card(
        title="Adventurers",
        lines=["Pick one to bring on, wound or defend with." if known else "None yet."],
        rows=[
            *menus(actions.CONQUEST_OPEN, f"{step},adventurer", options),
            *offers.in_rows([new] if len(known) < MAX_ADVENTURERS else []),
        ],
        tone=Tone.SECRET,
        why=["adventurers"],
    )


def hero_form() -> Form:
    question = Question("What are they called?", length=NAME_LENGTH)
    return Form("A new adventurer", actions.ADVENTURER, [question], "new")


def adventurer_shown(event: adventurers.AdventurerShown) -> Card:
    hero = event.adventurer
    left = 2 * hero.hearts - hero.slashes
    possible = {
        ("Bring on", "0"): left,
        ("Defend", "defend"): left,
        ("1 slash", "1"): left,
        ("2 slashes", "2"): left > 1,
        ("Heal a slash", "-1"): hero.slashes,
    }
    buttons = [
        Button(label=label, action=actions.ADVENTURER, args=f"{how},{fingerprint(hero.name)}")
        for (label, how), can in possible.items()
        if can and not event.removed
    ]
    return Card(
        title=escape(hero.name) + (" is forgotten" if event.removed else ""),
        lines=[*filter(None, [escape(hero.trait)]), *(f"• {escape(move)}" for move in hero.moves)],
        status=dotted(f"Tier {hero.tier}", f"{hero.slashes}/{2 * hero.hearts} slashes"),
        rows=offers.in_rows(buttons, 3),
        tone=Tone.SECRET,
    )
