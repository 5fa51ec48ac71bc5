"""Stress, essence, shock and recovery."""

from collections.abc import Iterable

from rules.campaigns import characters, whereabouts
from rules.games.undead.heroes import marks
from rules.games.undead.model.book import ATTRIBUTES, TWISTS, Attribute
from rules.games.undead.model.reports import Notes
from rules.games.undead.model.sheet import MAX_STRESS, Sheet
from rules.games.undead.model.state import Awakened, UndeadPlay


def present(play: UndeadPlay) -> list[Awakened]:
    """Those in their own form, in whatever scene."""
    return [each for each in characters.on_stage(play) if each.sheet.embodied]


def nearby(play: UndeadPlay, but: Awakened | None = None) -> list[Awakened]:
    """Those in their own form, in this scene."""
    return [each for each in whereabouts.reached(play) if each.sheet.embodied and each is not but]


def check_nearby(play: UndeadPlay, ally: Awakened) -> None:
    if ally not in whereabouts.reached(play):
        play.bar(f"{ally.name} isn't in this scene. A GM brings them with /gm scene who:.")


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


def has_stress_to_spend(sheet: Sheet) -> bool:
    return not sheet.mindless or sheet.compel == "outburst"


def check_price(play: UndeadPlay, who: Awakened, *, stress: int = 0, essence: int = 0) -> None:
    if stress and not has_stress_to_spend(who.sheet):
        play.bar(f"{who.name} is mindless, and has no stress to spend until recovery.")
    if who.sheet.essence < essence:
        play.bar(f"That takes {essence} essence, and {who.name} has {who.sheet.essence}.")


def spend_stress(play: UndeadPlay, who: Awakened, amount: int, *, acting: bool = False) -> Notes:
    """An outburst is one free action. Unless they are `acting` on it, this is that action."""
    check_price(play, who, stress=amount)
    if not amount or who.sheet.compel != "outburst":
        return take_stress(who, amount)
    if acting:
        return []
    who.sheet.compel = None
    return ["That was their outburst, so it cost no stress.", *gain_essence(who)]


def gain_essence(who: Awakened) -> Notes:
    sheet = who.sheet
    full = sheet.essence >= sheet.max_essence
    sheet.essence = min(sheet.essence + 1, sheet.max_essence)
    note = "essence is full" if full else f"+1 essence, now {sheet.essence}"
    if "Mutation" in sheet.known:
        sheet.add("mutation")
        note += f", and {sheet.mutation} mutation"
    return [f"{who.name}: {note}."]


def feed(fed: Iterable[Awakened]) -> Notes:
    return [note for each in fed for note in gain_essence(each)]


def feed_all(play: UndeadPlay, but: Awakened | None = None) -> Notes:
    """Every player's character, in any scene, and destroyed or not."""
    return feed(each for each in characters.on_stage(play) if each is not but)


def spend_essence(play: UndeadPlay, who: Awakened, amount: int) -> Notes:
    if not amount:
        return []
    check_price(play, who, essence=amount)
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


def spare(sheet: Sheet) -> None:
    """Whatever was about to befall them has been answered."""
    sheet.in_peril, sheet.blow, sheet.stumble = False, None, None


def drop_fleeting_dice(sheet: Sheet) -> None:
    sheet.banked = [name for name in sheet.banked if not TWISTS[name].fleeting]


def recover(who: Awakened) -> None:
    spare(sheet := who.sheet)
    sheet.stress, sheet.mindless, sheet.shock, sheet.exposed = 0, False, [], False
    sheet.supply_used, sheet.defenses_used, sheet.compel = 0, [], None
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
    spare(sheet := who.sheet)
    drop_fleeting_dice(sheet)
    marks.lapse(sheet, "roll", "phase")
    sheet.temporary, sheet.knell = [], False
    sheet.gifts = [gift for gift in sheet.gifts if gift != "loan"]
    sheet.packs = [pack for pack in sheet.packs if not pack.temporary]
    for pack in sheet.packs:
        pack.dots, pack.own_dots = pack.own_dots or pack.dots, None
        pack.loaned, pack.last_act = None, False
