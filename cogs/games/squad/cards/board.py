"""The board, and the GMs' cards for zombies. Its buttons carry the turn, and so need no prompt."""

from bot.ui.cards import Button, ButtonAction, Card, Option, Pings, Rows, Style, Tone
from bot.ui.markdown import dotted, escape, place
from cogs.games.squad.cards import actions
from cogs.games.squad.cards.lines import hit_points, treatments
from cogs.kit.boards import reusable_button, reusable_menu
from rules.games.squad.combat import board
from rules.games.squad.combat.board import Board, SurvivorLine, ZombieLine
from rules.games.squad.heroes import npcs
from rules.games.squad.model.book import BOOK
from rules.games.squad.model.ladder import step
from rules.games.squad.model.state import Npc, SquadPlay

_LEGEND = "\n*High numbers go first. A zombie's is also the roll that hits it.*"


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
    gm = [
        _button(event, "GM: Skip", actions.NEXT)
        if up
        else _button(event, "GM: Zombies' turn", actions.NEXT, "primary"),
        _button(event, "GM: View", actions.SCREEN),
        _button(event, "GM: End fight", actions.END),
    ]
    turn = f"{escape(up)}'s turn" if up else "the zombies' turn"
    return Card(
        title=dotted(f"⚔️ Round {event.round}: {turn}", "in water" if event.in_water else None),
        lines=[f"{'▶️' if each.up else '▫️'} {_line(each)}" for each in event.order],
        status=_LEGEND if event.round == 1 else "",
        tone=Tone.WARNING,
        rows=[*(_turn_rows(event, event.survival) if event.survival else []), gm],
        why=["order", "attack", "zombie", "run"],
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
    prey = f"on {escape(line.prey)}" if line.prey else None
    return f"{name}\n↳ {dotted(line.wear, prey)}" if line.wear else dotted(name, prey)


def _turn_rows(event: Board, survival: int) -> Rows:
    buttons = [
        _button(event, "Attack", actions.ATTACK, "primary"),
        _button(event, "Run", actions.RUN),
        _button(event, "Pass", actions.PASS),
    ]
    targets = _menu(event, "Attack another…", actions.ATTACK, survival)
    heads = _menu(event, "Head shot…", actions.HEADSHOT, step(survival, -1))
    return [
        buttons,
        *(targets if sum(isinstance(each, ZombieLine) for each in event.order) > 1 else []),
        *heads * event.headshots,
        *treatments(event.patients, actions.TREAT, f"{event.battle_id},{event.turn}"),
    ]


def _menu(event: Board, placeholder: str, action: ButtonAction, die: int) -> Rows:
    options = [
        Option(
            label=each.name,
            value=each.id,
            note=f"d{die} {'against' if die >= each.number else 'cannot reach'} {each.number}",
        )
        for each in event.order
        if isinstance(each, ZombieLine)
    ]
    return reusable_menu(placeholder, action, options, event.battle_id, event.turn)


def _button(event: Board, label: str, action: ButtonAction, style: Style = "secondary") -> Button:
    return reusable_button(label, action, event.battle_id, event.turn, style=style)
