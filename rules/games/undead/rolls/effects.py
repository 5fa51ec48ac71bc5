"""What those abilities do that need more than a price. `abilities.toml` names them."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.parsing import choose, read_list, read_name
from rules.core.refusal import Refusal
from rules.games.undead.heroes import marks, minions, vitals
from rules.games.undead.model.book import (
    ABILITIES,
    ACTIONS,
    ATTRIBUTE_OF,
    ATTRIBUTES,
    DOMAINS,
    Marking,
    Use,
)
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Notes
from rules.games.undead.model.sheet import Gift, Pack
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import crafts, occasions
from rules.games.undead.world import domains, factions


@dataclass(frozen=True)
class Using:
    play: UndeadPlay
    who: Awakened
    use: Use
    choice: str
    throws: list[Throw]

    def pick(self, what: str = "") -> str:
        what = what or occasions.PICKED[self.use.effect or ""]
        options = occasions.choices(self.play, self.who, self.use)
        if len(options) > 1 and not self.choice:
            raise Refusal(f"Say which {what}, with the choice option.")
        return choose(self.choice, options, what)

    def cash(self, gift: Gift) -> None:
        self.who.sheet.gifts = [each for each in self.who.sheet.gifts if each != gift]

    def mark(self, name: str, marking: Marking, detail: str = "") -> Notes:
        return marks.leave(self.play, self.who, name, marking, detail)


def _defend(using: Using) -> Notes:
    sheet, defense = using.who.sheet, using.pick()
    sheet.defenses_used = [*sheet.defenses_used[-20:], defense]
    cancelled = "Destruction is averted" if sheet.imperilled else "One consequence is cancelled"
    vitals.spare(sheet)
    return [f"{cancelled}. Spent until recovery: {defense}."]


def _feed(using: Using) -> Notes:
    pack = minions.find(using.who.sheet, using.pick())
    pack.condition, pack.spent = "whole", []
    using.who.sheet.defenses_used = [d for d in using.who.sheet.defenses_used if d != pack.name]
    return [f"{pack.name} feeds, and recovers."]


def _uncork(using: Using) -> Notes:
    sheet, key = using.who.sheet, using.pick()
    sheet.marks.remove(brewed := next(m for m in sheet.marked("concoction") if m.key == key))
    return using.mark(brewed.name, Marking(on_board=True, asks=brewed.asks), brewed.detail)


def _ooze(using: Using) -> Notes:
    name = f"Scourge, tier {1 + using.who.sheet.exposed}"
    return using.mark(name, Marking(on_board=True, asks="What does it do?"), using.choice)


def _swap(using: Using) -> Notes:
    actions = list(dict.fromkeys(choose(e, ACTIONS, "action") for e in read_list(using.choice)))
    if len(actions) != 2:
        raise Refusal("Give two actions as the choice, such as smash, skulk.")
    (first, second), dots = actions, using.who.sheet.dots
    dots[first], dots[second] = dots.get(second, 0), dots.get(first, 0)
    return [f"{first.title()} is now {dots[first]}, and {second.title()} {dots[second]}."]


def _borrow(using: Using) -> Notes:
    name = using.pick()
    using.who.sheet.temporary = [*using.who.sheet.temporary, name]
    return [f"Until this phase ends, {name}: {ABILITIES[name].summary}"]


def _collect(using: Using) -> Notes:
    sheet = using.who.sheet
    if not using.choice:
        raise Refusal("Say what the trophy is, with the choice option.")
    sheet.trophies = [*sheet.trophies, read_name(using.choice, "trophy")]
    return [f"Trophies: {len(sheet.trophies)}."]


def _sever(using: Using) -> Notes:
    sheet, attribute = using.who.sheet, using.pick()
    dots = {a: sheet.dots.get("command", 0) for a in ACTIONS if ATTRIBUTE_OF[a] == attribute}
    minions.add(sheet, Pack(name=f"Severed {attribute}", dots=dots, temporary=True))
    return [f"Severed {attribute} crawls off, a minion until this phase ends."]


def _harvest(using: Using) -> Notes:
    sheet, (fate, _, name) = using.who.sheet, using.pick().partition(": ")
    pack = minions.find(sheet, name) if name else sheet.standing[-1]
    vitals.spare(sheet)
    notes = [f"{using.who.name} is spared."]
    notes += minions.wound(using.play, using.who, pack, destroyed=fate == "destroyed")
    if pack.condition != "destroyed":
        return notes
    pack.last_act = True
    return [*notes, "It may act once more.", *vitals.gain_essence(using.who)]


def _recall(using: Using) -> Notes:
    sheet, retinue = using.who.sheet, ABILITIES[using.use.ability].pack
    assert retinue is not None
    pack = next((each for each in sheet.packs if each.name == retinue.name), None)
    if pack is None:
        temporary = using.use.ability not in sheet.abilities
        minions.add(sheet, Pack(**retinue.model_dump(), special=True, temporary=temporary))
    elif pack.condition == "destroyed":
        pack.condition = "whole"
    return [f"{retinue.name} answers."]


def _doom(using: Using) -> Notes:
    sheet, notes = using.who.sheet, []
    if targets := sheet.marked("target"):
        key = using.pick("marked target")
        sheet.marks.remove(fallen := next(each for each in targets if each.key == key))
        notes = [f"{fallen.detail or 'The target'} is brought down."]
    if not sheet.marked("target"):
        sheet.banked = [name for name in sheet.banked if name != occasions.DOOMED]
    sheet.add("doom")
    return [*notes, f"Doom: {sheet.doom}."]


def _manifest(using: Using) -> Notes:
    sheet, tier = using.who.sheet, int(using.choice)
    if sheet.doom < tier:
        using.play.bar(f"That takes {tier} doom, and {using.who.name} has {sheet.doom}.")
    sheet.doom = max(0, sheet.doom - tier)
    lasting = Marking(lasts="kept", on_board=True, asks="What does it do?")
    return [
        f"It takes hold at once. Doom: {sheet.doom}.",
        *using.mark(f"Tier {tier} ritual", lasting),
    ]


def _avenge(using: Using) -> Notes:
    using.cash("vengeance")
    notes = domains.empower(using.play, choose(using.choice, DOMAINS, "domain"))
    return [*notes, "One of that domain's abilities takes effect now."]


def _roll_domain(using: Using) -> Notes:
    throw, notes = domains.roll(using.play, choose(using.use.effect or "", DOMAINS, "domain"))
    using.throws.append(throw)
    if throw.result == "failure":
        return notes
    feat = Marking(on_board=True, asks="What comes of it?")
    return notes + using.mark(using.use.ability, feat, using.choice)


def _adapt(using: Using) -> Notes:
    conquest = using.play.state.conquest
    front = conquest.front(choose(using.choice, DOMAINS, "domain"))
    if front.mutated:
        raise Refusal(f"{using.choice.title()} has that die already. Choose the other domain.")
    front.mutated, conquest.mutations = True, conquest.mutations - 1
    return [f"The next {using.choice.title()} roll has another die."]


def _dig(using: Using) -> Notes:
    using.play.state.conquest.pit = True
    return ["The pit is open. Toggle it on a roll to summon there."]


def _open_vault(using: Using) -> Notes:
    using.play.state.conquest.vault_owed = False
    if using.choice != "minion":
        found = Marking(lasts="kept", on_board=using.choice == "weakness", asks="What is it?")
        return [f"The GM describes the {using.choice}.", *using.mark(f"A {using.choice}", found)]
    using.who.sheet.add("picks", 2)
    return ["Two picks: one for the minion, and one for its upgrade."]


def _tear(using: Using) -> Notes:
    conquest = using.play.state.conquest
    name = conquest.rift = using.pick()
    conquest.rift_used = [name] if name in conquest.rift_used else [*conquest.rift_used, name]
    return [
        f"For {'this' if conquest.raiding else 'the next'} raid, {name}: {ABILITIES[name].summary}"
    ]


def _pray(using: Using) -> Notes:
    using.cash("altar")
    if using.choice == "mercy":
        using.who.sheet.receive("mercy")
        return ["Their next failure will be mixed."]
    using.who.sheet.bank(f"Altar: {using.choice}")
    return ["The die is banked for a later roll."]


def _burn(using: Using) -> Notes:
    using.cash("burn")
    shock = vitals.take_shock(using.who, choose(using.choice, ATTRIBUTES, "attribute"))
    return shock + vitals.gain_essence(using.who)


def _slay(using: Using) -> Notes:
    conquest = using.play.state.conquest
    conquest.beast = "slain"
    conquest.marks = [mark for mark in conquest.marks if mark.name != using.use.ability]
    return ["A conquest move can raise another."]


EFFECTS: dict[str, Callable[[Using], Notes]] = {
    "supply": lambda using: crafts.spend_supply(using.play, using.who),
    "uncork": _uncork,
    "decide": lambda using: marks.fill_in(using.who, using.choice),
    "erase": lambda using: marks.end(using.play, using.who, using.pick()),
    "ooze": _ooze,
    "defense": _defend,
    "feed": _feed,
    "swap": _swap,
    "borrow": _borrow,
    "trophy": _collect,
    "sever": _sever,
    "harvest": _harvest,
    "recall": _recall,
    "sabotage": lambda using: factions.sabotage(using.play, using.pick()),
    "doom": _doom,
    "manifest": _manifest,
    "avenge": _avenge,
    "horde": _roll_domain,
    "horror": _roll_domain,
    "adapt": _adapt,
    "pit": _dig,
    "vault": _open_vault,
    "rift": _tear,
    "altar": _pray,
    "burn": _burn,
    "slay": _slay,
}
