"""The board, and the GMs' cards for zombies. Its buttons carry the turn, and so need no prompt."""

from bot.ui.cards import Button, ButtonAction, Card, Option, Pings, Rows, Style, Tone
from bot.ui.markdown import counted, dotted, escape, place
from cogs.games.squad.cards import actions
from cogs.games.squad.cards.lines import hit_points, treatments
from cogs.kit.boards import reusable_button, reusable_menu
from rules.games.squad.combat import board
from rules.games.squad.combat.board import Board, SurvivorLine, ZombieLine
from rules.games.squad.heroes import npcs
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model.book import BOOK
from rules.games.squad.model.state import Npc, SquadPlay

_LEGEND = "*High numbers go first. A zombie's is also the roll that hits it.*"
_A_ROW = 5
_MOVES = [
    (Move.ATTACK, "Attack", actions.ATTACK),
    (Move.ATTACK, "Attack with…", actions.ASK_ATTACK),
    (Move.OPENING, "Make an opening", actions.OPENING),
    (Move.FALL_BACK, "Fall back", actions.FALL_BACK),
    (Move.RUN, "Run", actions.RUN),
    (Move.PASS, "Pass", actions.PASS),
]


def fights(play: SquadPlay) -> dict[str, Card]:
    """From any channel, since a fight's own may have been deleted."""
    return {
        each.id: Card(
            title=f"Round {each.round}",
            status=f"in {place(each.channel_id)}",
            tone=Tone.SECRET,
            rows=[[Button(label="End fight", action=actions.END, args=f"{each.id},{each.turn}")]],
        )
        for each in play.state.battles.values()
    }


def board_card(event: Board) -> Card:
    up = next((e.vitals.name for e in event.order if e.up and isinstance(e, SurvivorLine)), None)
    turn = f"{escape(up)}'s turn" if up else "the zombies' turn"
    return Card(
        title=dotted(f"⚔️ Round {event.round}: {turn}", "in water" if event.in_water else None),
        lines=[f"{'▶️' if each.up else '▫️'} {_line(each)}" for each in event.order],
        status="".join(f"\n{line}" for line in _advice(event)),
        tone=Tone.WARNING,
        rows=_survivors_turn(event) if up else _zombies_turn(event),
        why=["order", "attack", "zombie", "opening", "move", "run"],
        pings=Pings(members=event.pings) if event.pings else None,
    )


def screened(event: board.Screened) -> Card:
    lines = [f"**{escape(z.label)}** · {z.hp}/{z.max_hp} HP\n{_numbers(z)}" for z in event.zombies]
    usual = f"Unless noted, only {escape(event.killed_by)} kills." if event.killed_by else ""
    return Card(title="The zombies", lines=lines, status=usual, tone=Tone.SECRET)


def npc_shown(event: npcs.NpcShown) -> Card:
    return Card(
        title=escape(event.npc.name) + (" is forgotten" if event.removed else ""),
        lines=[f"{event.npc.max_hp} HP", _numbers(event.npc)],
        status="" if event.removed else "`/squad fight` brings it on.",
        tone=Tone.SECRET,
    )


def weakness_set(event: npcs.WeaknessSet) -> Card:
    means = f"Only {escape(event.killed_by)}" if event.killed_by else "Anything"
    return Card(
        title=f"{means} kills a zombie",
        lines=["One with a weakness of its own keeps that. The table isn't told."],
        tone=Tone.SECRET,
        why=["means"],
    )


def _numbers(npc: Npc) -> str:
    dice = {"Grip": npcs.grip(npc), "Charge": npc.charge, "Bite": npc.bite}
    body = f"Hit on {BOOK.classes[npc.rank].number}+ ({npc.rank}) · Move {npcs.move(npc)}\n"
    return body + dotted(
        *(f"{attack} d{die}" for attack, die in dice.items() if die),
        *npc.powers,
        f"killed only by {escape(npc.killed_by)}" if npc.killed_by else None,
    )


def _line(line: SurvivorLine | ZombieLine) -> str:
    if isinstance(line, SurvivorLine):
        name = f"`{line.initiative}` **{escape(line.vitals.name)}**"
        return dotted(name, hit_points(line.vitals), *line.marks)
    name = f"`{line.number}` 🧟 {escape(line.name)}"
    prey = dotted(
        f"{line.distance} away" if line.distance else None,
        f"{'after' if line.distance else 'on'} {escape(line.prey)}" if line.prey else None,
    )
    return f"{name}\n↳ {dotted(line.wear, prey)}" if line.wear else dotted(name, prey)


def _survivors_turn(event: Board) -> Rows:
    """Only moves that can come to something. Pass joins the GM's row when the first is full."""
    own = [_button(event, label, action) for move, label, action in _MOVES if move in event.moves]
    own[0].style = "primary"
    crowd = sum(isinstance(each, ZombieLine) for each in event.order) > 1
    return [
        own[:_A_ROW],
        *_menu(event, "Attack another…", actions.ATTACK, event.attacks if crowd else None),
        *_menu(event, "Head shot…", actions.HEADSHOT, event.headshots),
        *treatments(event.treatments, actions.TREAT, event.battle_id, event.turn),
        [*own[_A_ROW:], _button(event, "GM: Skip", actions.NEXT), *_gms_own(event)],
    ]


def _zombies_turn(event: Board) -> Rows:
    prey = [Option(label=name, value=key) for key, name in event.prey.items()]
    menu = reusable_menu("GM: They all go for…", actions.NEXT, prey, event.battle_id, event.turn)
    roll = _button(event, "GM: Zombies' turn", actions.NEXT)
    return [*(menu if prey[1:] else []), [roll, *_gms_own(event)]]


def _gms_own(event: Board) -> list[Button]:
    return [
        _button(event, "GM: View", actions.SCREEN),
        _button(event, "GM: End fight", actions.END),
    ]


def _menu(event: Board, placeholder: str, action: ButtonAction, shots: board.Shots | None) -> Rows:
    options = [
        Option(label=each.name, value=each.id, note=f"d{shots.die} against {each.number}")
        for each in event.order
        if isinstance(each, ZombieLine) and shots and each.id in shots.zombie_ids
    ]
    return reusable_menu(placeholder, action, options, event.battle_id, event.turn)


def _advice(event: Board) -> list[str]:
    higher = counted(event.openings, "die", "dice")
    lines = [f"**An opening:** the next attack is {higher} higher."] if event.openings else []
    if event.attacks and not event.attacks.zombie_ids:
        lines.append(f"A d{event.attacks.die} can't hit any of them. An opening makes it larger.")
    return [*lines, *([_LEGEND] if event.round == 1 else [])]


def _button(event: Board, label: str, action: ButtonAction, style: Style = "secondary") -> Button:
    return reusable_button(label, action, event.battle_id, event.turn, style=style)
