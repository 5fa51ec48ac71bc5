"""A phase's result card, with a button for each decision that it waits for."""

from collections.abc import Sequence

from bot.ui.cards import MAX_ROWS, Button, ButtonAction, Card, Option, Pings, Rows, Tone
from bot.ui.markdown import clip, counted, dotted
from bot.ui.registry import CardRegistry
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.sheets import listed
from cogs.games.superdead.heroes.cards.wounds import hit_buttons
from cogs.kit.boards import reusable_button, reusable_menu
from rules.core.events import Event
from rules.games.superdead.combat.battlefield.board import Report
from rules.games.superdead.combat.battlefield.events import Attacked
from rules.games.superdead.harm.bites import Bitten

_ROOM = 3300


def report(event: Report, registry: CardRegistry) -> Card:
    waiting = [
        *(f"{hit.name} to take or soak {counted(hit.hit.wounds, 'wound')}" for hit in event.hits),
        *(f"{name} to dodge {counted(count, 'time')}" for name, count in event.lunges.items()),
        *(f"{name} to give up a rank" for name, _ in event.duel_losses.values()),
        *(["the GM"] if event.wild_surge or event.engulfed else []),
    ]
    # The line of the failed dodge already tells of the bite.
    told = [each for each in _without_misses(event.happenings) if not isinstance(each, Bitten)]
    cards = [registry.draw(each) for each in told]
    return Card(
        title=f"{event.title}: results",
        lines=latest_lines(cards),
        status=dotted(
            f"Foes left: {event.foes_left}",
            f"⏳ **Waiting for** {listed(waiting)}" if waiting else None,
        ),
        tone=Tone.WARNING if waiting else Tone.PLAIN,
        rows=_decisions(event)[: MAX_ROWS - 1],
        why=list(dict.fromkeys(key for card in cards for key in card.why))[:6],
        pings=Pings(members=event.pings) if event.pings else None,
    )


def latest_lines(cards: Sequence[Card], room: int = _ROOM) -> list[str]:
    """What doesn't fit goes from the top, since the end is what people are answering."""
    lines = [
        line
        for card in cards
        for line in [*([f"**{card.title}**"] if card.title else []), *card.lines]
    ]
    kept: list[str] = []
    for line in reversed(lines):
        room -= len(line) + 1
        if room < 0:
            return [f"… {len(lines) - len(kept)} earlier lines", *reversed(kept)]
        kept.append(line)
    return lines


def _without_misses(happenings: Sequence[Event]) -> list[Event]:
    """A crowd's misses have no dice to show, so only the first few get a line."""
    misses = [e for e in happenings if isinstance(e, Attacked) and not (e.hit or e.saved or e.used)]
    return [each for each in happenings if not any(each is miss for miss in misses[12:])]


def _decisions(event: Report) -> Rows:
    def button(label: str, action: ButtonAction, *args: object) -> Button:
        return reusable_button(label, action, event.fight_id, *args)

    rows: Rows = []
    if event.engulfed:
        devoured = button("GM: Confirm devoured", actions.FIGHT_DEVOUR, 1).model_copy(
            update={"style": "danger"}
        )
        rows.append([devoured, button("GM: Overrule", actions.FIGHT_DEVOUR, 0)])
    if event.wild_surge:
        power, victim = event.wild_surge
        strikes = f"GM: {clip(power, 25)} strikes {clip(victim, 25)}"
        rows.append(
            [
                button(strikes, actions.FIGHT_WILD, event.mark, 1),
                button("GM: It goes wide", actions.FIGHT_WILD, event.mark, 0),
            ]
        )
    if event.feat:
        thing = event.feat.crushes_with
        crush = [button(f"GM: Crush with a {thing}", actions.FIGHT_FEAT, 1)] if thing else []
        rows.append([*crush, button("GM: Hold them a round", actions.FIGHT_FEAT, 0)])
    if event.lunges:
        rows.append(
            [
                button("Dodge", actions.FIGHT_DODGE, event.mark).model_copy(
                    update={"style": "primary"}
                )
            ]
        )
    for hero_id, (name, powers) in event.duel_losses.items():
        options = [Option(label=f"{p.name} +{p.rank}", value=p.name) for p in powers if p.rank]
        args = f"{event.fight_id},{event.mark},{hero_id}"
        rows += reusable_menu(f"{name} gives up a rank of…", actions.FIGHT_PAY, options, args)
    # One row for each hero, so that nobody's hits keep another's off the card.
    firsts = {hit.hit.hero_id: hit for hit in reversed(event.hits)}
    rows += [hit_buttons(hit, f"{clip(hit.name, 20)}: ") for hit in reversed(firsts.values())]
    namings = [
        button(f"{clip(name, 20)}: Name the injury", actions.FIGHT_INJURY, hero_id)
        for hero_id, name in event.unnamed_injuries.items()
    ]
    return [*rows, namings[:5]] if namings else rows
