"""Small private cards that ask a player one thing."""

from collections.abc import Callable, Mapping, Sequence

from bot.ui.cards import MAX_OPTIONS, Button, ButtonAction, Card, Menu, Option, Rows
from bot.ui.controls import Form, Question
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions
from rules.core.parsing import NAME_LENGTH
from rules.core.refusal import Refusal
from rules.games.undead.conquest import moves
from rules.games.undead.heroes import advancement, death
from rules.games.undead.model.book import ABILITIES, ACTIONS, ATTRIBUTE_OF, BOOK, Use
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import abilities, effects
from rules.games.undead.world import board

USES_OF_ACTIONS = {
    "scan": "Observe",
    "tinker": "Work with devices and mixtures",
    "trick": "Deceive",
    "finesse": "Act with precision",
    "skulk": "Go unnoticed",
    "smash": "Use force",
    "command": "Order the mindless dead",
    "horrify": "Terrify the living",
    "invoke": "Work magic",
}
_HARMS = {
    "stress": "1 stress",
    "exposed": "A serious wound: shock to all three. A second destroys",
    "destroyed": "Out until a way back is found",
}
_WAYS_BACK = {
    "ritual": "Your allies finish a ritual for you in the next raid",
    "zombie": "Start the next raid as a zombie, and eat a brain",
}


def ask(title: str, action: ButtonAction, args: str, notes: Mapping[str, str]) -> Card:
    """One menu, or as many as the options need."""
    options = [Option(label=v[0].upper() + v[1:], value=v, note=note) for v, note in notes.items()]
    menus: Rows = [
        Menu(
            placeholder="More…" if start else "Choose…",
            action=action,
            args=args,
            options=options[start : start + MAX_OPTIONS],
        )
        for start in range(0, len(options), MAX_OPTIONS)
    ]
    return Card(title=escape(title), rows=menus)


def summarized(names: Sequence[str]) -> dict[str, str]:
    return {name: ABILITIES[name].summary if name in ABILITIES else "" for name in names}


def emerge(_play: UndeadPlay, who: Awakened) -> Card:
    return ask("What is this zombie best at?", actions.DO, f"emerge,{who.id}", USES_OF_ACTIONS)


def harm(_play: UndeadPlay, who: Awakened) -> Card:
    def shock(attribute: str) -> str:
        shocked = (each.title() for each in ACTIONS if ATTRIBUTE_OF[each] == attribute)
        return f"Shock: -1d on the next roll of {', '.join(shocked)}"

    kinds: dict[str, str] = {kind: _HARMS.get(kind) or shock(kind) for kind in death.HARMS}
    return ask(f"What befalls {who.name}?", actions.DO, f"harm,{who.id}", kinds)


def advance(_play: UndeadPlay, who: Awakened) -> Card:
    if not who.sheet.advancements:
        raise Refusal(f"{who.name} has no advancement to spend. More come with rot.")
    options = summarized(advancement.options(who.sheet))
    return ask(f"{who.name}: a dot or an ability", actions.DO, f"advance,{who.id}", options)


def muster(_play: UndeadPlay, who: Awakened) -> Form:
    held = next((pack.name for pack in who.sheet.standing), "")
    questions = [
        Question("The pack's name", length=NAME_LENGTH, answer=held),
        Question(
            "For a new pack, three actions, best first", "smash, horrify, skulk", required=False
        ),
        Question("An upgrade, if any", "adept, dormant, equipped, oozing…", required=False),
    ]
    return Form(f"Minions: {who.sheet.picks} to spend", actions.DO, questions, f"minions,{who.id}")


def use(play: UndeadPlay, who: Awakened) -> Card:
    notes = {
        each.name: dotted(
            f"{each.stress} stress" if each.stress else None,
            f"{each.essence} essence" if each.essence else None,
            None if each.ability == "Basics" else ABILITIES[each.ability].summary,
        )
        for each in abilities.usable(play, who)
    }
    return ask(f"What does {who.name} use?", actions.USE, who.id, notes)


def use_choice(play: UndeadPlay, who: Awakened, chosen: Use) -> Card | Form:
    args = f"use,{who.id},{chosen.name}"
    if question := effects.WRITTEN.get(chosen.effect or ""):
        return Form(chosen.name, actions.DO, [Question(question, length=NAME_LENGTH)], args)
    if not (options := effects.choices(play, who, chosen)):
        raise Refusal(f"There is nothing for {chosen.name} to work on now. See /character show.")
    return ask(chosen.name, actions.DO, args, summarized(options))


def move(play: UndeadPlay, who: Awakened, picked: Sequence[str]) -> Card:
    """Buttons for the moves, then a menu for each thing that the chosen one must be told."""
    args = ",".join([str(play.state.conquest.step), "move", who.id, *picked])
    match picked:
        case []:
            return _moves(play, who, args)
        case ["reflect"]:
            return ask("Which way back?", actions.CONQUEST_DO, args, _WAYS_BACK)
        case ["creep"]:
            targets = summarized(moves.choices(play, who, "creep"))
            return ask("Whose secrets, or a fact?", actions.CONQUEST_OPEN, args, targets)
        case ["creep", _]:
            ratings: dict[str, str] = {a: f"{moves.rating(who, a)}d" for a in ACTIONS}
            return ask("How do they creep?", actions.CONQUEST_DO, args, ratings)
    options = summarized(moves.choices(play, who, picked[0]))
    if not options:
        raise Refusal("That move has nothing to work on any more. Pick another from the board.")
    return ask(picked[0].title(), actions.CONQUEST_DO, args, options)


def _moves(play: UndeadPlay, who: Awakened, args: str) -> Card:
    fronts = play.state.conquest.fronts
    names = [
        name
        for name in board.open_moves(play, who)
        if not (name in moves.LED and fronts[moves.LED[name]].rolled)
    ]
    if not names:
        raise Refusal(f"{who.name} has no move left this cycle. Roll a domain, if any is waiting.")
    buttons = [
        Button(
            label=name.title(),
            action=actions.CONQUEST_OPEN
            if len(moves.choices(play, who, name)) > 1
            else actions.CONQUEST_DO,
            args=f"{args},{name}",
        )
        for name in names
    ]
    return Card(
        title=f"{escape(who.name)}'s move",
        lines=[f"**{name.title()}**: {BOOK.moves[name]}" for name in names],
        rows=[buttons[start : start + 3] for start in range(0, len(buttons), 3)],
        why=["moves"],
    )


PICKERS: dict[str, Callable[[UndeadPlay, Awakened], Card | Form]] = {
    "emerge": emerge,
    "harm": harm,
    "advance": advance,
    "minions": muster,
    "use": use,
}
