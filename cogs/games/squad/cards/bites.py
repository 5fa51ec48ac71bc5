"""The GMs' card for an infection, and the table's for a turning."""

from bot.ui.cards import Button, ButtonAction, Card, Tone
from bot.ui.markdown import clip, counted, dotted, escape
from cogs.games.squad.cards import actions
from cogs.games.squad.cards.lines import against, thrown
from rules.games.squad.combat import turning
from rules.games.squad.harm import bites
from rules.games.squad.model.state import Bite

_NAME = 20


def diagnosis(event: bites.Diagnosis) -> Card:
    name, rounds = escape(event.name), event.infection.rounds
    history = _history(event.infection.bites, edited=event.infection.edited)
    if event.closed:
        return Card(title=f"{name}: {event.closed}", lines=history, tone=Tone.SPENT)

    def button(label: str, action: ButtonAction) -> Button:
        return Button(label=label, action=action, args=event.survivor_id)

    # Two victims' cards may be merged into one, so the buttons say whose they are.
    who = clip(event.name, _NAME)
    onward = (
        button("A round passes", actions.ROUND)
        if rounds
        else button(f"Reveal: {who} turns", actions.TURN)
    )
    slain = any(bite.fatal for bite in event.infection.bites)
    return Card(
        title=f"{name}: {'safe' if rounds is None else 'will rise' if slain else 'infected'}",
        lines=history,
        status=_countdown(rounds),
        tone=Tone.SECRET,
        rows=[
            [
                *([] if rounds is None or (rounds and event.in_a_fight) else [onward]),
                button(f"Change {who}", actions.ASK_ROUNDS),
                button(f"{who} is devoured" if slain else f"Clear {who}", actions.CLEAR),
            ]
        ],
        why=["rising" if slain else "bite"],
    )


def rounds_counted(event: bites.Counted) -> Card:
    lines = [dotted(escape(name), _countdown(left)) for name, left in event.rounds.items()]
    return Card(title="Countdowns", lines=lines or ["None moved."], tone=Tone.SECRET)


def turned(event: turning.Turned) -> Card:
    verb = "rises" if event.was_dead else "turns"
    return Card(
        title=f"🧟 {escape(event.name)} {verb}",
        lines=[
            "Whoever that was is gone. What is left is hungry.",
            *_history(event.bites, edited=event.edited),
        ],
        tone=Tone.BAD,
        why=["rising" if event.was_dead else "bite"],
    )


def _countdown(rounds: int | None) -> str:
    if rounds is None:
        return "Not turning."
    return (
        f"Turns after **{counted(rounds, 'round')}**, counting this one."
        if rounds
        else "**Due to turn.**"
    )


def _history(bitten: list[Bite], *, edited: bool) -> list[str]:
    return [*map(_bite, bitten), *(["The GM changed the countdown."] if edited else [])]


def _bite(bite: Bite) -> str:
    save = f"Health {against(bite.save)}" if bite.save else "Slain" if bite.fatal else "No save"
    if bite.countdown is None:
        return dotted(save, "resisted")
    return f"{save}\n↳ Countdown {thrown(bite.countdown)}"
