"""The cards for saves, power rolls and group saves: the outcome, the dice, then what changed."""

from collections.abc import Sequence

from bot.ui.cards import Button, Card, Rows, Tone, new_prompt
from bot.ui.markdown import counted, dotted, escape
from cogs.games.superdead.common import actions
from cogs.kit.boards import reusable_button
from rules.games.superdead.heroes import recounts
from rules.games.superdead.heroes.drawbacks import Readied
from rules.games.superdead.heroes.powers import ControlLost, PowerRoll, PowerUsed, scale_row
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.state import Save
from rules.games.superdead.rolls import group_saves
from rules.games.superdead.rolls.difficulty import Difficulty
from rules.games.superdead.rolls.saves import Saved

_SHOWN_EXPLOSIONS = 30


def saved(event: Saved) -> Card:
    tested = event.attribute.title() if event.attribute else None
    tested = f"{tested} ({event.skill})" if event.skill else tested
    if event.name:
        verb = "passes" if event.save.passed else "fails"
        title = f"{escape(event.name)} {verb} {tested or 'the save'}"
    else:
        title = f"{tested or 'Save'}: {'pass' if event.save.passed else 'fail'}"
    return Card(
        title=title + _counting(event.recounted),
        lines=[f"🎲 {against(event.save)}", *_notes(event.difficulty, event.reminders)],
        rows=_recounts(event),
        tone=Tone.GOOD if event.save.passed else Tone.BAD,
        why=save_rulings(event),
    )


def power_used(event: PowerUsed) -> Card:
    roll, power = event.roll, escape(event.power or "")
    if event.name:
        title = f"{escape(event.name)} {'surges' if event.surge_dice else 'uses'} {power}"
    else:
        title = f"{power or 'Power'} {'surge' if event.surge_dice else 'roll'}"
    title += f" for {escape(event.stunt)}" if event.stunt else ""
    lines = [*power_dice(roll), *_notes(event.difficulty, event.reminders), *_power_notes(event)]
    applies = {
        "power": True,
        "surge": event.surge_dice,
        "stunt": event.stunt,
        "drawback": event.drawback,
        "mishap": roll.low_under,
    }
    why = [ruling for ruling, true in applies.items() if true]
    if roll.out_of_control:
        return Card(title=f"{title}: control lost", lines=lines, tone=Tone.BAD, why=why)
    return Card(
        title=f"{title}{_counting(event.recounted)}: total {roll.total}",
        lines=[*lines, *_effect(roll, event.scale)],
        rows=_recounts(event),
        tone=Tone.GOOD if roll.lands else Tone.WARNING,
        why=why,
    )


def readied(event: Readied) -> Card:
    deed = "charges up" if event.charged else "switches on"
    return Card(
        lines=[f"⚡ **{escape(event.name)}** {deed} {escape(event.power)}."], why=["drawback"]
    )


def _counting(name: str | None) -> str:
    return f", counting {name}" if name else ""


def _recounts(event: Saved | PowerUsed) -> Rows:
    prompt = new_prompt()  # shared, so that only one of them counts
    buttons = [
        Button(
            label=f"GM: {each.name.capitalize()} {each.modifier:+}",
            action=actions.ROLL_COUNT,
            args=f"{event.hero_id},{code}",
            prompt=prompt,
        )
        for code, each in recounts.offers(event).items()
    ]
    return [buttons] if buttons else []


def _power_notes(event: PowerUsed) -> list[str]:
    notes = ["A learned stunt: no stress."] if event.stunt_learned else []
    if event.build_up is not None:
        return [*notes, f"Build Up: {event.build_up:+}, counted in the rank"]
    if event.drawback:
        reminder = BOOK.drawbacks.get(event.drawback, "the GM says how it bites")
        notes.append(f"{escape(event.drawback)}: {reminder}")
    return notes


def control_lost(event: ControlLost) -> Card:
    power = escape(event.power)
    effects = {
        "all drained": "Every power is at **+0** until stress drops.",
        "drained": f"{power} is at **+0** until stress drops.",
        "weakened": f"{power} falls to **+{event.rank}** until stress drops.",
        "wild surge": f"{power} surges at a random creature nearby, friend or foe. "
        "Whoever runs the game says whom it strikes.",
    }
    lines = [f"The action fails. {effects[event.mishap]}"]
    if event.wild_roll:
        lines += [*power_dice(event.wild_roll), *_effect(event.wild_roll)]
    return Card(title=f"Mishap 🎲 {event.die}: {event.mishap}", lines=lines, tone=Tone.BAD)


def asked(event: group_saves.Asked) -> Card:
    group = event.group
    lines = []
    for name, save in event.results.items():
        line = f"⏳ {escape(name)}"
        if save:
            sign, result = ("✅", "pass") if save.passed else ("❌", "fail")
            line = f"{sign} {escape(name)}: 🎲 {against(save)}, {result}"
        lines.append(dotted(line, *event.hindrances[name]))
    buttons = [
        reusable_button("Roll", actions.GROUP_ROLL, group.id, style="primary"),
        reusable_button("GM: roll the rest", actions.GROUP_FINISH, group.id),
    ]
    return Card(
        title=dotted(f"Everyone: {(group.skill or group.attribute).title()}", group.difficulty),
        lines=lines,
        rows=[] if all(event.results.values()) else [buttons],
        why=["save", "stack", *(["skill"] if group.skill else [])],
    )


def save_lines(event: Saved) -> list[str]:
    tested = f"{event.attribute.title()} " if event.attribute else ""
    return [f"{tested}🎲 {against(event.save)}", *_notes(event.difficulty, event.reminders)]


def save_rulings(event: Saved) -> list[str]:
    stacked = event.difficulty.sources or event.reminders
    return ["save", *(["skill"] if event.skill else []), *(["stack"] if stacked else [])]


def against(save: Save) -> str:
    if not save.modifier:
        return f"**{save.die}** vs {save.score}"
    sign = "+" if save.modifier > 0 else "−"
    return (
        f"{save.die} {sign} {abs(save.modifier)} = **{save.die + save.modifier}** vs {save.score}"
    )


def power_dice(roll: PowerRoll) -> list[str]:
    def mark(face: int) -> str:
        hit = f"**{face}**✓" if face >= roll.target else str(face)
        return f"{hit}↓" if face < roll.low_under else hit

    faces = " ".join(map(mark, roll.pool))
    if roll.explosions:
        faces += ", extra " + " ".join(map(mark, roll.explosions[:_SHOWN_EXPLOSIONS]))
        faces += " …" if len(roll.explosions) > _SHOWN_EXPLOSIONS else ""
    low = f", −{roll.low} for rolling under stress {roll.low_under}" if roll.low else ""
    hits = f"{counted(roll.hits, 'hit')} on {roll.target}+{low}"
    return [f"🎲 {faces}", f"{hits}, rank {roll.rank:+} = **{roll.total}**"]


def _effect(roll: PowerRoll, columns: Sequence[str] | None = None) -> list[str]:
    row = scale_row(roll.total)
    if row is None:
        lines = ["Too weak to do anything" + (", but an attack deals 1d10." if roll.lands else ".")]
    else:
        parts = {
            "distance": f"Reach {row.distance}",
            "damage": f"{row.damage} damage",
            "weight": f"Lift {row.weight}, or throw {row.throw} 50 ft",
            "speed": f"Speed {row.speed}, or {row.cruise} for miles",
        }
        reach, damage, *rest = (
            text if name in (columns or parts) else None for name, text in parts.items()
        )
        lines = list(filter(None, [dotted(reach, damage), *rest]))
    if not roll.lands and "damage" in (columns or ["damage"]):
        lines.append(f"No hits{' left' if roll.hits else ''}: an attack misses.")
    return lines


def causes(difficulty: Difficulty) -> str:
    """Modifiers that aren't simply added say so, or the sum would look like a slip."""
    named = ", ".join(f"{source.name} {source.modifier:+}" for source in difficulty.sources)
    added = sum(source.modifier for source in difficulty.sources) == difficulty.modifier
    return named if added or difficulty.named_by_gm else f"{named}; not all of them count"


def _notes(difficulty: Difficulty, reminders: list[str]) -> list[str]:
    sources = causes(difficulty)
    if difficulty.named_by_gm:
        replaced = f", in place of {sources}" if sources else ""
        notes = [f"GM's call: {difficulty.named_by_gm} {difficulty.modifier:+}{replaced}"]
    elif len(difficulty.sources) > 1:
        notes = [f"Difficulty {difficulty.modifier:+}, from {sources}"]
    else:
        notes = [f"Difficulty: {sources}"] if sources else []
    return [*notes, f"The GM may count: {', '.join(reminders)}"] if reminders else notes
