"""The Hivemind's hosts and its three forms."""

from collections.abc import Sequence
from typing import Literal

from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, read_name
from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed, minions, vitals
from rules.games.undead.model.book import ACTIONS, Action, Upgrade
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Narrated, Notes, Turned
from rules.games.undead.model.sheet import LEARNABLE, MAX_HOSTS, MAX_TALLY, Pack, Sheet
from rules.games.undead.model.state import Awakened, UndeadPlay

FEATURES = ["gear", "essence", *ACTIONS, *LEARNABLE]
Shift = Literal["spawn", "take", "mastermind", "rampage"]


def shifts(who: Awakened) -> list[Shift]:
    """What it can do with its hosts now."""
    sheet = who.sheet
    can_pay = vitals.has_stress_to_spend(sheet) or not sheet.standing
    possible: dict[Shift, object] = {
        "spawn": sheet.form == "sinister" and can_pay,
        "take": sheet.standing,
        "mastermind": True,
        "rampage": sheet.standing,
    }
    return [shift for shift, can in possible.items() if can and allowed.may(who, "hive")]


def spawn(
    play: UndeadPlay,
    who: Awakened,
    name: str,
    actions: Sequence[Action],
    replacing: str | None = None,
) -> list[Event]:
    """With no host and no stress to give, it still finds one: a piece always survives."""
    sheet = allowed.check(play, who, "hive").sheet
    if sheet.form != "sinister":
        play.bar("Only the sinister form raises hosts from nothing.")
    last_resort = not (sheet.standing or vitals.has_stress_to_spend(sheet))
    host = _occupy(sheet, name, actions, replacing)
    notes = vitals.spend_stress(play, who, int(not last_resort))
    return _told(f"{who.name} raises {host.name}", notes)


def take(
    play: UndeadPlay,
    who: Awakened,
    name: str,
    actions: Sequence[Action],
    upgrade: Upgrade | None,
    replacing: str | None,
) -> list[Event]:
    """A victim becomes a host. In sinister form, naming a host that stands only upgrades it."""
    sheet = allowed.check(play, who, "hive").sheet
    if not sheet.standing:
        play.bar(f"{who.name} has no host to kill with. Spawn one first.")
    held = next((each for each in sheet.standing if fold(each.name) == fold(name)), None)
    host = held if held and upgrade and not replacing else _occupy(sheet, name, actions, replacing)
    if host is held and sheet.form == "mastermind":
        play.bar("A mastermind's kill upgrades only the new host that it makes. Give a new name.")
    notes = minions.improve(play, host, upgrade) if upgrade else []
    free = sheet.form == "mastermind" and host is not held
    notes += vitals.spend_stress(play, who, int(bool(upgrade) and not free))
    return _told(f"{who.name} spreads into {host.name}", notes + minions.regroup(who))


def mastermind(
    play: UndeadPlay,
    who: Awakened,
    name: str,
    actions: Sequence[Action],
    tier: int,
    features: Sequence[str],
    replacing: str | None,
) -> list[Event]:
    sheet = allowed.check(play, who, "hive").sheet
    picked = list(dict.fromkeys(choose(each, FEATURES, "feature") for each in features))
    repeated = any(sum(each in kind for each in picked) > 1 for kind in (ACTIONS, LEARNABLE))
    if len(picked) != tier or repeated:
        raise Refusal(
            f"Give {tier} features, one for each tier, with commas: an action to have 3 dots, "
            "gear, an ability, or essence. Each kind can be picked once."
        )
    host = _occupy(sheet, name, actions, replacing)
    host.adventurer, sheet.form = True, "mastermind"
    host.dots = {**host.dots, **{action: 3 for action in ACTIONS if action in picked}}
    host.ability = next((each for each in picked if each in LEARNABLE), None)
    host.upgrades = ["equipped"] if "gear" in picked else []
    notes = [f"It keeps: {', '.join(picked)}."]
    notes += vitals.feed_all(play) if "essence" in picked else []
    return [Turned(title=f"{who.name} wears {host.name}", notes=notes, why=["hivemind"])]


def rampage(play: UndeadPlay, who: Awakened) -> list[Event]:
    sheet = allowed.check(play, who, "hive").sheet
    if not sheet.standing:
        raise Refusal("A rampage is made of hosts, and there are none. Spawn one first.")
    sheet.rampage = sum(3 if h.adventurer else 2 if h.upgrades else 1 for h in sheet.standing)
    sheet.packs, sheet.form = [], "rampage"
    return _told(f"{who.name} rampages", [f"Every roll is now {sheet.rampage}d, with scale."])


def wear_down(who: Awakened, throw: Throw) -> Notes:
    sheet = who.sheet
    lost = sum(face <= 3 for face in throw.faces[: sheet.rampage])
    sheet.rampage = min(sheet.rampage - lost + (throw.result == "critical"), MAX_TALLY)
    if sheet.rampage:
        return [f"The rampage has {sheet.rampage}d left."]
    sheet.form = "sinister"
    return ["The rampage is spent, and the sinister form remains."]


def _occupy(sheet: Sheet, name: str, actions: Sequence[Action], replacing: str | None) -> Pack:
    replaced = minions.find(sheet, replacing) if replacing else None
    sheet.packs = [each for each in sheet.standing if each is not replaced]
    if len(sheet.packs) >= MAX_HOSTS:
        raise Refusal(f"A Hivemind has {MAX_HOSTS} hosts at most. Say which one this replaces.")
    if any(fold(each.name) == fold(name) for each in sheet.packs):
        raise Refusal(f"There is a host called {name} already. Give another name.")
    host = Pack(name=read_name(name), dots=minions.rate(actions))
    minions.add(sheet, host)
    return host


def _told(title: str, notes: Notes) -> list[Event]:
    return [Narrated(title=title, notes=notes, why=["hivemind"])]
