"""The cards for the board, with the buttons of each phase."""

from collections.abc import Sequence

from bot.ui.cards import Button, Card, Option, Rows, Tone
from bot.ui.markdown import counted, dotted, escape, pips
from cogs.games.undead.cards import actions
from cogs.games.undead.cards.reports import buttons
from cogs.kit.boards import reusable_button, reusable_menu
from rules.games.undead.model.book import ABILITIES
from rules.games.undead.model.reports import Offer, Step, offers
from rules.games.undead.model.state import MAX_RATING
from rules.games.undead.world.board import RATING, Board, FrontLine

_TITLES = {
    "planning": "Plan the raid",
    "raid": "The raid",
    "aftermath": "The aftermath",
    "conquest": "The conquest phase",
    "final": "The final conquest",
    "won": "The dead have won",
    "lost": "The living have won",
}


def button(step: int, label: str, *args: str, opens: bool = False) -> Button:
    action = actions.CONQUEST_OPEN if opens else actions.CONQUEST_DO
    return reusable_button(label, action, step, *args)


def power_menu(step: int, powers: Sequence[str]) -> Rows:
    options = [
        Option(label="+1 rating", value=name)
        if name == RATING
        else Option(label=name, value=name, note=ABILITIES[name].summary)
        for name in powers
    ]
    return reusable_menu("Take power…", actions.CONQUEST_DO, options, step, "power")


def board_card(event: Board) -> Card:
    raid, last = event.raid, event.last and event.phase == "planning"
    candle = f"Candle {pips(event.candle, event.length)}/{event.length}" if event.length else None
    waiting = [f"{escape(name)} {left}" for name, left in event.moves.items() if left]
    rift = any("Chaos Rift" in front.abilities for front in event.fronts)
    unborrowed = rift and event.phase == "planning" and not event.rift
    notes = [
        f"🚨 **Assault on {event.assault.title()}**" if event.assault else None,
        f"From the rift: {event.rift}" if event.rift else None,
        "Chaos Rift: borrow an ability with Use." if unborrowed else None,
        f"Dark plan: {escape(event.dark_plan)}" if event.dark_plan else None,
        *(f"⏳ {escape(clock)}" for clock in event.clocks),
        f"Moves left: {', '.join(waiting)}" if waiting else None,
        f"🧟 Yet to rise: {escape(', '.join(event.unrisen))}" if event.unrisen else None,
    ]
    return Card(
        title=f"🕯️ {'The Candle is out' if last else _TITLES[event.phase]}",
        lines=[
            *([f"**{raid.plan.title()}**, for {raid.domain.title()}"] if raid else []),
            dotted(candle, f"Rot {event.least_rot}"),
            *(line for front in event.fronts for line in _front(front)),
            *(["", *filter(None, notes)] if any(notes) else []),
        ],
        status=f"\n*{hint}*" if (hint := _hint(event)) else "",
        tone=Tone.WARNING,
        rows=[row for row in _rows(event) if row],
        why=["domains", "tides", "raid", "aftermath"],
    )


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
        case "conquest" if all(front.rolled for front in event.fronts):
            return "The GM ends the phase once the moves are made."
        case "conquest":
            return "Make moves first if you want to empower a domain, since each is rolled once."
    return ""


def _front(front: FrontLine) -> list[str]:
    defenses = [f"~~{escape(name)}~~" if met else escape(name) for name, met in front.defenses]
    defenses += [counted(front.secrets, "secret")] if front.secrets else []
    state = "👑 dominated" if front.dominated else "🔥 empowered" if front.empowered else None
    threat = front.threat
    return [
        "",
        dotted(
            f"**{front.domain.title()}** {pips(front.rating, MAX_RATING)}", state, *front.abilities
        ),
        f"Against {escape(front.faction)}",
        f"🛡️ {', '.join(defenses) or 'no defenses'}",
        *([f"⚠️ Threatened: {escape(threat.name)}, tier {threat.tier}"] if threat else []),
    ]


def _rows(event: Board) -> Rows:
    step = event.step
    ending = event.last or not event.length
    plan = [button(step, "Dark plan…", "plan", opens=True)] if ending else []
    final = [*plan, button(step, "GM: Final conquest", "final")] if ending else []
    use = buttons(Offer(step="use", character_id=""))
    match event.phase:
        case "planning" if event.last:
            return [final, use]
        case "planning":
            domains = [event.assault] if event.assault else [f.domain for f in event.fronts]
            raids = [button(step, f"GM: {d.title()} raid…", "raid", d, opens=True) for d in domains]
            return [raids, final, use]
        case "raid" | "final":
            steps: list[Step] = ["act", "emerge"] if event.zombies else ["act"]
            mine = [each for offer in offers("", *steps, "use", "harm") for each in buttons(offer)]
            return [mine, [button(step, "GM: Run the raid…", "desk", opens=True)]]
        case "aftermath":
            dice = [button(step, f"GM: Aftermath {n}d", "aftermath", str(n)) for n in (1, 2, 3)]
            return [*power_menu(step, event.powers), dice]
        case "conquest" if event.threat_owed:
            owed = event.threat_owed
            return [[button(step, f"GM: Threaten {d.title()}", "threaten", d) for d in owed]]
        case "conquest":
            favoured = [f for f in event.fronts if event.boons and not f.empowered]
            unrolled = [f.domain for f in event.fronts if not f.rolled]
            return [
                [button(step, "My move…", "move", opens=True), *use, *plan],
                [button(step, f"Roll {d.title()}", "roll", d) for d in unrolled],
                [button(step, _favour(f), "favour", f.domain) for f in favoured],
                [button(step, "GM: End the phase", "next")],
            ]
    return []


def _favour(front: FrontLine) -> str:
    return f"{'Free' if front.threat else 'Empower'} {front.domain.title()}"
