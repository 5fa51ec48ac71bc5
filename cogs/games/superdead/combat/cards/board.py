"""The fight's board. Its buttons have no prompt: what they carry makes a stale press harmless."""

from bot.ui.cards import Button, ButtonAction, Card, Option, Pings, Rows, Style, Tone
from bot.ui.markdown import clip, counted, dotted, escape
from cogs.games.superdead.combat.picture.battlefield import Battlefield
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.sheets import listed
from cogs.kit.boards import reusable_button, reusable_menu
from rules.games.superdead.combat import roster
from rules.games.superdead.combat.battlefield.board import Board, Turn
from rules.games.superdead.combat.battlefield.board_lines import ExtraLine, HeroLine
from rules.games.superdead.model.fight import EXCHANGES
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.ranges import band_at

FEET: dict[Band, str] = {
    "immediate": "immediate (30 ft)",
    "close": "close (300 ft)",
    "near": "near (1,000 ft)",
    "far": "far (over 1,000 ft)",
}
_ONE_LINE_EACH = 12
_GAPS_SHOWN = 4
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


def board_card(event: Board) -> Card:
    title = event.title
    if event.phase == "melee" and event.exchange and not event.resolving:
        title += f", exchange {event.exchange + 1} of {EXCHANGES}"
    lines = ["__**Heroes**__", *map(_hero, event.heroes)]
    lines += ["", "__**With them**__", *_foes(event.allies)] if event.allies else []
    lines += ["", "__**Foes**__", *_foes(event.foes)]
    lines += ["", *map(escape, event.advice)] if event.advice else []
    rows = _showdown_rows(event, event.turn) if event.turn else _rows(event)
    field = Battlefield(title=event.title, tokens=event.tokens, night=event.night)
    return Card(
        title=f"⚔️ {title}",
        lines=lines,
        status=_status(event),
        tone=Tone.WARNING,
        rows=rows,
        picture=field.picture(can_wait=event.resolving) if event.tokens else None,
        why=[*_WHY.get(event.phase, ["round", "attack"]), *(["horde"] if event.horde else [])],
        pings=Pings(members=event.pings) if event.pings else None,
    )


def fight_ended(event: roster.FightEnded) -> Card:
    if event.showdown:
        return Card(title="The showdown is over", tone=Tone.SPENT)
    # A bite in a fight has no card of its own.
    toll = f", with {listed(event.bitten, 150)} bitten" if event.bitten else ""
    return Card(
        title=f"The fight is over{toll}",
        lines=[f"It took {counted(event.rounds, 'round')}."],
        tone=Tone.SPENT,
    )


def in_feet(gap: int) -> str:
    return f"{gap:,} ft ({band_at(gap)})"


def _hero(hero: HeroLine) -> str:
    sign = "✅" if hero.called_on and hero.declared else "⏳" if hero.called_on else "▫️"
    plan = f"ready: {hero.offer}" if hero.offer and hero.plan == "no attack" else hero.plan
    return dotted(
        f"{sign} **{escape(hero.name)}**", *map(escape, hero.marks), escape(clip(plan, 100))
    )


def _foes(foes: list[ExtraLine]) -> list[str]:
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


def _named(foe: ExtraLine) -> str:
    return f"{foe.name} ×{foe.count}" if foe.count else foe.name


def _standing(foe: ExtraLine) -> str:
    def spell(gap: int) -> str:
        return FEET[band_at(gap)] if foe.horde else in_feet(gap)

    ranges = [
        f"{spell(gap)} from {listed(names, 60)}" if names else spell(gap)
        for gap, names in list(foe.gaps.items())[:_GAPS_SHOWN]
    ]
    return dotted(*foe.marks, "; ".join(ranges))


def _status(event: Board) -> str:
    if event.no_gm and not event.waiting_for:
        return "Waiting for someone to come back"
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
    event: Board, label: str, action: ButtonAction, *args: object, style: Style = "secondary"
) -> Button:
    return reusable_button(label, action, event.fight_id, *args, style=style)


def _rows(event: Board) -> Rows:
    def declare(choice: str, label: str) -> Button:
        # Blue is for what most who look at the board can press, so never for a GM's button.
        style: Style = "primary" if choice == "attack" else "secondary"
        return _button(event, label, actions.FIGHT_DECLARE, event.serial, choice, style=style)

    onward = "Go on" if event.resolving or event.phase == "over" else "Resolve"
    onward = (
        "Next"
        if onward == "Resolve" and event.phase == "movement" and not event.by_post
        else onward
    )
    gm = [
        *[_button(event, f"GM: {onward}", actions.FIGHT_RESOLVE, event.tick)] * event.can_go_on,
        _button(event, "GM: View", actions.FIGHT_SCREEN),
        *([_button(event, "GM: End fight", actions.FIGHT_END)] if event.phase == "over" else []),
    ]
    if event.resolving or not any(hero.called_on for hero in event.heroes):
        return [gm]
    more = [
        _button(event, "More…" if event.phase == "movement" else "Change…", actions.FIGHT_PANEL)
    ]
    if event.free_shots:
        more.insert(0, _button(event, "Opportunity fire", actions.FIGHT_FREE_SHOT, style="primary"))
    if event.phase == "movement":
        moves = [
            declare(move, label) for move, label in (_CHASE if event.horde else _MOVES).items()
        ]
        moves += [declare("sprint", "Run for it")] * (event.no_gm and not event.horde)
        attack = [declare("attack", "Attack"), declare("pass", "Don't attack")]
        # A phone fits three to a line.
        return [moves[:3], [*moves[3:], *more], *[attack] * event.by_post, gm]
    choices = {"attack": _ATTACKS[event.phase], "surge": "Surge", "pass": "Pass"}
    if event.phase == "melee":
        more.append(declare("stepwise", "One exchange at a time"))
    return [[declare(choice, label) for choice, label in choices.items()], more, gm]


def _showdown_rows(event: Board, turn: Turn) -> Rows:
    def menu(placeholder: str, action: ButtonAction, options: list[Option]) -> Rows:
        args = f"{event.fight_id},{event.serial},{placeholder[0]}"  # no two ids may be the same
        return reusable_menu(placeholder, action, options, args)

    gm = [_button(event, "GM: View", actions.FIGHT_SCREEN)]
    if turn.name is None:
        others = [Option(label=name, value=key) for key, name in turn.candidates.items()]
        return [*menu("Who is next?", actions.SHOWDOWN_NEXT, others), gm]
    acts = [Option(label=f"{p.name} +{p.rank}", value=f"0,{p.name}") for p in turn.powers]
    surges = [
        Option(
            label=f"{power.name}, {counted(dice, 'more die', 'more dice')}",
            value=f"{dice},{power.name}",
        )
        for power in turn.powers
        for dice in (1, 2)
    ]
    flight: Style = "danger" if event.no_gm else "secondary"  # with no GM it can end the story
    buttons = [
        _button(event, "Act", actions.SHOWDOWN_ACT, event.serial, style="primary"),
        _button(event, "Flee", actions.SHOWDOWN_FLEE, event.serial, style=flight),
    ]
    return [
        *menu("Act with…", actions.SHOWDOWN_ACT, acts),
        *menu("Surge with…", actions.SHOWDOWN_ACT, surges),
        [*buttons, *gm],
    ]
