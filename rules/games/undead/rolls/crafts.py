"""Spells and concoctions: who can make which, at what price, and the mark that each leaves."""

from collections.abc import Sequence

from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed, marks, vitals
from rules.games.undead.model.book import Kind, Marking, Twist
from rules.games.undead.model.reports import Notes
from rules.games.undead.model.sheet import Pack, Sheet
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls.twists import Attempt

_PLUNDER = "Grand Corruption"
_MARKS = {
    "spell": Marking(kind="spell", on_board=True, asks="What does it do?"),
    "concoction": Marking(kind="concoction", lasts="kept", asks="What does it do?"),
}


def tiers(play: UndeadPlay, who: Awakened, kind: Kind, pack: Pack | None) -> list[int]:
    """Those that this body could make now."""
    sheet = who.sheet
    if not allowed.may(who, "cast" if kind == "spell" else "brew"):
        return []
    if pack and not sheet.hive:
        return [2] if kind == "spell" and _is_adept(pack, 2) else []
    if kind == "concoction":
        return [] if allowed.objection(play, lambda each: check_supply(each, who)) else [1, 2, 3]
    if "Dark Vessel" in sheet.known and vitals.has_stress_to_spend(sheet):
        return [1, 2, 3]
    return [1, 2] if _PLUNDER in sheet.known or _is_adept(pack, 2) else [1]


def check(
    play: UndeadPlay, who: Awakened, attempt: Attempt, pack: Pack | None, chosen: Sequence[Twist]
) -> None:
    if attempt.kind == "concoction":
        if pack and not who.sheet.hive:
            raise Refusal("Minions don't brew. Do it yourself.")
        check_supply(play, who)
    if attempt.kind != "spell":
        return
    if pack and not (who.sheet.hive or _is_adept(pack, attempt.tier)):
        play.bar("Only adept minions cast, and only one tier 2 spell a cycle.")
    if attempt.tier != 2 and any(twist.name == _PLUNDER for twist in chosen):
        raise Refusal(f"{_PLUNDER} casts at tier 2. Choose that tier, or leave it out.")
    if _takes_stress(attempt, pack, chosen):
        if "Dark Vessel" not in who.sheet.known:
            plunder = f" Add {_PLUNDER} for tier 2." if _PLUNDER in who.sheet.known else ""
            play.bar(f"Only a Lich casts above tier 1.{plunder}")
        vitals.check_price(play, who, stress=1)


def pay(
    play: UndeadPlay, who: Awakened, attempt: Attempt, pack: Pack | None, chosen: Sequence[Twist]
) -> Notes:
    if attempt.kind != "spell":
        return spend_supply(play, who) if attempt.kind == "concoction" else []
    if pack and _is_adept(pack, attempt.tier):
        pack.spent = [*pack.spent, "adept"]
        return [f"{pack.name} has cast its spell for this cycle."]
    return vitals.spend_stress(play, who, int(_takes_stress(attempt, pack, chosen)), acting=True)


def leave_mark(play: UndeadPlay, who: Awakened, kind: Kind, tier: int) -> Notes:
    return marks.leave(play, who, f"Tier {tier} {kind}", _MARKS[kind]) if kind in _MARKS else []


def check_supply(play: UndeadPlay, who: Awakened) -> None:
    sheet = who.sheet
    if "Collector" in sheet.known:
        if not sheet.trophies:
            play.bar(f"Trophies are {who.name}'s supply, and Collector has yet to find one.")
    elif sheet.supply_used >= sheet.max_supply and not _oozing(sheet):
        play.bar(f"{who.name} has no supply left until recovery.")


def spend_supply(play: UndeadPlay, who: Awakened) -> Notes:
    check_supply(play, who)
    sheet = who.sheet
    if "Collector" in sheet.known:
        return []
    if sheet.supply_used >= sheet.max_supply and (pack := _oozing(sheet)):
        pack.spent = [*pack.spent, "oozing"]
        return [f"{pack.name} provides it."]
    sheet.supply_used = min(sheet.supply_used + 1, sheet.max_supply)
    return [f"Supply left: {sheet.max_supply - sheet.supply_used}."]


def _oozing(sheet: Sheet) -> Pack | None:
    return next((p for p in sheet.standing if p.has("oozing") and "oozing" not in p.spent), None)


def _is_adept(pack: Pack | None, tier: int) -> bool:
    return pack is not None and tier == 2 and pack.has("adept") and "adept" not in pack.spent


def _takes_stress(attempt: Attempt, pack: Pack | None, chosen: Sequence[Twist]) -> bool:
    plundered = any(twist.name == _PLUNDER for twist in chosen)
    return attempt.tier > 1 and not (plundered or _is_adept(pack, attempt.tier))
