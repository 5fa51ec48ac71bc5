"""How the board reads. Its buttons have no prompt: what they carry makes a stale press harmless."""

from typing import Literal

from bot.ui.cards import MAX_OPTIONS, Button, Card, Menu, Option, Pings, Tone
from bot.ui.markdown import clip, counted, dotted, escape
from bot.ui.registry import CardRegistry
from cogs.games.superdead.heroes.cards.sheets import listed
from rules.games.superdead.combat import roster
from rules.games.superdead.combat.battlefield import board
from rules.games.superdead.combat.battlefield.board import Board, FoeLine, HeroLine, Turn
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.model.fight import EXCHANGES
from rules.games.superdead.model.items import Band

FEET: dict[Band, str] = {
    "immediate": "immediate (30 ft)",
    "close": "close (300 ft)",
    "near": "near (1,000 ft)",
    "far": "far (over 1,000 ft)",
}
_ONE_LINE_EACH = 12
_MOVES = {
    "hold": "Hold",
    "advance": "Advance",
    "withdraw": "Withdraw",
    "charge": "Reckless",
    "cover": "Cover",
}
_CHASE = {"run": "Run", "hold": "Stay and use a power"}
_ATTACKS = {"melee": "Fight", "shooting": "Attack", "super": "Duel"}
_WHY = {"movement": ["round", "move"], "super": ["duel"], "showdown": ["showdown"], "over": []}


def register(registry: CardRegistry) -> None:
    registry.add(board_card, fight_ended)
    registry.follow(SUPER_DEAD, "state/fights", board.status)
    registry.follow(SUPER_DEAD, "characters", board.status_around)
    for shown_on_every_board in ("settings", "state/house_rules"):
        registry.follow(SUPER_DEAD, shown_on_every_board, board.every_status)


def board_card(event: Board) -> Card:
    title = event.title
    if event.phase == "melee" and event.exchange and not event.resolving:
        title += f", exchange {event.exchange + 1} of {EXCHANGES}"
    lines = ["__**Heroes**__", *map(_hero, event.heroes), "", "__**Foes**__", *_foes(event.foes)]
    rows = _showdown_rows(event, event.turn) if event.turn else _rows(event)
    return Card(
        title=f"⚔️ {title}",
        lines=lines,
        status=_status(event),
        tone=Tone.WARNING,
        rows=rows,
        why=[*_WHY.get(event.phase, ["round", "attack"]), *(["horde"] if event.horde else [])],
        pings=Pings(members=event.pings) if event.pings else None,
    )


def fight_ended(event: roster.FightEnded) -> Card:
    if event.showdown:
        return Card(title="The showdown is over", tone=Tone.SPENT)
    # A recap has only titles, and a bite in a fight has no card of its own.
    toll = f", with {listed(event.bitten, 150)} bitten" if event.bitten else ""
    return Card(
        title=f"The fight is over{toll}",
        lines=[f"It took {counted(event.rounds, 'round')}."],
        tone=Tone.SPENT,
    )


def _hero(hero: HeroLine) -> str:
    sign = "✅" if hero.called_on and hero.declared else "⏳" if hero.called_on else "▫️"
    return dotted(f"{sign} **{escape(hero.name)}**", *hero.marks, escape(clip(hero.plan, 100)))


def _foes(foes: list[FoeLine]) -> list[str]:
    """A crowd is grouped by how things stand with them, so that sixty still fit."""
    if len(foes) <= _ONE_LINE_EACH:
        return [dotted(f"**{escape(_named(foe))}**", _standing(foe)) for foe in foes] or [
            "None in sight."
        ]
    crowds: dict[str, list[str]] = {}
    for foe in foes:
        crowds.setdefault(_standing(foe), []).append(_named(foe))
    return [
        dotted(f"**{len(names)}:** {listed(names, 150)}", state) for state, names in crowds.items()
    ]


def _named(foe: FoeLine) -> str:
    return f"{foe.name} ×{foe.count}" if foe.count else foe.name


def _standing(foe: FoeLine) -> str:
    ranges = [
        f"{FEET[band]} from {listed(names, 60)}" if names else FEET[band]
        for band, names in foe.ranges.items()
    ]
    return dotted(*foe.marks, "; ".join(ranges))


def _status(event: Board) -> str:
    if event.turn:
        return dotted(f"Stakes **{event.turn.stakes}d6**", _whose(event.turn))
    if event.phase == "over" and not event.waiting_for:
        return "Nobody is left to fight."
    waiting = (
        f"Waiting for {listed(event.waiting_for)}" if event.waiting_for else "Waiting for the GM"
    )
    once = (
        "One declaration covers the round." if event.by_post and event.phase == "movement" else None
    )
    crowd = counted(len(event.foes), "foe") if len(event.foes) > _ONE_LINE_EACH else None
    return dotted(crowd, waiting, "Super Phase called" if event.super_phase else None, once)


def _whose(turn: Turn) -> str:
    if turn.name:
        return f"**{escape(turn.name)}'s turn**"
    return f"{escape(turn.picker or 'The GM')} picks who is next"


def _button(
    event: Board,
    label: str,
    action: str,
    *args: object,
    style: Literal["primary", "secondary"] = "secondary",
) -> Button:
    return Button(
        label=label,
        action=action,
        args=",".join(map(str, [event.fight_id, *args])),
        prompt="",
        style=style,
    )


def _rows(event: Board) -> list[list[Button] | Menu]:
    def declare(choice: str, label: str) -> Button:
        return _button(event, label, "fight.declare", event.serial, choice)

    onward = "Go on" if event.resolving or event.phase == "over" else "Resolve"
    onward = (
        "Next"
        if onward == "Resolve" and event.phase == "movement" and not event.by_post
        else onward
    )
    gm = [
        _button(event, f"GM: {onward}", "fight.resolve", event.tick, style="primary"),
        _button(event, "GM: View", "fight.screen"),
        *([_button(event, "GM: End fight", "fight.end")] if event.phase == "over" else []),
    ]
    if event.resolving or not any(hero.called_on for hero in event.heroes):
        return [gm]
    more = [_button(event, "More…" if event.phase == "movement" else "Change…", "fight.panel")]
    if event.free_shots:
        more.insert(0, _button(event, "Opportunity fire", "fight.free_shot", style="primary"))
    if event.phase == "movement":
        moves = [
            declare(move, label) for move, label in (_CHASE if event.horde else _MOVES).items()
        ]
        hold_fire = [declare("pass", "Don't attack")] if event.by_post else []
        # A phone fits three to a line.
        return [moves[:3], [*moves[3:], *more, *hold_fire], gm]
    choices = {"attack": _ATTACKS[event.phase], "surge": "Surge", "pass": "Pass"}
    if event.phase == "melee":
        more.append(declare("stepwise", "One exchange at a time"))
    return [[declare(choice, label) for choice, label in choices.items()], more, gm]


def _showdown_rows(event: Board, turn: Turn) -> list[list[Button] | Menu]:
    def menu(placeholder: str, action: str, options: list[Option]) -> list[Menu]:
        args = f"{event.fight_id},{event.serial},{placeholder[0]}"  # no two ids may be the same
        made = Menu(
            placeholder=placeholder,
            action=action,
            args=args,
            options=options[:MAX_OPTIONS],
            prompt="",
        )
        return [made] if options else []

    gm = [_button(event, "GM: View", "fight.screen")]
    if turn.name is None:
        others = [Option(label=name, value=key) for key, name in turn.candidates.items()]
        return [*menu("Who is next?", "showdown.next", others), gm]
    acts = [Option(label=f"{p.name} +{p.rank}", value=f"0,{p.name}") for p in turn.powers]
    surges = [
        Option(
            label=f"{power.name}, {counted(dice, 'more die', 'more dice')}",
            value=f"{dice},{power.name}",
        )
        for power in turn.powers
        for dice in (1, 2)
    ]
    buttons = [
        _button(event, "Act", "showdown.act", event.serial, style="primary"),
        _button(event, "Flee", "showdown.flee", event.serial),
    ]
    return [
        *menu("Act with…", "showdown.act", acts),
        *menu("Surge with…", "showdown.act", surges),
        [*buttons, *gm],
    ]
