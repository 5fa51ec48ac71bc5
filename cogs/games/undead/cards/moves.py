"""Picking a conquest move, and then whatever it must be told."""

from collections.abc import Sequence

from bot.ui.cards import Button, Card
from bot.ui.controls import Form, Question
from bot.ui.markdown import escape
from cogs.games.undead.cards import actions, offers
from cogs.games.undead.cards.pickers import ask, summarized
from rules.core.parsing import NAME_LENGTH
from rules.games.undead.conquest import moves
from rules.games.undead.heroes import allowed
from rules.games.undead.model.book import ACTIONS, BOOK
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.world import clocks

_WAYS_BACK = {
    "ritual": "Your allies finish a ritual for you in the next raid",
    "zombie": "Start the next raid as a zombie, and eat a brain",
}


def move(play: UndeadPlay, who: Awakened, picked: Sequence[str] = ()) -> Card | Form:
    step = play.state.conquest.step
    args = ",".join([str(step), "move", who.id, *picked])
    if not picked:
        return _moves(play, who, args)
    if reason := allowed.objection(play, lambda each: moves.check(each, who, picked[0])):
        return offers.instead(play, who, reason)
    options = moves.choices(play, who, picked[0])
    match picked:
        case ["creep"]:
            title = "Whose secrets, or a fact?"
            return ask(title, actions.CONQUEST_OPEN, args, summarized(options))
        case ["creep", _]:
            ratings: dict[str, str] = {a: f"{moves.rating(who, a)}d" for a in ACTIONS}
            return ask("How do they creep?", actions.CONQUEST_DO, args, ratings)
        case ["incant"]:
            return _rituals(play, args, options)
        case ["incant", tier]:
            question = Question("What is the ritual called?", length=NAME_LENGTH)
            args = f"{step},ritual,{who.id},{tier}"
            return Form(f"A tier {tier} ritual", actions.CONQUEST_DO, [question], args)
        case ["reflect"]:
            ways = {way: _WAYS_BACK[way] for way in options}
            return ask("Which way back?", actions.CONQUEST_DO, args, ways)
    return ask(picked[0].title(), actions.CONQUEST_DO, args, summarized(options))


def _moves(play: UndeadPlay, who: Awakened, args: str) -> Card:
    if not (names := moves.available(play, who)):
        return offers.instead(play, who, f"{who.name} has no move left to make this cycle.")

    def asks(name: str) -> bool:
        return name in ("incant", "reflect") or len(moves.choices(play, who, name)) > 1

    buttons = [
        Button(
            label=name.title(),
            action=actions.CONQUEST_OPEN if asks(name) else actions.CONQUEST_DO,
            args=f"{args},{name}",
        )
        for name in names
    ]
    return Card(
        title=f"{escape(who.name)}'s move",
        lines=[f"**{name.title()}**: {BOOK.moves[name]}" for name in names],
        rows=offers.in_rows(buttons, 3),
        why=["moves"],
    )


def _rituals(play: UndeadPlay, args: str, under_way: Sequence[str]) -> Card:
    card = ask("Which ritual?", actions.CONQUEST_DO, args, dict.fromkeys(under_way, ""))
    new = [
        Button(label=f"New, tier {tier}…", action=actions.CONQUEST_OPEN, args=f"{args},{tier}")
        for tier in (clocks.RITUAL_SIZES if clocks.has_room(play) else [])
    ]
    return card.but(rows=[*card.rows, *offers.in_rows(new)], why=["clocks"])
