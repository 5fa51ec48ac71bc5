"""Conquest moves: the book's seven, and those that abilities add."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import NAME_LENGTH, choose
from rules.core.refusal import Refusal
from rules.games.undead.conquest import cycle
from rules.games.undead.heroes import vitals
from rules.games.undead.model import pools
from rules.games.undead.model.book import BOOK, DOMAINS, Action, Domain
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Narrated, Notes, offers
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.world import board, clocks, domains, factions

LED: dict[str, Domain] = {"surge": "horde", "meddle": "horror", "sow": "corruption"}
_NOBODY = "nobody"
_A_FACT = "a fact"


@dataclass(frozen=True)
class Moving:
    play: UndeadPlay
    who: Awakened
    move: str
    choice: str
    action: Action | None
    told: Narrated

    def throw(self, source: str, dice: int) -> Throw:
        self.told.throws.append(pools.throw(self.play.dice, {source: dice}))
        return self.told.throws[-1]

    def fortune(self, *allowed: Action) -> Throw:
        """With the action that they named, or else their best of those allowed."""
        if self.action and allowed and self.action not in allowed:
            raise Refusal(f"{self.move.title()} rolls {' or '.join(allowed)}. Leave action out.")
        usual: Sequence[Action] = allowed or ("skulk", "scan")
        action = self.action or max(usual, key=lambda each: rating(self.who, each))
        return self.throw(action.title(), rating(self.who, action))

    def owe(self, *, cost: bool = False, shock: bool = False) -> Notes:
        self.who.sheet.add("cost_owed", cost)
        self.who.sheet.add("shock_owed", shock)
        self.told.offers += offers(self.who.id, "pay") if cost else []
        self.told.offers += offers(self.who.id, "brace") if shock else []
        owed = [*(["a stress"] if cost else []), *(["shock"] if shock else [])]
        return [f"{self.who.name} will start the next raid with {' and '.join(owed)}."]


def rating(who: Awakened, action: Action) -> int:
    """A Hivemind sends its best host."""
    bodies = [pack.dots for pack in who.sheet.standing] if who.sheet.hive else [who.sheet.dots]
    return max((dots.get(action, 0) for dots in bodies), default=0)


def choices(play: UndeadPlay, who: Awakened, move: str) -> Sequence[str]:
    """What a move must be told. Empty if it needs nothing."""
    return {
        "creep": [*DOMAINS, _A_FACT],
        "incant": [each.name for each in clocks.rituals(play)],
        "reflect": ["ritual", "zombie"],
        "charge": [each.name for each in vitals.present(play) if each is not who] or [_NOBODY],
        "sabotage": list(dict.fromkeys(d.name for d in factions.known(play) if not d.confronted)),
    }.get(move, [])


def make(
    play: UndeadPlay,
    who: Awakened,
    move: str,
    choice: str | None = None,
    action: Action | None = None,
) -> list[Event]:
    domains.during(play, "conquest")
    move, sheet = choose(move, list(BOOK.moves), "move"), who.sheet
    if move != "reflect":
        vitals.awake(who)
    elif sheet.fate != "destroyed":
        raise Refusal("Reflect is for the destroyed, once. Choose another move.")
    slot = next((name for name, fits in board.slots(play, who).items() if move in fits), None)
    if slot is None:
        play.bar(f"{who.name} has no move left that can be spent on {move.title()}.")
    told = Narrated(title=f"{who.name}: {move.title()}", why=["moves"])
    notes = _MOVES[move](Moving(play, who, move, _read(play, who, move, choice), action, told))
    result = told.throws[0] if told.throws else None
    if move in ("summon", "incant") and "Rise!" in sheet.known and result and result.succeeded:
        notes.append("Rise! The move isn't spent.")
    elif slot and move != "reflect":
        sheet.moves_used = [*sheet.moves_used, slot]
    told.title += f", {result.result}" if result else ""
    told.notes = notes
    return [told]


def _read(play: UndeadPlay, who: Awakened, move: str, choice: str | None) -> str:
    options = choices(play, who, move)
    if not options and move == "incant":
        raise Refusal("No ritual is under way. Start one with /undead clock and a tier.")
    if not options and move == "sabotage":
        raise Refusal("No known defense is left to sabotage. Creep to find one.")
    if len(options) > 1 and not choice:
        raise Refusal(f"{move.title()} needs a choice: {', '.join(options)}.")
    return choose(choice or "", options, "choice") if options else ""


def _lead(moving: Moving) -> Notes:
    play, domain = moving.play, LED[moving.move]
    conquest = play.state.conquest
    cycle.check_rollable(play, domain)
    if conquest.led and play.state.house_rules.empowering == "one_domain":
        play.bar("Moves empower one domain a phase at this table, and one has been.")
    conquest.led = True
    notes = domains.empower(play, domain)
    throw, more = cycle.roll_front(play, domain)
    moving.told.throws.append(throw)
    gained, lost = domains.empowered(domain), domains.no_longer_empowered(domain)
    if gained in notes and lost in more:
        notes[notes.index(gained)] = f"{domain.title()} was empowered for this roll only."
        more.remove(lost)
    return notes + more + (moving.owe(cost=True, shock=True) if throw.result == "failure" else [])


def _creep(moving: Moving) -> Notes:
    throw = moving.fortune()
    if throw.result == "failure":
        return ["They learn something useful, but are caught at it.", *moving.owe(shock=True)]
    if throw.result == "mixed":
        return ["The GM tells them a secret. The living have their trail, and will come for them."]
    if moving.choice == _A_FACT:
        return ["They set a useful fact about the living."]
    front = moving.play.state.conquest.front(choose(moving.choice, DOMAINS, "domain"))
    return factions.expose(front)


def _summon(moving: Moving) -> Notes:
    throw, sheet = moving.fortune("invoke", "command"), moving.who.sheet
    sheet.add("picks", 2 if throw.succeeded else 1)
    sheet.flaw_owed = sheet.flaw_owed or throw.result == "failure"
    moving.told.offers += offers(moving.who.id, "minions")
    flaw = ["What comes will have a flaw."] if throw.result == "failure" else []
    return [f"Picks to spend on a pack, an upgrade or morale: {sheet.picks}.", *flaw]


def _incant(moving: Moving) -> Notes:
    play, ritual = moving.play, clocks.find(moving.play, moving.choice)
    throw, notes = moving.fortune("invoke"), []
    ritual.volatile = throw.result == "mixed" and ritual.ticks + 1 >= ritual.size
    if throw.result == "failure":
        play.state.conquest.noticed = True
        notes.append("It draws notice: the next threat is a tier higher.")
    if "Corrupt Altar" in play.state.conquest.abilities:
        moving.who.sheet.receive("altar")
        notes.append("The Corrupt Altar has a gift, for /undead use.")
    return clocks.tick(play, ritual, max(1, pools.TICKS[throw.result])) + notes


def _reflect(moving: Moving) -> Notes:
    play, who, notes = moving.play, moving.who, ["Tell us a secret of what moves the dead."]
    if moving.choice == "zombie":
        who.sheet.fate = "zombie"
        return [*notes, "They will start the next raid as a zombie."]
    ritual = clocks.start(play, f"Raise {who.name}"[:NAME_LENGTH], None, 2)
    who.sheet.fate, ritual.raises_id, ritual.needs = "ritual", who.id, 1
    return notes + clocks.tick(play, ritual, pools.TICKS[moving.throw("Rot", who.sheet.rot).result])


def _charge(moving: Moving) -> Notes:
    throw, notes = moving.throw("Rot", moving.who.sheet.rot), vitals.gain_essence(moving.who)
    if throw.succeeded and (ally := characters.called(moving.play, moving.choice)):
        notes += vitals.gain_essence(ally)
    return notes + (moving.owe(cost=True) if throw.result == "failure" else [])


def _brew(moving: Moving) -> Notes:
    throw = moving.fortune("tinker")
    if throw.result == "failure":
        return ["The batch is spoiled."]
    return ["The concoction is ready.", *([] if throw.succeeded else moving.owe(cost=True))]


def _open_vault(moving: Moving) -> Notes:
    conquest = moving.play.state.conquest
    if conquest.vault_owed:
        raise Refusal("The vault stands open already. Take from it with /undead use first.")
    conquest.vault_opened = conquest.vault_owed = True
    return ["The Ancient Vault opens, for /undead use."]


def _raise_beast(moving: Moving) -> Notes:
    moving.play.state.conquest.beast = "roaming"
    return ["A new monster roams the land."]


_MOVES: dict[str, Callable[[Moving], Notes]] = {
    **dict.fromkeys(LED, _lead),
    "creep": _creep,
    "summon": _summon,
    "incant": _incant,
    "reflect": _reflect,
    "charge": _charge,
    "brew": _brew,
    "sabotage": lambda moving: factions.sabotage(moving.play, moving.choice),
    "whisper": lambda _: ["The leader slips further. Set a fact, or ask the GM for a secret."],
    "vault": _open_vault,
    "beast": _raise_beast,
}
