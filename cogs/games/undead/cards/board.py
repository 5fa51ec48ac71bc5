"""The cards for the board, with the buttons of each phase."""

from collections.abc import Sequence

from bot.ui.cards import Button, Card, Option, Rows, Tone
from bot.ui.markdown import counted, dotted, escape, pips
from cogs.games.undead.cards import actions, offers
from cogs.games.undead.picture.conquest import war_table
from cogs.kit.boards import reusable_button, reusable_menu
from rules.games.undead.model.book import ABILITIES, BOOK, Step
from rules.games.undead.model.reports import for_anyone
from rules.games.undead.model.state import MAX_RATING
from rules.games.undead.world.board import RATING, Board, Breach, FrontLine

TITLES = {
    "planning": "Plan the raid",
    "raid": "The raid",
    "aftermath": "The aftermath",
    "conquest": "The conquest phase",
    "discovery": "A discovery raid",
    "final": "The final conquest",
    "won": "The dead have won",
    "lost": "The living have won",
}


def button(step: int, label: str, *args: str, opens: bool = False) -> Button:
    action = actions.CONQUEST_OPEN if opens else actions.CONQUEST_DO
    return reusable_button(label, action, step, *args)


def power_menu(step: int, powers: Sequence[str], how: str) -> Rows:
    options = [
        Option(label="+1 rating", value=name)
        if name == RATING
        else Option(label=name, value=name, note=ABILITIES[name].summary)
        for name in powers
    ]
    return reusable_menu("Take power…", actions.CONQUEST_DO, options, step, how)


def breach_menu(breaches: Sequence[Breach]) -> Rows:
    options = [
        Option(label=each.name or "A secret defense", value=each.key, note=each.faction)
        for each in breaches
    ]
    return reusable_menu("The defense that falls…", actions.CONQUEST_BREACH, options)


def board_card(event: Board) -> Card:
    raid, look = event.raid, BOOK.candles[event.theme]
    last, planning = event.last and event.phase == "planning", event.phase == "planning"
    notes = list(filter(None, _notes(event)))
    title = f"The {look.name} {look.out}" if last else TITLES[event.phase]
    return Card(
        title=f"{look.icon} {title}",
        picture=war_table(event, title).picture(),
        lines=[
            *([f"**{raid.plan.title()}**, for {raid.domain.title()}"] if raid else []),
            *([f"**{escape(event.seeking)}**"] if event.seeking else []),
            dotted(event.face, f"Rot {event.least_rot}"),
            *(line for front in event.fronts for line in _front(front, with_mood=planning)),
            *(["", *notes] if notes else []),
        ],
        status=f"\n*{hint}*" if (hint := _hint(event)) else "",
        tone=Tone.WARNING,
        rows=[row for row in _rows(event) if row],
        why=["domains", "tides", "raid", "aftermath"],
    )


def _notes(event: Board) -> list[str | None]:
    waiting = [f"{escape(name)} {left}" for name, left in event.moves.items() if left]
    unborrowed = event.rift_open and event.phase in ("planning", "raid", "discovery", "final")
    return [
        f"🚨 **Assault on {event.assault.title()}**" if event.assault else None,
        "The stakes have risen: the next raid is harder." if event.hardened else None,
        f"Discovery raids open: {event.discoveries}" if event.discoveries else None,
        f"From the rift: {event.rift}" if event.rift else None,
        "Chaos Rift: borrow an ability with Use." if unborrowed else None,
        f"Dark plan: {escape(event.dark_plan)}" if event.dark_plan else None,
        f"Moves left: {', '.join(waiting)}" if waiting else None,
        f"🧟 Yet to rise: {escape(', '.join(event.unrisen))}" if event.unrisen else None,
        *(f"⏳ {escape(clock)}" for clock in event.clocks),
        *(f"📌 {escape(mark)}" for mark in event.marks),
        f"📌 And {event.more_marks} more, on the sheets" if event.more_marks else None,
    ]


def _hint(event: Board) -> str:
    match event.phase:
        case "planning" if event.last:
            return "Agree on the dark plan. The GM then begins the final conquest."
        case "planning" if not event.assault:
            return "Agree which domain to raid for. A win makes it stronger."
        case "aftermath":
            roll = "rolls 1d to 3d: more, the better the plan was kept to."
            return (
                f"Take the raid's power. Then the GM {roll}" if event.powers else f"The GM {roll}"
            )
        case "conquest" if event.threat_owed:
            return "The GM must first place a threat."
        case "conquest" if event.breaches:
            return "Pick the defense that falls."
        case "conquest" if all(front.rolled for front in event.fronts):
            return "The GM ends the phase once the moves are made."
        case "conquest":
            return "Make moves first if you want to empower a domain, since each is rolled once."
    return ""


def _front(front: FrontLine, *, with_mood: bool) -> list[str]:
    defenses = [f"~~{escape(name)}~~" if met else escape(name) for name, met in front.defenses]
    defenses += [counted(front.secrets, "secret")] if front.secrets else []
    state = "👑 dominated" if front.dominated else "🔥 empowered" if front.empowered else None
    threat = front.threat
    return [
        "",
        dotted(
            f"**{front.domain.title()}** {pips(front.rating, MAX_RATING)}", state, *front.abilities
        ),
        *([f"*{escape(front.atmosphere)}*"] if with_mood and front.atmosphere else []),
        f"Against {escape(front.faction)}",
        f"🛡️ {', '.join(defenses) or 'no defenses'}",
        *([f"⚠️ Threatened: {escape(threat.name)}, tier {threat.tier}"] if threat else []),
    ]


def _rows(event: Board) -> Rows:
    step = event.step
    match event.phase:
        case "planning":
            return _planning(event)
        case "raid" | "discovery" | "final":
            others = _own("emerge") if event.unrisen else []
            desk = button(step, "GM: Run the raid…", "desk", opens=True)
            return [_own("act", "resist", "use", "harm"), [*others, *_clocks(event)], [desk]]
        case "aftermath":
            dice = [button(step, f"GM: Aftermath {n}d", "aftermath", str(n)) for n in (1, 2, 3)]
            return [*power_menu(step, event.powers, "power"), [] if event.powers[1:] else dice]
        case "conquest":
            return _conquest(event)
    return []


def _planning(event: Board) -> Rows:
    step, ending = event.step, event.last or not event.length
    domains = [event.assault] if event.assault else [front.domain for front in event.fronts]
    raids = [button(step, f"GM: {d.title()} raid…", "raid", d, opens=True) for d in domains]
    special = []
    if event.discoveries and not event.assault:
        special.append(button(step, "GM: Discovery raid…", "discover", opens=True))
    if ending and (event.dark_plan or event.assault):
        special.append(button(step, "GM: Final conquest", "final"))
    atmosphere = button(step, "Atmosphere…", "atmosphere", opens=True)
    return [[] if event.last else raids, special, [*_own("use"), *_plan(event), atmosphere]]


def _conquest(event: Board) -> Rows:
    step = event.step
    moves = [button(step, "My move…", "move", opens=True)] if any(event.moves.values()) else []
    mine = [*moves, *_own("use"), *_clocks(event), *_plan(event)]
    if event.threat_owed:
        owed = event.threat_owed
        return [[button(step, f"GM: Threaten {d.title()}", "threaten", d) for d in owed], mine]
    favoured = [f for f in event.fronts if event.boons and not f.empowered]
    unrolled = [f.domain for f in event.fronts if not f.rolled]
    rolls = [button(step, f"Roll {d.title()}", "roll", d) for d in unrolled]
    return [
        mine,
        [button(step, _favour(f), "favour", f.domain) for f in favoured],
        *breach_menu(event.breaches),
        rolls or [button(step, "GM: End the phase", "next")],
    ]


def _own(*steps: Step) -> list[Button]:
    """For whoever presses."""
    return offers.buttons(for_anyone(*steps))


def _clocks(event: Board) -> list[Button]:
    return [reusable_button("Clocks…", actions.CLOCKS, "list", keep=True)] if event.clocks else []


def _plan(event: Board) -> list[Button]:
    ending = event.last or not event.length
    return [button(event.step, "Dark plan…", "plan", opens=True)] if ending else []


def _favour(front: FrontLine) -> str:
    return f"{'Free' if front.threat else 'Empower'} {front.domain.title()}"
