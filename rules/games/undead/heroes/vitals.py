"""Stress, essence, shock and recovery."""

from rules.campaigns import characters
from rules.core.refusal import Refusal
from rules.games.undead.model.book import ATTRIBUTES, TWISTS, Attribute
from rules.games.undead.model.reports import Notes
from rules.games.undead.model.sheet import MAX_STRESS
from rules.games.undead.model.state import Awakened, UndeadPlay

_WAY_BACK = {
    "destroyed": "is destroyed. Reflect in the conquest phase, or play a stand-in: /undead zombie.",
    "ritual": "is waiting for a ritual. Play a stand-in meanwhile with /undead zombie.",
    "zombie": "has yet to reawaken. Use /undead zombie in a raid.",
    "gone": "is gone for good. Make another with /character create.",
}


def awake(who: Awakened) -> Awakened:
    if who.sheet.fate != "awake":
        raise Refusal(f"{who.name} {_WAY_BACK[who.sheet.fate]}")
    if who.sheet.zombie:
        way_out = "leave" if who.sheet.zombie.stand_in else "awaken"
        raise Refusal(f"{who.name} is a mere zombie for now. Use /undead zombie do:{way_out}.")
    return who


def present(play: UndeadPlay) -> list[Awakened]:
    on_stage = characters.on_stage(play)
    return [each for each in on_stage if each.sheet.fate == "awake" and not each.sheet.zombie]


def knows(play: UndeadPlay, who: Awakened, ability: str) -> bool:
    return ability in ("Basics", *who.sheet.known, *play.state.conquest.abilities)


def take_stress(who: Awakened, amount: int) -> Notes:
    sheet = who.sheet
    if not amount:
        return []
    sheet.stress = max(0, min(sheet.stress + amount, MAX_STRESS))
    notes = [f"{who.name}: {amount:+} stress, now {sheet.stress}/{MAX_STRESS}."]
    if sheet.stress == MAX_STRESS and not sheet.mindless:
        sheet.mindless, sheet.compel = True, "outburst"
        notes.append(f"{who.name} goes mindless! Their next action is an impulse's outburst.")
    return notes


def spend_stress(play: UndeadPlay, who: Awakened, amount: int) -> Notes:
    if not amount or who.sheet.compel == "outburst":
        return []
    if who.sheet.mindless:
        play.bar(f"{who.name} is mindless, and has no stress to spend until recovery.")
    return take_stress(who, amount)


def gain_essence(who: Awakened) -> Notes:
    sheet = who.sheet
    full = sheet.essence >= sheet.max_essence
    sheet.essence = min(sheet.essence + 1, sheet.max_essence)
    note = "essence is full" if full else f"+1 essence, now {sheet.essence}"
    if "Mutation" in sheet.known:
        sheet.add("mutation")
        note += f", and {sheet.mutation} mutation"
    return [f"{who.name}: {note}."]


def feed_all(play: UndeadPlay, but: Awakened | None = None) -> Notes:
    return [note for each in present(play) if each is not but for note in gain_essence(each)]


def spend_essence(play: UndeadPlay, who: Awakened, amount: int) -> Notes:
    if not amount:
        return []
    if who.sheet.essence < amount:
        play.bar(f"That takes {amount} essence, and {who.name} has {who.sheet.essence}.")
    who.sheet.essence = max(0, who.sheet.essence - amount)
    return [f"{who.name}: -{amount} essence, now {who.sheet.essence}."]


def pay_cost(who: Awakened) -> Notes:
    """In stress, or in essence for one who has no stress left to give."""
    if who.sheet.mindless and who.sheet.essence:
        who.sheet.essence -= 1
        return [f"{who.name}: -1 essence, now {who.sheet.essence}."]
    return take_stress(who, 1)


def take_shock(who: Awakened, attribute: Attribute) -> Notes:
    if attribute in who.sheet.shock:
        return [f"{attribute.title()} is shocked already, so it costs instead.", *pay_cost(who)]
    who.sheet.shock = [*who.sheet.shock, attribute]
    return [f"{who.name}: shock, for -1d on the next {attribute.title()} roll."]


def shake_off(who: Awakened, attribute: Attribute) -> Notes:
    sheet = who.sheet
    sheet.shock = [each for each in sheet.shock if each != attribute]
    if "Resurgence" in sheet.known:
        sheet.bank("Resurgence")
    if sheet.exposed and not sheet.shock:
        sheet.exposed = False
        return [f"{who.name} is no longer exposed."]
    return []


def recover(who: Awakened) -> None:
    sheet = who.sheet
    sheet.stress, sheet.mindless, sheet.shock, sheet.exposed = 0, False, [], False
    sheet.supply_used, sheet.defenses_used, sheet.compel, sheet.stumble = 0, [], None, None
    sheet.packs = [
        p for p in sheet.packs if p in sheet.standing or p.special or p.has("expendable")
    ]
    for pack in sheet.packs:
        pack.spent, pack.last_act = [], False
        if pack.condition == "exposed" or pack.has("expendable"):
            pack.condition = "whole"


def settle_debts(who: Awakened) -> Notes:
    sheet = who.sheet
    notes = take_stress(who, sheet.cost_owed)
    for _ in range(sheet.shock_owed):
        clear = [each for each in (sheet.braced, *ATTRIBUTES) if each and each not in sheet.shock]
        notes += take_shock(who, clear[0] if clear else ATTRIBUTES[0])
    sheet.cost_owed, sheet.shock_owed, sheet.braced = 0, 0, None
    return notes


def end_phase(who: Awakened) -> None:
    """What is temporary lapses."""
    sheet = who.sheet
    sheet.temporary, sheet.knell, sheet.in_peril, sheet.stumble = [], False, False, None
    sheet.gifts = [gift for gift in sheet.gifts if gift != "loan"]
    sheet.banked = [name for name in sheet.banked if not TWISTS[name].fleeting]
    sheet.packs = [pack for pack in sheet.packs if not pack.temporary]
    for pack in sheet.packs:
        pack.dots, pack.own_dots = pack.own_dots or pack.dots, None
        pack.loaned, pack.last_act = None, False
