"""The private cards of a fight: the GM's view, a fighter's panel, an NPC, and the forecast."""

from collections.abc import Sequence

from bot.ui.cards import MAX_OPTIONS, MAX_ROWS, Button, ButtonAction, Card, Menu, Option, Tone
from bot.ui.markdown import counted, dotted, escape, place
from bot.ui.registry import CardRegistry
from cogs.games.superdead.combat.cards.results import latest_lines
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.npcs import scores
from cogs.games.superdead.heroes.cards.sheets import listed
from cogs.kit.boards import reusable_button
from rules.games.superdead.combat.battlefield import report
from rules.games.superdead.combat.battlefield.board import Screened
from rules.games.superdead.combat.forecast import MAX_ROUNDS, Ending
from rules.games.superdead.combat.orders import Panel
from rules.games.superdead.combat.rounds.morale import MoraleTested
from rules.games.superdead.harm.standing_orders import OrdersGiven
from rules.games.superdead.model.fight import Extra
from rules.games.superdead.model.state import SuperPlay

_FOES_IN_FULL = 10


def screened(event: Screened, registry: CardRegistry) -> Card:
    fight = event.fight
    foes = [*fight.hidden.values(), *(each for each in fight.extras if each.count)]
    foes.sort(key=lambda each: not each.standing)
    lines = [
        _foe(foe, event.plans.get(foe.id), event.gaps.get(foe.id), hidden=foe.id in fight.hidden)
        for foe in foes[:_FOES_IN_FULL]
    ]
    if rest := [f"{foe.name} {_numbers(foe)}" for foe in foes[_FOES_IN_FULL:]]:
        lines.append(listed(rest, 1200))
    if event.happenings:
        lines += [
            "",
            "__Behind the screen__",
            *latest_lines([registry.draw(e) for e in event.happenings], 1000),
        ]
    seen = {**{foe.id: foe.name for foe in foes if foe.id not in fight.hidden}, **event.heroes}
    everyone = {**{key: f"{foe.name} (hidden)" for key, foe in fight.hidden.items()}, **seen}
    buttons = [
        Button(label="Refresh", action=actions.FIGHT_SCREEN, args=fight.id),
        *(
            [Button(label="Merge into a horde", action=actions.FIGHT_MERGE, args=fight.id)]
            if event.could_merge
            else []
        ),
        Button(label="End fight", action=actions.FIGHT_END, args=fight.id, style="danger"),
    ]
    menus = [_menu("Orders and rulings for…", actions.FIGHT_PANEL, fight.id, everyone)]
    menus += (
        []
        if fight.showdown
        else [_menu("Opportunity fire at…", actions.FIGHT_EXPOSE, fight.id, seen)]
    )
    menus.append(_menu("Bring in…", actions.FIGHT_JOIN, fight.id, event.absent))
    wavering = [foe.name for foe in fight.extras if foe.id in fight.wavering]
    lines += [f"🏳️ **Ready to break:** {listed(wavering)}"] if wavering else []
    return Card(
        title=f"GM's view: {event.title}",
        lines=lines or ["No foes are left."],
        status="These groups are enough for a horde, if you merge them."
        if event.could_merge
        else "",
        tone=Tone.SECRET,
        rows=[
            *[_morale_row(fight.id)] * bool(wavering),
            *(menu for menu in menus if menu.options),
            buttons,
        ],
    )


def morale_tested(event: MoraleTested) -> Card:
    if not event.breaking:
        return Card(title="The foes hold their nerve", tone=Tone.SECRET, why=["morale"])
    return Card(
        title=f"🏳️ Ready to break: {listed(event.breaking, 150)}",
        lines=["They will run, or give up if they are hand to hand."],
        tone=Tone.SECRET,
        rows=[_morale_row(event.fight_id)],
        why=["morale"],
    )


def _morale_row(fight_id: str) -> list[Button]:
    return [
        reusable_button("They break", actions.FIGHT_MORALE, fight_id, 1, style="primary"),
        reusable_button("They stand", actions.FIGHT_MORALE, fight_id, 0),
    ]


def fights(play: SuperPlay) -> dict[str, Card]:
    """From any channel, since a fight's own may have been deleted."""
    return {
        fight.id: Card(
            title=report.title(fight),
            status=f"in {place(fight.channel_id)}",
            tone=Tone.SECRET,
            rows=[[Button(label="End fight", action=actions.FIGHT_END, args=fight.id)]],
        )
        for fight in play.state.fights.values()
    }


def panel(event: Panel) -> Card:
    """Four menus to a page, and a row to turn it."""
    names, room = list(event.settings), MAX_ROWS - 1
    args = f"{event.fight_id},{event.fighter_id}"
    page = event.page if event.page * room < len(names) else 0
    menus = []
    for name in names[page * room : (page + 1) * room]:
        setting = event.settings[name]
        options = [
            Option(label=label, value=value, chosen=value in setting.current)
            for value, label in list(setting.options.items())[:MAX_OPTIONS]
        ]
        picks = (0, MAX_OPTIONS) if setting.several else (1, 1)
        menus.append(
            Menu(
                placeholder=f"{name.title()}…",
                action=actions.FIGHT_DIAL,
                args=f"{args},{page},{name}",
                options=options,
                picks=picks,
            )
        )
    buttons = [
        (
            len(names) > room,
            Button(label="More settings", action=actions.FIGHT_PANEL, args=f"{args},{page + 1}"),
        ),
        (
            event.hidden,
            Button(label="Reveal", action=actions.FIGHT_REVEAL, args=args, style="primary"),
        ),
        (event.foe, Button(label="Remove", action=actions.FIGHT_REMOVE, args=args, style="danger")),
        (event.foe, Button(label="Back", action=actions.FIGHT_SCREEN, args=event.fight_id)),
        (
            not event.foe,
            Button(
                label="Call a Super Phase",
                action=actions.FIGHT_SUPER,
                args=event.fight_id,
                keeps_card=True,
            ),
        ),
    ]
    return Card(
        title=f"Orders for {escape(event.name)}",
        lines=["Each choice applies at once. Weapons and targets carry over to later rounds."],
        rows=[*menus, [button for applies, button in buttons if applies]],
    )


def orders_given(event: OrdersGiven) -> Card:
    return Card(
        title=f"{escape(event.name)}'s standing orders",
        lines=[f"**{name.title()}:** {order}" for name, order in event.orders],
        status="When the GM goes on without you, “ask” uses armour and never soaks. "
        "A fifth wound always waits for you.",
    )


def forecast(heroes: Sequence[str], endings: Sequence[Ending]) -> Card:
    def share(count: int) -> str:
        return f"**{count / len(endings):.0%}**"

    def risks(names: set[str]) -> str:
        return dotted(
            f"bitten {share(sum(bool(each.bitten & names) for each in endings))}",
            f"disfigured {share(sum(bool(each.disfigured & names) for each in endings))}",
            f"dead {share(sum(bool(each.dead & names) for each in endings))}",
        )

    lines = [
        f"**Anyone:** {risks(set(heroes))}",
        "",
        *(f"{escape(name)}: {risks({name})}" for name in heroes),
    ]
    margin = len(endings) ** -0.5  # 95% confidence, at the worst
    if unfinished := sum(not each.finished for each in endings):
        lines.append(f"Still going after {MAX_ROUNDS} rounds: {share(unfinished)}")
    return Card(
        title="Forecast",
        lines=lines,
        status=f"From {counted(len(endings), 'play-through')}, so give or take {margin:.0%}. "
        "Heroes attack what is in range, run from hordes, never surge, and soak only to escape a "
        "fifth wound. No more zombies come.",
        tone=Tone.SECRET,
    )


def _foe(foe: Extra, plan: str | None, gap: int | None, *, hidden: bool) -> str:
    powers = foe.npc.sheet.powers if foe.npc else []
    return dotted(
        f"{'🔒 ' if hidden else ''}**{escape(foe.name)}** {_numbers(foe, ' wounds')}",
        " ".join(scores(foe.npc)) if foe.npc else None,
        listed([f"{power.name} +{power.rank}" for power in powers], 50),
        None if foe.side == "foe" else foe.side,
        "leader" if foe.leader else None,
        None if gap is None else f"{gap:,} ft from an enemy",
        "hidden" if hidden else escape((plan or "")[:60]),
    )


def _numbers(foe: Extra, unit: str = "") -> str:
    if foe.npc and not foe.kind:
        return f"{foe.npc.wounds}/{foe.npc.toughness}{unit}"
    return f"×{foe.count}"


def _menu(placeholder: str, action: ButtonAction, fight_id: str, names: dict[str, str]) -> Menu:
    options = [Option(label=name, value=key) for key, name in list(names.items())[:MAX_OPTIONS]]
    return Menu(placeholder=placeholder, action=action, args=fight_id, options=options)
