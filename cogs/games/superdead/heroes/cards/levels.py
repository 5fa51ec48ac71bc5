"""The cards for experience and levelling."""

from bot.ui.cards import MAX_OPTIONS, Button, Card, Menu, Option, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import escape
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.sheets import level_line, power_line
from cogs.kit.boards import reusable_button
from rules.core.parsing import NAME_LENGTH, NOTE_LENGTH
from rules.games.superdead.heroes import advancement
from rules.games.superdead.heroes.advancement import IMPROVEMENTS
from rules.games.superdead.model.state import Hero

QUESTIONS = {
    "power": [Question("The new power", "Flight", NAME_LENGTH)],
    "powers": [Question(f"The {nth} power", length=NAME_LENGTH) for nth in ("first", "second")],
    "trait": [Question("The trait", "Light sleeper", NAME_LENGTH)],
    "bond": [Question("With whom?", length=NAME_LENGTH), Question("Why?", length=NOTE_LENGTH)],
}


def earned(event: advancement.Earned) -> Card:
    line = f"**{escape(event.name)}:** {level_line(event.level, event.xp, event.earned_level)}"
    ready = event.earned_level > event.level
    return Card(lines=[line], rows=[[_level_up()]] if ready else [], why=["level"])


def improvements(hero: Hero) -> Card:
    advancement.check_level_earned(hero)
    level, options, lines = hero.sheet.level + 1, [], []
    for key, label in IMPROVEMENTS.items():
        until = advancement.barred_until(hero.sheet, key)
        reason = f"barred until level {until}" if until else advancement.obstacle(hero.sheet, key)
        lines.append(f"🚫 {label}: {reason}" if reason else f"• {label}")
        options.append(Option(label=label, value=key, note=(reason or "").capitalize()))
    menu = Menu(
        placeholder="Pick one…",
        action=actions.LEVEL_PICK,
        args=f"{hero.id},{level}",
        options=options,
    )
    return Card(
        title=f"{escape(hero.name)} reaches level {level}", lines=lines, rows=[menu], why=["level"]
    )


def details(hero: Hero, improvement: str, level: int) -> Card | Form:
    args, title = f"{hero.id},{level},{improvement}", IMPROVEMENTS[improvement]
    names = advancement.choices(hero.sheet, improvement)
    if names is None:
        return Form(title, actions.LEVEL_TAKE, QUESTIONS[improvement], args)
    options = [Option(label=name, value=name) for name in names[:MAX_OPTIONS]]
    menu = Menu(placeholder="Which?", action=actions.LEVEL_TAKE, args=args, options=options)
    return Card(
        title=title, rows=[menu, [Button(label="Back", action=actions.LEVEL_OPEN, args=hero.id)]]
    )


def improved(event: advancement.Improved) -> Card:
    said = ": ".join([IMPROVEMENTS[event.improvement], *map(escape, event.details)])
    return Card(
        title=f"{escape(event.name)} is level {event.level}",
        lines=[said, *(f"⚡ {power_line(power)}" for power in event.powers)],
        tone=Tone.GOOD,
        rows=[[_level_up()]] if event.more_to_take else [],
        why=["level"],
    )


def _level_up() -> Button:
    """One button serves everyone: it opens whichever hero of the presser's is ready."""
    return reusable_button("Level up", actions.LEVEL_OPEN, style="primary")
