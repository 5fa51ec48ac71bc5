"""How saves, power rolls and their costs read: the outcome, the dice, then what changed."""

from bot.cards import Card, Tone
from bot.deck import Deck
from bot.text import counted, dotted, escape, pips
from rules.superdead.difficulty import Difficulty
from rules.superdead.powers import ControlLost, PowerRoll, PowerUsed, scale_row
from rules.superdead.saves import Save, Saved
from rules.superdead.stress import Stressed, StressOwed

_BURDENED = "Burdened: the GM may make this hard."
_SHOWN_EXPLOSIONS = 30


def register(deck: Deck) -> None:
    deck.add(saved, power_used, control_lost, stressed, stress_owed)


def saved(event: Saved) -> Card:
    tested = event.attribute.title() if event.attribute else None
    tested = f"{tested} ({event.skill})" if event.skill else tested
    if event.name:
        verb = "passes" if event.save.passed else "fails"
        title = f"{escape(event.name)} {verb} {tested or 'the save'}"
    else:
        title = f"{tested or 'Save'}: {'pass' if event.save.passed else 'fail'}"
    return Card(
        title=title,
        lines=[f"🎲 {_against(event.save)}", *_notes(event.difficulty, burdened=event.burdened)],
        tone=Tone.GOOD if event.save.passed else Tone.BAD,
    )


def power_used(event: PowerUsed) -> Card:
    roll, power = event.roll, escape(event.power or "")
    if event.name:
        title = f"{escape(event.name)} {'surges' if event.surge_dice else 'uses'} {power}"
    else:
        title = f"{power or 'Power'} {'surge' if event.surge_dice else 'roll'}"
    lines = [*_dice(roll), *_notes(event.difficulty, burdened=event.burdened)]
    if roll.out_of_control:
        return Card(title=f"{title}: control lost", lines=lines, tone=Tone.BAD)
    return Card(
        title=f"{title}: total {roll.total}",
        lines=[*lines, *_effect(roll)],
        tone=Tone.GOOD if roll.lands else Tone.WARNING,
    )


def control_lost(event: ControlLost) -> Card:
    power = escape(event.power)
    effects = {
        "all drained": "Every power is at **+0** until stress drops.",
        "drained": f"{power} is at **+0** until stress drops.",
        "weakened": f"{power} falls to **+{event.rank}** until stress drops.",
        "wild surge": f"{power} surges at a random creature nearby, friend or foe. "
        "The GM confirms whom it strikes.",
    }
    lines = [f"The action fails. {effects[event.mishap]}"]
    if event.wild_roll:
        lines += [*_dice(event.wild_roll), *_effect(event.wild_roll)]
    return Card(title=f"Mishap 🎲 {event.die}: {event.mishap}", lines=lines, tone=Tone.BAD)


def stressed(event: Stressed) -> Card:
    lines = [f"Stress +{event.points} {pips(event.stress)}"]
    lines += [
        f"Courage 🎲 {_against(save)}: {'holds' if save.passed else 'fails'}"
        for save in event.saves
    ]
    if event.cracked:
        lines.append(f"💥 **{escape(event.name)} cracks.**" if event.saves else "Already cracked.")
    return Card(lines=lines, tone=Tone.BAD if event.cracked and event.saves else Tone.PLAIN)


def stress_owed(event: StressOwed) -> Card:
    saves = counted(event.saves, "courage save")
    return Card(lines=[f"Costs **{event.points} stress** and {saves}. No sheet was changed."])


def _against(save: Save) -> str:
    if not save.modifier:
        return f"**{save.die}** vs {save.score}"
    sign = "+" if save.modifier > 0 else "−"
    return (
        f"{save.die} {sign} {abs(save.modifier)} = **{save.die + save.modifier}** vs {save.score}"
    )


def _dice(roll: PowerRoll) -> list[str]:
    def mark(face: int) -> str:
        hit = f"**{face}**✓" if face >= roll.target else str(face)
        return f"{hit}↓" if face < roll.low_under else hit

    faces = " ".join(map(mark, roll.pool))
    if roll.explosions:
        faces += ", extra " + " ".join(map(mark, roll.explosions[:_SHOWN_EXPLOSIONS]))
        faces += " …" if len(roll.explosions) > _SHOWN_EXPLOSIONS else ""
    low = f" − {roll.low} under stress {roll.low_under}" if roll.low else ""
    hits = f"{counted(roll.hits, 'hit')} on {roll.target}+{low}"
    return [f"🎲 {faces}", f"{hits}, rank +{roll.rank} = **{roll.total}**"]


def _effect(roll: PowerRoll) -> list[str]:
    row = scale_row(roll.total)
    if row is None:
        lines = ["Too weak to do anything" + (", but an attack deals 1d10." if roll.lands else ".")]
    else:
        lines = [dotted(f"Reach {row.distance}", f"{row.damage} damage", row.weight, row.speed)]
    if not roll.lands:
        lines.append(f"No hits{' left' if roll.hits else ''}: an attack misses.")
    return lines


def _notes(difficulty: Difficulty, *, burdened: bool) -> list[str]:
    sources = ", ".join(f"{source.name} {source.modifier:+}" for source in difficulty.sources)
    if difficulty.named_by_gm:
        replaced = f", in place of {sources}" if sources else ""
        notes = [f"GM's call: {difficulty.named_by_gm} {difficulty.modifier:+}{replaced}"]
    elif len(difficulty.sources) > 1:
        notes = [f"Difficulty {difficulty.modifier:+}, from {sources}"]
    else:
        notes = [f"Difficulty: {sources}"] if sources else []
    return [*notes, _BURDENED] if burdened else notes
