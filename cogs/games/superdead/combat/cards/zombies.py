"""The cards for bites and noise, for the table and for the GMs."""

from functools import partial

from bot.ui.cards import Button, Card, Rows, Tone
from bot.ui.markdown import counted, escape
from cogs.games.superdead.common import actions
from cogs.kit.dice_lines import dice_line
from rules.campaigns.durations import spell_minutes
from rules.campaigns.timers import MAX_TIMERS
from rules.core.events import Event
from rules.games.superdead.combat.battlefield import noise
from rules.games.superdead.harm import bites, turning
from rules.games.superdead.harm.turning import SYMPTOMS
from rules.games.superdead.model.clock import spell_time
from rules.games.superdead.model.fight import HORDE
from rules.games.superdead.model.state import Bite, Fate, SuperPlay
from rules.games.superdead.world import rest

_SHOWN_BITES = 5
_STAGES = {
    "fever": "**The fever has started.**",
    "peak": "**The fever is at its peak.**",
    "break": "**The fever has broken, and the cold is setting in.**",
    "turning": "**Due to turn.** Nobody knows until you press Turn now.",
}
_SYMPTOMS = [
    "You ache all over, and you can't stop shivering. It could be anything.",
    "You are burning up. The light hurts, and it is hard to follow what people say.",
    "The fever lets go all at once. You feel calm, and rather cold.",
]
_CLOSED = {"cleared": "Cleared from the list.", "turned": "The table has been told."}


def bitten(event: bites.Bitten) -> Card:
    return Card(
        title=f"🩸 {escape(event.name)} is bitten",
        lines=["Teeth break the skin. Time will tell."],
        tone=Tone.BAD,
        why=["bite"],
    )


def diagnosis(event: bites.Diagnosis) -> Card:
    infection = event.infection
    lines = [_bite_line(bite) for bite in infection.bites[-_SHOWN_BITES:]]
    if infection.changed_by_gm:
        lines.append("A GM changed the outcome.")
    elif len(infection.bites) > 1:
        lines.append(f"Of {len(infection.bites)} bites, the earliest deadline stands.")
    if infection.fate.turns_at is not None:
        lines.append(f"Turns on {spell_time(infection.fate.turns_at)}, game time.")
    if infection.symptoms_sent:
        lines.append(f"✉️ Symptom {infection.symptoms_sent} of {SYMPTOMS} sent to their player.")
    fate = "has turned" if event.closed == "turned" else _fate(infection.fate, infection.as_of)
    card = Card(title=f"{escape(infection.name)} {fate}", lines=lines)
    if event.closed:
        rise = _ways_to_rise(infection.id, has_powers=event.has_powers)
        return card.but(
            status=_CLOSED[event.closed],
            tone=Tone.SPENT,
            rows=[rise] if event.closed == "turned" else [],
        )
    stage = turning.stage_at(infection.fate, infection.as_of)
    button = partial(Button, args=infection.id)
    buttons = [
        button(label="Change", action=actions.BITE_ASK),
        *([button(label="Tell victim", action=actions.BITE_TELL)] if infection.hero_id else []),
        button(label="Reveal", action=actions.BITE_REVEAL, style="danger"),
    ]
    course = [
        *(
            [button(label="Send a symptom", action=actions.BITE_SYMPTOM)]
            if infection.hero_id
            else []
        ),
        button(label="Clear", action=actions.BITE_CLEAR),
    ]
    rows: Rows = [buttons, course]
    if stage == "turning":  # first, since the GM screen offers only a card's first row
        rows.insert(0, [button(label="Turn now", action=actions.BITE_TURN, style="danger")])
    known = (
        "Revealed" if infection.revealed else "The victim knows" if infection.told else "🔒 Secret"
    )
    return card.but(
        lines=[*lines, _STAGES[stage]] if stage else lines,
        status=known,
        tone=Tone.SECRET,
        rows=rows,
    )


def symptom_felt(event: turning.SymptomFelt) -> Card:
    return Card(
        title=f"How {escape(event.name)} feels",
        lines=[_SYMPTOMS[event.number - 1]],
        tone=Tone.SECRET,
    )


def fate_told(event: bites.FateTold) -> Card:
    name = escape(event.name)
    return Card(
        title=f"What {name} knows",
        lines=[f"{name} **{_fate(event.fate, event.now)}**.", "The table has not been told."],
        tone=Tone.SECRET,
    )


def fate_revealed(event: bites.FateRevealed) -> Card:
    name, changed = escape(event.name), ", changed by the GM" if event.changed_by_gm else ""
    return Card(
        title=f"The truth about {name}",
        lines=[
            f"{name} **{_fate(event.fate, event.now)}**.",
            f"Bite roll 🎲 {', '.join(map(str, event.dice))}{changed}",
        ],
        tone=Tone.GOOD if event.fate.turns_at is None else Tone.BAD,
    )


def noise_made(event: noise.NoiseMade) -> Card:
    return Card(
        title=f"🔊 {event.noise}, {_light(event.night)}",
        lines=["The sound carries. Something may have heard."],
        tone=Tone.WARNING,
        why=["noise"],
    )


def inbound(cue: noise.Inbound) -> Card:
    lines = [dice_line(cue.rolled) if cue.rolled else "Too quiet to roll for."]
    if len(cue.waves) > 1:
        for index, wave in enumerate(cue.waves):
            gap = f"{wave.minutes} min after the {'last' if index else 'noise'}"
            lines.append(
                f"Wave {index + 1}: {wave.count}, {'arrived' if index < cue.arrived else gap}"
            )
    elif cue.waves:
        lines.append(f"Rolled to arrive together, after {counted(cue.waves[0].minutes, 'minute')}.")
    drawn = _group(cue.count) if len(cue.waves) == 1 else counted(cue.count, "zombie")
    title = f"{cue.noise} {_light(cue.night)}: {drawn if cue.count else 'nothing comes'}"
    if cue.rolled and cue.rolled.total != cue.count:
        lines.append("A GM changed the count.")
    buttons = [
        *([Button(label="Waves", action=actions.NOISE_WAVES)] if len(cue.waves) == 1 else []),
        Button(label="Edit count", action=actions.NOISE_ASK),
    ]
    return Card(title=title, lines=lines, tone=Tone.SECRET, rows=[buttons])


def no_timer(event: noise.NoTimer) -> Card:
    card = inbound(event.inbound).but(rows=[])
    if not event.inbound.waves:
        return card
    warning = f"⚠️ **No timer started:** {MAX_TIMERS} are pending. Make room with `/timer cancel`."
    return card.but(lines=[*card.lines, warning], tone=Tone.WARNING)


def _group(count: int) -> str:
    return f"a horde of {count}" if count >= HORDE else counted(count, "zombie")


def _light(night: bool) -> str:
    return "at night" if night else "by day"


def _fate(fate: Fate, now: int) -> str:
    if fate.turns_at is None:
        return "is safe"
    if fate.turns_at > now:
        return f"turns in {spell_minutes(fate.turns_at - now)}"
    return "turns in seconds" if fate.since == now else "is due to turn"


def _bite_line(bite: Bite) -> str:
    line = f"Bite 🎲 **{bite.die}**: {bite.fate.outcome}"
    if bite.time_die is None or bite.fate.turns_at is None:
        return line
    fuse = spell_minutes(bite.fate.turns_at - bite.fate.since)
    return f"{line}. Time 🎲 **{bite.time_die}**: {fuse}"


def status(play: SuperPlay, infection_id: str) -> list[Event]:
    rests = [event for key in play.state.rests for event in rest.status(play, key)[1:]]
    return [*bites.BITES.status(play, infection_id), *rests]


def turned(play: SuperPlay) -> dict[str, Card]:
    """Those who have yet to rise."""
    return {
        key: Card(
            title=escape(corpse.name),
            status="yet to rise",
            tone=Tone.SECRET,
            rows=[
                [
                    *_ways_to_rise(key, has_powers=bool(corpse.powers)),
                    Button(label="Let them lie", action=actions.BITE_LIE, args=key),
                ]
            ],
        )
        for key, corpse in play.state.corpses.items()
    }


def _ways_to_rise(key: str, *, has_powers: bool) -> list[Button]:
    ways = ["Rise as a shambler", *["Rise as a mutant"] * has_powers]
    return [
        Button(label=way, action=actions.BITE_RISE, args=f"{key},{mutant}", style="danger")
        for mutant, way in enumerate(ways)
    ]
