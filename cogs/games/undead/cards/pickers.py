"""Small private cards that ask a player one thing."""

from collections.abc import Mapping, Sequence

from bot.ui.cards import MAX_OPTIONS, MAX_ROWS, Button, ButtonAction, Card, Menu, Option, Rows
from bot.ui.controls import Form, Question
from bot.ui.markdown import dotted, escape
from cogs.games.undead.cards import actions, offers
from cogs.games.undead.cards.tray_picks import tag
from rules.core.parsing import NAME_LENGTH, NOTE_LENGTH
from rules.games.undead.heroes import advancement, allowed, death
from rules.games.undead.model.book import ABILITIES, ACTIONS, ATTRIBUTE_OF, Use
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import occasions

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
# By effect, those whose choice is typed.
_WRITTEN = {"swap": "Two actions, with a comma", "trophy": "What is the trophy?"}


def menus(action: ButtonAction, args: str, options: Sequence[Option]) -> Rows:
    """One, or as many as the options need, less a row for buttons."""
    rows: Rows = [
        Menu(
            placeholder="More…" if start else "Choose…",
            action=action,
            args=args,
            options=list(options[start : start + MAX_OPTIONS]),
        )
        for start in range(0, len(options), MAX_OPTIONS)
    ]
    return rows[: MAX_ROWS - 1]


def ask(title: str, action: ButtonAction, args: str, notes: Mapping[str, str]) -> Card:
    options = [Option(label=v[0].upper() + v[1:], value=v, note=note) for v, note in notes.items()]
    return Card(title=escape(title), rows=menus(action, args, options))


def summarized(names: Sequence[str]) -> dict[str, str]:
    return {name: ABILITIES[name].summary if name in ABILITIES else "" for name in names}


def emerge(_play: UndeadPlay, who: Awakened) -> Card:
    return ask("What is this zombie best at?", actions.DO, f"emerge,{who.id}", USES_OF_ACTIONS)


def harm(who: Awakened, body: int) -> Card:
    """With a body, for that pack alone."""

    def shock(attribute: str) -> str:
        shocked = (each.title() for each in ACTIONS if ATTRIBUTE_OF[each] == attribute)
        return f"Shock: -1d on the next roll of {', '.join(shocked)}"

    named = [pack for pack in who.sheet.packs[body - 1 : body] if pack in who.sheet.standing]
    own = [
        Option(label=kind.title(), value=kind, note=_HARMS.get(kind) or shock(kind))
        for kind in ([] if named else death.HARMS)
    ]
    theirs = [
        Option(label=f"{pack.name}: {kind}", value=f"{kind} {tag(pack.name)}")
        for pack in named or who.sheet.standing
        for kind in ("exposed", "destroyed")
        if kind != pack.condition
    ]
    return Card(
        title=f"What befalls {escape(named[0].name if named else who.name)}?",
        rows=menus(actions.DO, f"harm,{who.id}", own + theirs),
    )


def advance(_play: UndeadPlay, who: Awakened) -> Card:
    options = summarized(advancement.options(who.sheet))
    return ask(f"{who.name}: a dot or an ability", actions.DO, f"advance,{who.id}", options)


def use(play: UndeadPlay, who: Awakened) -> Card:
    notes = {
        each.name: dotted(
            f"{each.stress} stress" if each.stress else None,
            f"{each.essence} essence" if each.essence else None,
            each.hint or ABILITIES[each.ability].summary,
        )
        for each in occasions.ready(play, who)
    }
    if not notes:
        reason = allowed.why_not(who, "use") or f"{who.name} has nothing that can be used now."
        return offers.instead(play, who, reason)
    return ask(f"What does {who.name} use?", actions.USE, who.id, notes)


def asks(chosen: Use) -> bool:
    """Whether there is a question to put before it is used."""
    chooses = chosen.effect in (*occasions.PICKED, *_WRITTEN, "decide", "doom")
    return bool(chooses or chosen.choices or chosen.ally or (chosen.mark and chosen.mark.asks))


def use_choice(play: UndeadPlay, who: Awakened, chosen: Use) -> Card | Form:
    if reason := allowed.objection(play, lambda each: occasions.check(each, who, chosen)):
        return offers.instead(play, who, reason)
    blank = who.sheet.blank_mark if chosen.effect == "decide" else None
    args, title = f"use,{who.id},{chosen.name}", (blank or chosen).name
    if options := occasions.choices(play, who, chosen):
        return ask(title, actions.DO, args, summarized(options))
    if blank:
        question = Question(blank.asks, length=NOTE_LENGTH)
    elif chosen.mark:
        question = Question(chosen.mark.asks, "Or fill it in later", NOTE_LENGTH, required=False)
    elif chosen.effect in _WRITTEN:
        question = Question(_WRITTEN[chosen.effect], length=NAME_LENGTH)
    else:
        return Card(title=title, rows=[[Button(label="Use it", action=actions.DO, args=args)]])
    return Form(title, actions.DO, [question], args)
