"""The cards for noise, an arrival and a horde."""

from bot.ui.cards import Button, Card, Tone, new_prompt
from bot.ui.markdown import counted, dotted, escape
from cogs.games.armies.cards import actions
from cogs.games.armies.cards.lines import face
from cogs.kit.boards import reusable_button
from rules.games.armies.world import hordes, noise, sieges


def clock_stopped(_event: hordes.ClockStopped) -> Card:
    return Card(
        title="The horde's clock has stopped",
        lines=["Its last blows are unanswered. A GM goes on with Ten minutes, or Start clock."],
    )


def gunshot(event: noise.Gunshot) -> Card:
    once = new_prompt()
    buttons = [
        Button(label=label, action=actions.NOISE, args=f"{event.scene},{blood}", prompt=once)
        for blood, label in enumerate(["Roll for a horde", "With fresh blood (+30)"])
    ]
    return Card(
        title=f"{escape(event.name)} fired a gun",
        lines=["`/armies noise` has the other modifiers."],
        tone=Tone.SECRET,
        rows=[buttons],
    )


def noise_rolled(event: noise.NoiseRolled) -> Card:
    modifiers = [f"{escape(cause)} {points:+}" for cause, points in event.modifiers.items()]
    result = "a horde" if event.total >= noise.HORDE else "a few come"
    return Card(
        title=f"Horde roll {event.total}: {result if event.total >= noise.FEW else 'nothing'}",
        lines=[dotted(f"🎲 **{event.roll}**", *modifiers)],
        tone=Tone.SECRET,
        why=["noise"],
    )


def approach(cue: noise.Approach) -> Card:
    coming = counted(cue.count, "zombie") if cue.count else f"A horde of rating {cue.rating}"
    return Card(title=f"{coming} on the way")


def arrived(event: noise.Arrived) -> Card:
    if event.count:
        title = f"🧟 {counted(event.count, 'zombie')} {'is' if event.count == 1 else 'are'} here"
    else:
        title = f"🧟 A horde is here, rating {event.rating}"
    crowded = [f"{event.unlisted} don't fit on the board, and are the GM's to bring in later."]
    return Card(title=title, lines=crowded if event.unlisted else [], tone=Tone.BAD)


def board(event: hordes.HordeShown) -> Card:
    horde = event.horde
    if event.ended:
        return Card(title=f"🧟 Horde: {event.ended}", tone=Tone.SPENT)
    args = (horde.id, horde.steps)
    clock = ("GM: Stop clock", "off") if horde.on_clock else ("GM: Start clock", "on")
    lines = [
        _siege(horde.rating, event.walls) if event.walls is not None else "",
        f"**In its reach:** {escape(', '.join(event.caught)) or 'nobody'}",
        f"Its next step deals each {horde.rating} damage." if event.caught else "",
        "💥 The blast is drawing more." if horde.drawn_by_blast else "",
    ]
    return Card(
        title=f"🧟 Horde: rating {horde.rating}",
        lines=[line for line in lines if line],
        status=dotted(
            f"{10 * horde.steps} minutes so far", "⏳ on the clock" if horde.on_clock else None
        ),
        tone=Tone.BAD,
        rows=[
            [
                reusable_button("GM: Ten minutes", actions.STEP, *args, style="primary"),
                reusable_button("GM: Kills", actions.ASK_KILLS, *args),
            ],
            [
                reusable_button(clock[0], actions.CLOCK, *args, clock[1]),
                reusable_button("GM: Left behind", actions.LEAVE, *args),
            ],
        ],
        why=["horde", "siege"],
    )


def stepped(event: hordes.Stepped) -> Card:
    lines = []
    if event.walls:
        before, after = event.walls
        worn = f"The walls: {before} → **{after}**"
        lines.append(worn if after < before else f"The walls hold at **{after}**.")
    cause = "after the blast" if event.blast else f"against {event.rating // 2}, half its rating"
    grown = f"{event.rating} → **{event.rating + event.growth}**" if event.growth else "no larger"
    return Card(
        title=f"The horde, {event.minutes} minutes in",
        lines=[*lines, f"The horde: {grown}", f"↳ Growth 🎲 **{face(event.roll)}** {cause}"],
        tone=Tone.BAD,
    )


def thinned(event: hordes.Thinned) -> Card:
    blast = "The blast will draw more." if event.blast else None
    return Card(
        title=f"{counted(event.kills, 'zombie')} destroyed",
        lines=[dotted(f"The horde's rating is **{event.rating}**", blast)],
        tone=Tone.GOOD,
        why=["horde"],
    )


def ended(event: hordes.HordeEnded) -> Card:
    return Card(title=f"The horde is {event.how}", tone=Tone.GOOD)


def onslaught(_cue: hordes.Onslaught) -> Card:
    return Card(title="The horde's next step")


def collapse(_cue: sieges.Collapse) -> Card:
    return Card(title="The hideout will fall")


def _siege(rating: int, walls: int) -> str:
    outlook = "about to give way" if rating > 2 * walls else "wearing down"
    return f"**The walls:** {walls}, {outlook if rating > walls else 'holding'}"
