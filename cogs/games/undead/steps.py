"""A character's own buttons: the question that each opens, and the rule that it runs."""

from collections.abc import Callable

from bot.ui.cards import Card
from bot.ui.controls import Form
from cogs.games.undead.cards import minions as minion_cards
from cogs.games.undead.cards import moves, offers, pickers
from cogs.games.undead.cards.tray_picks import tagged
from rules.core.events import Event
from rules.core.parsing import choose, read_list
from rules.games.undead.heroes import advancement, allowed, compels, death, hivemind, minions
from rules.games.undead.heroes.creation import read_actions
from rules.games.undead.model.book import ACTIONS, ATTRIBUTES, UPGRADES, USES, Step, Upgrade
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import abilities, zombies

_USED = {
    "defend": "Defense",
    "harvest": "Foul Harvest",
    "avenge": "Vengeful Demise",
    "decide": "Fill in a mark",
}


def picker(play: UndeadPlay, who: Awakened, name: str, body: int) -> Card | Form:
    if name in _USED:
        return pickers.use_choice(play, who, USES[_USED[name]])
    if name in ("use", "move"):  # each lists only what can be done
        return pickers.use(play, who) if name == "use" else moves.move(play, who)
    cards: dict[str, tuple[Step, Callable[[], Card | Form]]] = {
        "emerge": ("emerge", lambda: pickers.emerge(play, who)),
        "harm": ("harm", lambda: pickers.harm(who, body)),
        "advance": ("advance", lambda: pickers.advance(play, who)),
        "minions": ("minions", lambda: minion_cards.overview(play, who)),
        "pack": ("minions", lambda: minion_cards.pack_card(play, who, body)),
        "raise": ("minions", lambda: minion_cards.raising(who, temporary=False)),
        "conjure": ("minions", lambda: minion_cards.raising(who, temporary=True)),
        "reshape": ("minions", lambda: minion_cards.reshaping(play, who, body)),
        "hive": ("hive", lambda: minion_cards.hive(play, who)),
        "spawn": ("hive", lambda: minion_cards.host_form(who, name)),
        "take": ("hive", lambda: minion_cards.host_form(who, name)),
        "mastermind": ("hive", lambda: minion_cards.host_form(who, name)),
    }
    step, card = cards[name]
    reason = allowed.why_not(who, step)
    return offers.instead(play, who, reason) if reason else card()


def take(play: UndeadPlay, who: Awakened, step: str, values: list[str]) -> list[Event]:
    def pack(tag: str) -> str:
        return tagged(tag, (each.name for each in who.sheet.packs), "pack")

    def harm(kind: str, tag: str = "") -> list[Event]:
        return death.harm(play, who, choose(kind, death.HARMS, "harm"), pack(tag) if tag else None)

    def muster(name: str, ranked: str = "", upgrade: str = "") -> list[Event]:
        actions, temporary = read_actions(ranked), step == "conjure"
        return minions.muster(play, who, name, actions, _upgrade(upgrade), temporary=temporary)

    def occupy(name: str, ranked: str, replacing: str, extra: str = "") -> list[Event]:
        actions, replaced = read_actions(ranked), replacing.strip() or None
        if step == "spawn":
            return hivemind.spawn(play, who, name, actions, replaced)
        if step == "take":
            return hivemind.take(play, who, name, actions, _upgrade(extra), replaced)
        features = read_list(extra)
        return hivemind.mastermind(play, who, name, actions, len(features) or 1, features, replaced)

    return {
        "perish": lambda: death.succumb(play, who),
        "harm": lambda: harm(*values[0].split()),
        "emerge": lambda: zombies.emerge(play, who, choose(values[0], ACTIONS, "action")),
        "feed": lambda: zombies.eat(play, who),
        "leave": lambda: zombies.leave(play, who),
        "refuse": lambda: compels.refuse(play, who),
        "pay": lambda: compels.pay_in_essence(play, who),
        "brace": lambda: compels.brace(play, who, choose(values[0], ATTRIBUTES, "attribute")),
        "advance": lambda: advancement.advance(play, who, values[0]),
        "use": lambda: abilities.use(play, who, *values),
        "minions": lambda: muster(*values),
        "conjure": lambda: muster(*values),
        "upgrade": lambda: muster(pack(values[0]), upgrade=values[1]),
        "reshape": lambda: muster(pack(values[0]), values[1]),
        "morale": lambda: minions.muster(play, who, pack(values[0]), morale=True),
        "dismiss": lambda: minions.dismiss(play, who, pack(values[0])),
        "spawn": lambda: occupy(*values),
        "take": lambda: occupy(*values),
        "mastermind": lambda: occupy(*values),
        "rampage": lambda: hivemind.rampage(play, who),
    }[step]()


def _upgrade(typed: str) -> Upgrade | None:
    return choose(typed, UPGRADES, "upgrade") if typed.strip() else None
