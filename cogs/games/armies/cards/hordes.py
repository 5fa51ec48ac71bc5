"""The cards for noise, an arrival and a horde."""

from bot.ui.cards import Button, Card, Rows, Tone, new_prompt
from bot.ui.markdown import counted, dotted, escape
from cogs.games.armies.cards import actions, extras
from cogs.games.armies.cards.lines import face, signed
from cogs.kit.boards import reusable_button
from rules.games.armies.heroes.moves import Move
from rules.games.armies.rolls.occasions import Occasion
from rules.games.armies.world import hordes, noise, sieges


def clock_stopped(_event: hordes.ClockStopped) -> Card:
    return Card(
        title="The horde's clock has stopped",
        lines=["Its last blows are unanswered. A GM goes on with Ten minutes, or Start clock."],
    )


def gunshot(event: noise.Gunshot) -> Card:
    title, once = f"{escape(event.name)} fired a gun", new_prompt()
    if event.horde_is_here:
        return Card(title=title, lines=["The horde is here already."], tone=Tone.SECRET)
    buttons = [
        Button(label=label, action=actions.NOISE, args=f"{event.scene},{blood}", prompt=once)
        for blood, label in enumerate(["Roll for a horde", "With fresh blood (+30)"])
    ]
    return Card(
        title=title,
        lines=["You may roll for a horde, here or with `/armies noise`."],
        tone=Tone.SECRET,
        rows=[[*buttons, reusable_button("Modifiers…", actions.ASK_NOISE, event.scene)]],
    )


def noise_rolled(event: noise.NoiseRolled) -> Card:
    result = "a horde" if event.total >= noise.HORDE else "a few come"
    return Card(
        title=f"Horde roll {event.total}: {result if event.total >= noise.FEW else 'nothing'}",
        lines=[dotted(f"🎲 **{event.roll}**", *signed(event.modifiers))],
        tone=Tone.SECRET,
        why=["noise"],
    )


def approach(cue: noise.Approach) -> Card:
    coming = counted(cue.count, "zombie") if cue.count else f"A horde of rating {cue.rating}"
    rolled = dotted(f"Horde roll 🎲 **{cue.roll}**", *signed(cue.modifiers))
    return Card(title=f"{coming} on the way", lines=[rolled] if cue.roll else [], why=["noise"])


def arrived(event: noise.Arrived) -> Card:
    if event.count:
        title = f"🧟 {counted(event.count, 'zombie')} {'is' if event.count == 1 else 'are'} here"
    else:
        title = f"🧟 A {event.size} horde is here" if event.size else "🧟 A horde is here"
    crowded = [f"{event.unlisted} don't fit on the board, and are the GM's to bring in later."]
    return Card(title=title, lines=crowded if event.unlisted else [], tone=Tone.BAD)


def board(event: hordes.HordeShown) -> Card:
    if event.ended:
        return Card(title=f"🧟 Horde: {event.ended}", tone=Tone.SPENT)
    listed = {
        "In its reach": event.caught or ["nobody"],
        "Clear of it": event.clear,
        "Acted": event.acted,
    }
    lines = [
        f"**The walls:** {event.siege}" if event.siege else "",
        *(f"**{what}:** {escape(', '.join(names))}" for what, names in listed.items() if names),
        "💥 The blast is drawing more." if event.drawn_by_blast else "",
        "Each survivor has one action before its next step"
        + (", which mauls all in its reach." if event.caught else "."),
    ]
    return Card(
        title=f"🧟 Horde: {event.size}",
        lines=[line for line in lines if line],
        status=dotted(
            f"{10 * event.steps} minutes so far", "⏳ on the clock" if event.on_clock else None
        ),
        tone=Tone.BAD,
        rows=_controls(event),
        why=["horde", "siege", "run"],
    )


def rated(event: hordes.Rated) -> Card:
    return Card(
        title=f"The horde's rating is {event.rating}",
        lines=["That is also the damage of its next step."] if event.rating else [],
        status="" if event.walls is None else f"The walls stand at {event.walls}.",
        tone=Tone.SECRET,
    )


def stepped(event: hordes.Stepped) -> Card:
    walls = "It wears the walls down." if event.worn else "The walls hold."
    lines = [] if event.worn is None else [walls]
    return Card(
        title=f"The horde, {event.minutes} minutes in",
        lines=[*lines, "More of the dead join it." if event.grew else "It is no larger."],
        tone=Tone.BAD,
    )


def growth_rolled(event: hordes.GrowthRolled) -> Card:
    cause = "after the blast" if event.blast else f"against {event.rating // 2}, half its rating"
    grown = f"grows from {event.rating} to" if event.growth else "stays at"
    return Card(
        title=f"The horde's rating {grown} {event.rating + event.growth}",
        lines=[f"Growth 🎲 **{face(event.roll)}** {cause}"],
        status="The walls: {} → **{}**".format(*event.walls) if event.walls else "",
        tone=Tone.SECRET,
    )


def thinned(event: hordes.Thinned) -> Card:
    return Card(
        title=f"{counted(event.kills, 'zombie')} destroyed",
        lines=["The blast will draw more."] if event.blast else [],
        tone=Tone.GOOD,
        why=["horde"],
    )


def got_away(event: hordes.GotAway) -> Card:
    where = "makes it inside" if event.inside else "gets clear of the horde"
    return Card(title=f"{escape(event.name)} {where}", tone=Tone.GOOD, why=["run"])


def ended(event: hordes.HordeEnded) -> Card:
    return Card(title=f"The horde is {event.how}", tone=Tone.GOOD)


def onslaught(_cue: hordes.Onslaught) -> Card:
    return Card(title="The horde's next step")


def collapse(_cue: sieges.Collapse) -> Card:
    return Card(title="The hideout will fall")


def _controls(event: hordes.HordeShown) -> Rows:
    args, occasion = (event.horde_id, event.steps), Occasion("horde", event.horde_id, event.steps)
    own = [
        extras.roll_button(occasion, move, primary=move is Move.THIN)
        for move in event.moves
        if move is not Move.RETURN
    ]
    own += [extras.add_button(occasion)] if own or event.patients else []
    own += [reusable_button("Go back", actions.GO_BACK, *args)] * (Move.RETURN in event.moves)
    clock = ("GM: Stop clock", "off") if event.on_clock else ("GM: Start clock", "on")
    return [
        *([own] if own else []),
        *extras.first_aid(occasion, event.patients),
        [
            reusable_button("GM: Ten minutes", actions.STEP, *args),
            reusable_button("GM: Kills", actions.ASK_KILLS, *args),
            reusable_button("GM: View", actions.RATING, *args),
        ],
        [
            reusable_button(clock[0], actions.CLOCK, *args, clock[1]),
            reusable_button("GM: Left behind", actions.LEAVE, *args),
        ],
    ]
