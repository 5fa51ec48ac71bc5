"""A phase's result card, with a button for each decision that it waits for."""

from collections import Counter
from collections.abc import Sequence

from bot.ui.cards import MAX_ROWS, Button, ButtonAction, Card, Option, Pings, Rows, Tone
from bot.ui.markdown import clip, counted
from bot.ui.registry import CardRegistry
from cogs.games.superdead.combat.cards.summary import summary
from cogs.games.superdead.common import actions
from cogs.games.superdead.heroes.cards.sheets import listed
from cogs.games.superdead.heroes.cards.wounds import hit_buttons
from cogs.kit.boards import reusable_button, reusable_menu
from rules.games.superdead.combat.battlefield.board import Report
from rules.games.superdead.harm.bites import Bitten

MAX_LINES = 12  # unless the heroes alone need more


def report(event: Report, registry: CardRegistry) -> Card:
    # The line of the failed dodge already tells of the bite.
    told = [each for each in event.happenings if not isinstance(each, Bitten)]
    cards = [registry.draw(each) for each in told]
    needs = [f"⏳ **Waiting for** {need}" for need in _needs(event)]
    room = MAX_LINES - len(["title", "foes left", *needs])
    lines, details = summary(zip(told, cards, strict=True), event.played, room), _lines(cards)
    says_more = len(details) > room or any("🎲" in each and each not in lines for each in details)
    return Card(
        title=f"{event.title}: results",
        lines=lines,
        status="\n".join([f"Foes left: {event.foes_left}", *needs]),
        details=details if says_more else [],
        tone=Tone.WARNING if needs else Tone.PLAIN,
        rows=_decisions(event)[: MAX_ROWS - 1],
        why=list(dict.fromkeys(key for card in cards for key in card.why))[:6],
        pings=Pings(members=event.pings) if event.pings else None,
    )


def latest_lines(cards: Sequence[Card], room: int) -> list[str]:
    """What doesn't fit goes from the top, since the end is what people are answering."""
    lines = _lines(cards)
    kept: list[str] = []
    for line in reversed(lines):
        room -= len(line) + 1
        if room < 0:
            return [f"… {len(lines) - len(kept)} earlier lines", *reversed(kept)]
        kept.append(line)
    return lines


def _lines(cards: Sequence[Card]) -> list[str]:
    return [
        line
        for card in cards
        for line in [*([f"**{card.title}**"] if card.title else []), *card.lines]
    ]


def _needs(event: Report) -> list[str]:
    """A line for each kind of answer."""
    wounds: Counter[str] = Counter()
    for hit in event.hits:
        wounds[hit.name] += hit.hit.wounds
    people = {
        "to take or soak": [f"{name} ({counted(n, 'wound')})" for name, n in wounds.items()],
        "to dodge": [name if n == 1 else f"{name} (×{n})" for name, n in event.lunges.items()],
        "to give up a rank": [name for name, _ in event.duel_losses.values()],
        "to rule on the wild surge": ["the GM"] if event.wild_surge else [],
        "to say if the horde devours them": ["the GM"] if event.engulfed else [],
    }
    return [f"{listed(names)} {deed}" for deed, names in people.items() if names]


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
