"""The buttons for what a character might do next."""

from collections.abc import Iterable, Sequence

from bot.ui.cards import Button, Card, Rows, Tone
from bot.ui.markdown import escape
from cogs.games.undead.cards import actions
from cogs.games.undead.cards.tray_picks import TO_THE_RESCUE, Tray, tag
from cogs.kit.boards import reusable_button
from rules.campaigns.whereabouts import EVERYONE
from rules.games.undead import next_steps
from rules.games.undead.model.book import ATTRIBUTES, Step
from rules.games.undead.model.reports import Offer
from rules.games.undead.model.state import Awakened, UndeadPlay

_A_ROW = 4  # which leaves room for Why?
_PICKERS: dict[Step, str] = {
    "emerge": "Rise as a zombie…",
    "advance": "Advance…",
    "minions": "Minions…",
    "hive": "Hosts…",
    "use": "Use…",
    "harm": "Harm…",
    "defend": "Defense…",
    "harvest": "Foul Harvest…",
    "avenge": "Avenge…",
    "decide": "Fill in the mark…",
    "move": "My move…",
}
_AT_ONCE: dict[Step, str] = {
    "perish": "Take the blow",
    "feed": "Eat a brain",
    "leave": "Leave the stand-in",
    "refuse": "Refuse (1 stress)",
    "pay": "Pay essence instead",
}
# Only the sheet makes a resistance deadly, so that an old card puts nobody's life at stake.
_TRAYS: dict[Step, tuple[str, str]] = {
    "act": ("Roll…", "action"),
    "resist": ("Resist…", "resist"),
    "resist death": ("Resist death…", "resist"),
    "knell": ("Death knell…", "knell"),
}


def in_rows(buttons: Sequence[Button], width: int = _A_ROW) -> Rows:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def buttons(offers: Iterable[Offer]) -> list[Button]:
    """Two that would do the same are one."""
    found = (button for offer in offers for button in _buttons(offer))
    return list({(each.action, each.args): each for each in found}.values())


def own_rows(who: Awakened, steps: Iterable[Step]) -> Rows:
    return in_rows(buttons(Offer(step=step, character_id=who.id) for step in steps))


def instead(play: UndeadPlay, who: Awakened, reason: str) -> Card:
    """For one who pressed a button that isn't for them now: why, and what is."""
    return Card(
        title=f"What {escape(who.name)} can do",
        lines=[escape(reason)],
        rows=own_rows(who, next_steps.open_to(play, who)),
        tone=Tone.WARNING,
    )


def _buttons(offer: Offer) -> list[Button]:
    step, who = offer.step, offer.character_id
    whose = f"{offer.name}: " if offer.name else ""
    if step == "shield":
        tray = Tray(who, "resist", other=tag(offer.name or EVERYONE))
        return [_opens(f"Resist for {offer.name or 'others'}…", tray, TO_THE_RESCUE)]
    if step in _TRAYS:
        label, kind = _TRAYS[step]
        return [_opens(whose + label, Tray(who, kind, body=offer.body))]
    if step in _PICKERS:
        args = [step, who, *filter(None, [offer.body])]
        return [reusable_button(whose + _PICKERS[step], actions.OFFER, *args, keep=True)]
    if step == "brace":
        return [
            Button(label=f"Shock {each.title()}", action=actions.DO, args=f"brace,{who},{each}")
            for each in ATTRIBUTES
        ]
    if not who:
        return [reusable_button(_AT_ONCE[step], actions.DO, step, who)]
    return [Button(label=whose + _AT_ONCE[step], action=actions.DO, args=f"{step},{who}")]


def _opens(label: str, tray: Tray, part: str = "") -> Button:
    return reusable_button(label, actions.TRAY, f"{part};{tray.packed()}", keep=True)
