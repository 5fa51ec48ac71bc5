"""A scene and what came of it. Its buttons carry its number, which makes a stale press harmless."""

from collections.abc import Mapping

from bot.ui.cards import ROW_LENGTH, Button, Card, Option, Pings, Rows, Style, Tone
from bot.ui.controls import Form, Question
from bot.ui.markdown import dotted, escape
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.rolls import power_dice, save_lines, save_rulings
from cogs.kit.boards import reusable_button, reusable_menu
from cogs.shared.cards import actions as shared_actions
from rules.core.parsing import NOTE_LENGTH
from rules.games.superdead.director import pacing, skipping, view
from rules.games.superdead.director.acts import telling
from rules.games.superdead.director.acts.attempts import Attempted
from rules.games.superdead.director.acts.battles import Stalled
from rules.games.superdead.director.acts.omens import Omen
from rules.games.superdead.director.prepared import Prepared
from rules.games.superdead.director.scenes import endings
from rules.games.superdead.model.clock import spell_time

_SIGNS = {"careful": "🎲", "power": "⚡", "gear": "🎒", "loud": "🔊", "own": "▫️", "vote": "▫️"}
_ROWS = 4  # which leaves one for Join and Why?
_SECRETS_SHOWN = 20
_JOIN = reusable_button("Join", actions.STORY_JOIN, keep=True)
SKIP = reusable_button("Skip it", actions.STORY_SKIP)


def scene(event: view.SceneShown) -> Card:
    alone, lines = event.alone, [*map(escape, event.text), ""]
    lines += [_line(each, alone=alone) for each in event.offers if each.way not in ("own", "vote")]
    if event.setback is not None:
        lines.append(
            f"*If a roll fails: {escape(', '.join(event.setback)) or 'you have to flee'}.*"
        )
    choices = (each for each in event.offers if each.way in ("own", "vote"))
    lines += [_line(e, alone=alone) for e in choices if not e.aside or e.costs or e.voters]
    lines += ["", f"💡 {event.lesson}"] if event.lesson else []
    lines += ["", dotted(*map(escape, event.conditions))] if event.conditions else []
    main = [each for each in event.offers if not each.aside]
    asides = [_button(event, each.label, each.key) for each in event.offers if each.aside]
    waiting = f"⏳ Waiting for {escape(', '.join(event.waiting_for))}"
    return Card(
        title=escape(event.title),
        lines=lines,
        status=dotted(_clock(event), waiting if event.waiting_for and not alone else None),
        rows=[*choice_rows(event.model_copy(update={"offers": main})), [*asides, _JOIN]],
        why=["director"],
    )


def choice_rows(event: view.SceneShown, rows: int = _ROWS) -> Rows:
    buttons = []
    for offer in event.offers:
        plain = offer.loud or offer.aside
        style: Style = "danger" if offer.grave else "secondary" if plain else "primary"
        if not (offer.chances and all(each.needs_a_surge for each in offer.chances)):
            buttons.append(_button(event, offer.label, offer.key, style=style))
        if any(each.surged for each in offer.chances):
            buttons.append(_button(event, f"Surge: {offer.label}", offer.key, 1))
    if event.setback is not None:
        other = reusable_button("Something else…", actions.STORY_OTHER, event.serial, keep=True)
        buttons.insert(len(buttons) - sum(e.way in ("own", "vote") for e in event.offers), other)
    width = min(
        max(2, -(-len(buttons) // rows)), ROW_LENGTH
    )  # a phone fits about two of these to a line
    return [buttons[at : at + width] for at in range(0, len(buttons), width)]


def scene_closed(event: view.SceneClosed) -> Card:
    return Card(
        title=escape(event.title),
        lines=[*map(escape, event.text)],
        status=f"▸ {escape(event.chosen)}" if event.chosen else "",
        tone=Tone.SPENT,
    )


def other_ways(serial: int, chances: Mapping[str, int]) -> Card:
    options = [Option(label=name, value=name, note=f"{n}%") for name, n in chances.items()]
    return Card(
        title="Something else",
        lines=["Any plan of your own is one step harder, and takes as long as the careful way."],
        rows=reusable_menu("What does it rely on?", actions.STORY_PLAN, options, serial),
    )


def plan_form(serial: int, using: str) -> Form:
    question = Question("What do you do?", "I go in by the roof", NOTE_LENGTH, required=False)
    return Form(using, actions.STORY_IMPROVISE, [question], f"{serial},{using}")


def attempted(event: Attempted) -> Card:
    card = Card(title=f"{escape(event.name)}: {escape(event.label)}")
    verdict = "✅" if event.passed else "❌"
    if event.saved:
        dice, *notes = save_lines(event.saved)
        card = card.but(lines=[f"{verdict} {dice}", *notes], why=save_rulings(event.saved))
    elif event.used:
        dice, total = power_dice(event.used.roll)
        power = escape(event.used.power or "")
        card = card.but(
            lines=[f"{verdict} {power} {dice}", f"{total}, of {event.needs} needed"], why=["power"]
        )
    return card.but(tone=Tone.GOOD if event.passed else Tone.WARNING)


def narrated(event: telling.Narrated) -> Card:
    return Card(
        title=escape(event.title),
        lines=[escape(event.text)] if event.text else [],
        tone=Tone.BAD if event.grim else Tone.PLAIN,
    )


def taught(event: telling.Taught) -> Card:
    return Card(lines=[f"💡 {event.text}"])


def the_end(event: endings.TheEnd) -> Card:
    lines = [f"**{escape(event.name)}**", escape(event.text), ""]
    lines += [f"Still standing: {escape(', '.join(event.living))}"] if event.living else []
    lines += [f"Lost: {escape(', '.join(event.fallen))}"] if event.fallen else []
    return Card(title="The end", lines=lines, tone=Tone.GOOD if event.rescue else Tone.SPENT)


def unveiled(event: endings.Unveiled) -> Card:
    lines = [f"• {escape(each)}" for each in event.secrets[-_SECRETS_SHOWN:]]
    return Card(
        title="What I didn't tell you",
        lines=lines or ["Nobody was bitten, and nothing ever heard you. It doesn't often go so."],
        tone=Tone.SECRET,
        rows=[
            [reusable_button("Every secret die", actions.STORY_SECRETS, event.session, keep=True)]
        ],
    )


def dozed(_event: pacing.Dozed) -> Card:
    line = "Nobody has pressed anything for ten minutes, so the dead will wait. Any choice resumes."
    return Card(title="The game is paused", lines=[line], tone=Tone.SPENT)


def stalled(_event: Stalled) -> Card:
    line = "Nobody is here to fight it. The foes stay just where they are until someone is back."
    return Card(title="The fight waits", lines=[line], tone=Tone.SPENT, rows=[[_JOIN]])


def skip_offered(_event: skipping.SkipOffered) -> Card:
    return Card(
        lines=["Any player can skip the scene or fight at hand, at no price and unnamed."],
        rows=[[SKIP, reusable_button("Resume it as it is", shared_actions.SESSION_RESUME)]],
    )


def skipped(_event: skipping.Skipped) -> Card:
    return Card(lines=["That is behind you, and the game goes on."], tone=Tone.SPENT)


def nudged(event: pacing.Nudged) -> Card:
    return Card(
        title=f"⏳ Waiting for {escape(', '.join(event.names))}",
        rows=[[reusable_button("Go on without them", actions.STORY_GO_ON, event.wait)]],
        pings=Pings(members=event.members),
    )


def went_on(event: pacing.WentOn) -> Card:
    names = escape(", ".join(event.names))
    return Card(lines=[f"Going on without {names}. Any press brings them back."], tone=Tone.SPENT)


def prepared(event: Prepared) -> Card:
    lines = [
        f"**Places**, with notes in `/map show`: {', '.join(event.places)}",
        "**People**, in `/gm npc`:",
    ]
    lines += [f"• **{name}.** {text}" for name, text in event.people.items()]
    return Card(title=f"{event.title} is laid out", lines=lines, tone=Tone.SECRET)


# A timer's effect needs a card, though with no GM nobody is sent it.
def omen(_cue: Omen) -> Card:
    return Card(title="A sign", tone=Tone.SECRET)


def idle(_cue: pacing.Idle) -> Card:
    return Card(title="A pause, if nobody presses", tone=Tone.SECRET)


def patience(_cue: pacing.Patience) -> Card:
    return Card(title="A nudge for the silent", tone=Tone.SECRET)


def _button(
    event: view.SceneShown, label: str, key: str, surge: int = 0, style: Style = "secondary"
) -> Button:
    args = (event.serial, key, surge)
    return reusable_button(label, actions.STORY_CHOOSE, *args, style=style, keep=True)


def _line(offer: view.Offer, *, alone: bool) -> str:
    def chance(each: view.Chance) -> str:
        who = " ".join(filter(None, ["" if alone else each.name, each.power]))
        if each.needs_a_surge:
            return f"{escape(who)} {each.surged}% for 1 stress"
        surged = f" ({each.surged}% for 1 stress)" if each.surged else ""
        return f"{escape(who)} {each.plain}%{surged}".strip()

    chances = ", ".join(map(chance, offer.chances))
    asks = (
        f"{offer.asks}{'' if alone else ':'} {chances}"
        if offer.way == "careful"
        else dotted(chances, offer.asks)
    )
    return dotted(
        f"{_SIGNS[offer.way]} **{escape(offer.label)}**",
        asks,
        f"{offer.minutes}\N{NO-BREAK SPACE}min" if offer.minutes else None,
        escape(", ".join(offer.costs)),
        f"🗳️ {escape(', '.join(offer.voters))}" if offer.voters else None,
    )


def _clock(event: view.SceneShown) -> str:
    sign, now = "🌙" if event.dark else "☀️", spell_time(event.time)
    if event.deadline is None:
        return f"{sign} {now.capitalize()}"
    name, left = event.deadline
    return dotted(f"{sign} {now.rpartition(' ')[2]}", f"**{left} min** until {name}")
