"""What those abilities do that need more than a price. `abilities.toml` names them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.core.parsing import choose, read_list, read_name
from rules.core.refusal import Refusal
from rules.games.undead.heroes import minions, vitals
from rules.games.undead.heroes.hivemind import MAX_HOSTS
from rules.games.undead.model.book import ABILITIES, ACTIONS, ATTRIBUTE_OF, ATTRIBUTES, DOMAINS, Use
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Notes
from rules.games.undead.model.sheet import LEARNABLE, MAX_TROPHIES, Gift, Pack
from rules.games.undead.model.state import GAINABLE, Awakened, UndeadPlay
from rules.games.undead.rolls import rolls
from rules.games.undead.world import domains, factions

# Effects whose choice is typed, with what to ask for.
WRITTEN = {"swap": "Two actions, with a comma", "trophy": "What is the trophy?"}
NEED_A_CHOICE = {*WRITTEN, "defense", "feed", "borrow", "sever", "sabotage", "rift"}


@dataclass(frozen=True)
class Using:
    play: UndeadPlay
    who: Awakened
    use: Use
    choice: str
    throws: list[Throw]

    def pick(self, what: str) -> str:
        options = choices(self.play, self.who, self.use)
        if len(options) > 1 and not self.choice:
            raise Refusal(f"Say which {what}, with the choice option.")
        return choose(self.choice, options, what)

    def cash(self, gift: Gift, occasion: str) -> None:
        if gift not in self.who.sheet.gifts:
            self.play.bar(f"{self.use.name} works once, {occasion}.")
        self.who.sheet.gifts = [each for each in self.who.sheet.gifts if each != gift]


def choices(play: UndeadPlay, who: Awakened, use: Use) -> Sequence[str]:
    sheet, conquest = who.sheet, play.state.conquest
    unowned = [name for name in GAINABLE if name not in conquest.abilities]
    by_effect: dict[str | None, Sequence[str]] = {
        "defense": [each for each in sheet.all_defenses if each not in sheet.defenses_used],
        "supply": sheet.trophies or sheet.supplies,
        "feed": [pack.name for pack in sheet.standing if pack.has("ravenous")],
        "borrow": [name for name in LEARNABLE if name not in sheet.known],
        "sever": sheet.shock,
        "sabotage": [each.name for each in factions.known(play) if not each.confronted],
        "rift": [name for name in unowned if name not in conquest.rift_used] or unowned,
    }
    allies = [each.name for each in vitals.present(play) if use.ally and each is not who]
    return use.choices or by_effect.get(use.effect, allies)


def _defend(using: Using) -> Notes:
    defense = using.pick("unspent defense")
    using.who.sheet.defenses_used = [*using.who.sheet.defenses_used[-20:], defense]
    return [f"One consequence is cancelled. Spent until recovery: {defense}."]


def _feed(using: Using) -> Notes:
    pack = minions.find(using.who.sheet, using.pick("ravenous pack"))
    pack.condition, pack.spent = "whole", []
    using.who.sheet.defenses_used = [d for d in using.who.sheet.defenses_used if d != pack.name]
    return [f"{pack.name} feeds, and recovers."]


def _swap(using: Using) -> Notes:
    actions = list(dict.fromkeys(choose(e, ACTIONS, "action") for e in read_list(using.choice)))
    if len(actions) != 2:
        raise Refusal("Give two actions as the choice, such as smash, skulk.")
    (first, second), dots = actions, using.who.sheet.dots
    dots[first], dots[second] = dots.get(second, 0), dots.get(first, 0)
    return [f"{first.title()} is now {dots[first]}, and {second.title()} {dots[second]}."]


def _borrow(using: Using) -> Notes:
    name = using.pick("ability")
    using.who.sheet.temporary = [*using.who.sheet.temporary, name]
    return [f"Until this phase ends, {name}: {ABILITIES[name].summary}"]


def _collect(using: Using) -> Notes:
    sheet = using.who.sheet
    if len(sheet.trophies) >= MAX_TROPHIES or not using.choice:
        raise Refusal(f"Name the trophy as the choice. A collection holds {MAX_TROPHIES}.")
    sheet.trophies = [*sheet.trophies, read_name(using.choice, "trophy")]
    return [f"Trophies: {len(sheet.trophies)}."]


def _sever(using: Using) -> Notes:
    sheet, attribute = using.who.sheet, using.pick("shocked attribute")
    dots = {a: sheet.dots.get("command", 0) for a in ACTIONS if ATTRIBUTE_OF[a] == attribute}
    minions.add(sheet, Pack(name=f"Severed {attribute}", dots=dots, temporary=True))
    return [f"Severed {attribute} crawls off, a minion until this phase ends."]


def _harvest(using: Using) -> Notes:
    if not using.who.sheet.standing:
        raise Refusal("Foul Harvest needs a minion to suffer it. Raise one with /undead minions.")
    pack = using.who.sheet.standing[-1]
    notes = minions.wound(using.who, pack, destroyed=using.choice == "destroyed")
    if pack.condition != "destroyed":
        return notes
    pack.last_act = True
    return [*notes, "It may act once more.", *vitals.gain_essence(using.who)]


def _recall(using: Using) -> Notes:
    sheet, retinue = using.who.sheet, ABILITIES[using.use.ability].pack
    assert retinue is not None
    pack = next((each for each in sheet.packs if each.name == retinue.name), None)
    if pack not in sheet.standing:
        lasting = [each for each in sheet.standing if not (each.temporary or each.special)]
        if sheet.hive and len(sheet.standing) >= MAX_HOSTS:
            raise Refusal(f"A Hivemind has {MAX_HOSTS} hosts at most. Dismiss one first.")
        if using.use.ability == "Brood" and lasting and not sheet.hive:
            using.play.bar(f"A broodling takes a pack's place. Dismiss {lasting[0].name} first.")
    if pack is None:
        temporary = using.use.ability not in sheet.abilities
        minions.add(sheet, Pack(**retinue.model_dump(), special=True, temporary=temporary))
    elif pack.condition == "destroyed":
        pack.condition = "whole"
    return [f"{retinue.name} answers."]


def _doom(using: Using) -> Notes:
    using.who.sheet.add("doom")
    return [f"Doom: {using.who.sheet.doom}."]


def _manifest(using: Using) -> Notes:
    sheet, tier = using.who.sheet, int(using.choice)
    if sheet.doom < tier:
        using.play.bar(f"That takes {tier} doom, and {using.who.name} has {sheet.doom}.")
    sheet.doom = max(0, sheet.doom - tier)
    return [f"A tier {tier} ritual takes hold at once. Doom: {sheet.doom}."]


def _avenge(using: Using) -> Notes:
    using.cash("vengeance", "on being slain")
    notes = domains.empower(using.play, choose(using.choice, DOMAINS, "domain"))
    return [*notes, "One of that domain's abilities takes effect now."]


def _roll_domain(using: Using) -> Notes:
    throw, notes = domains.roll(using.play, choose(using.use.effect or "", DOMAINS, "domain"))
    using.throws.append(throw)
    return notes


def _adapt(using: Using) -> Notes:
    conquest = using.play.state.conquest
    front = conquest.front(choose(using.choice, DOMAINS, "domain"))
    if front.mutated or not conquest.mutations:
        raise Refusal("No mutation is stored, or that domain has one. Empower the Horde for more.")
    front.mutated, conquest.mutations = True, conquest.mutations - 1
    return [f"The next {using.choice.title()} roll has another die."]


def _dig(using: Using) -> Notes:
    if using.play.state.conquest.pit:
        raise Refusal("The pit is open already. Toggle Spawning Pit on a roll to summon from it.")
    using.play.state.conquest.pit = True
    return ["The pit is open. Toggle it on a roll to summon there."]


def _open_vault(using: Using) -> Notes:
    conquest = using.play.state.conquest
    if not conquest.vault_owed:
        using.play.bar("The vault opens after a successful aftermath, or for a conquest move.")
    conquest.vault_owed = False
    if using.choice != "minion":
        return [f"The GM describes the {using.choice}."]
    using.who.sheet.add("picks", 2)
    return ["Raise it, with its upgrade, by /undead minions."]


def _tear(using: Using) -> Notes:
    conquest = using.play.state.conquest
    if conquest.rift:
        raise Refusal(f"The rift has lent {conquest.rift}. It opens again after this raid.")
    name = conquest.rift = using.pick("domain ability")
    conquest.rift_used = [name] if name in conquest.rift_used else [*conquest.rift_used, name]
    return [f"For the next raid, {name}: {ABILITIES[name].summary}"]


def _pray(using: Using) -> Notes:
    using.cash("altar", "after each Incant")
    if using.choice == "mercy":
        using.who.sheet.receive("mercy")
        return ["Their next failure will be mixed."]
    using.who.sheet.bank(f"Altar: {using.choice}")
    return ["The die is banked for a later roll."]


def _burn(using: Using) -> Notes:
    using.cash("burn", "when Corruption becomes empowered")
    shock = vitals.take_shock(using.who, choose(using.choice, ATTRIBUTES, "attribute"))
    return shock + vitals.gain_essence(using.who)


def _slay(using: Using) -> Notes:
    using.play.state.conquest.beast = "slain"
    return ["A conquest move can raise another."]


EFFECTS: dict[str, Callable[[Using], Notes]] = {
    "supply": lambda using: rolls.spend_supply(using.play, using.who),
    "defense": _defend,
    "feed": _feed,
    "swap": _swap,
    "borrow": _borrow,
    "trophy": _collect,
    "sever": _sever,
    "harvest": _harvest,
    "recall": _recall,
    "sabotage": lambda using: factions.sabotage(using.play, using.pick("known defense")),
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
