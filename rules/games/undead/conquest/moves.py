"""Conquest moves: the book's seven, and those that abilities add."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import same_name
from rules.core.parsing import NAME_LENGTH, choose, matching
from rules.core.refusal import Refusal
from rules.games.undead.conquest import cycle
from rules.games.undead.heroes import allowed, marks, vitals
from rules.games.undead.model import pools
from rules.games.undead.model.book import BOOK, DOMAINS, USES, Action, Domain, Marking
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Narrated, Notes
from rules.games.undead.model.state import Awakened, Clock, UndeadPlay
from rules.games.undead.rolls import crafts
from rules.games.undead.world import board, clocks, domains, factions

LED: dict[str, Domain] = {"surge": "horde", "meddle": "horror", "sow": "corruption"}
_NOBODY = "nobody"
_A_FACT = "a fact"
_LEARNED = Marking(name="From a Creep", lasts="raid", on_board=True, asks="What was learned?")
_TRACKED = Marking(name="Tracked by the living", lasts="raid", kind="tracked", on_board=True)


@dataclass(frozen=True)
class Moving:
    play: UndeadPlay
    who: Awakened
    move: str
    choice: str
    action: Action | None
    tier: int | None  # of a new ritual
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

    def mark(self, marking: Marking) -> Notes:
        return marks.leave(self.play, self.who, self.move.title(), marking)

    def owe(self, *, cost: bool = False, shock: bool = False) -> Notes:
        self.who.sheet.add("cost_owed", cost)
        self.who.sheet.add("shock_owed", shock)
        self.told.offers += allowed.offers(self.who, "pay") if cost else []
        self.told.offers += allowed.offers(self.who, "brace") if shock else []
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
        "reflect": ["ritual", "zombie"] if _can_begin_ritual(play, who) else ["zombie"],
        "charge": [each.name for each in vitals.present(play) if each is not who] or [_NOBODY],
        "sabotage": list(dict.fromkeys(d.name for d in factions.known(play) if not d.confronted)),
    }.get(move, [])


def check(play: UndeadPlay, who: Awakened, move: str) -> str | None:
    """All that can be known before their choice. It gives the move that this would use up."""
    domains.during(play, "conquest")
    allowed.check(play, who, "reflect" if move == "reflect" else "move")
    conquest = play.state.conquest
    slot = next((name for name, fits in board.slots(play, who).items() if move in fits), None)
    if slot is None:
        play.bar(f"{who.name} has no move left that can be spent on {move.title()}.")
    if move in LED:
        cycle.check_rollable(play, LED[move])
        if conquest.led and play.state.house_rules.empowering == "one_domain":
            play.bar("Moves empower one domain a phase at this table, and one has been.")
    if move == "sabotage" and not choices(play, who, move):
        raise Refusal("No known defense is left to sabotage. Creep to find one.")
    if move == "incant" and not (clocks.rituals(play) or clocks.has_room(play)):
        raise Refusal("There is no room for a ritual. Remove a clock with /undead clock.")
    if move == "vault" and conquest.vault_owed:
        raise Refusal("The vault stands open already. Take from it with /undead use first.")
    return slot


def available(play: UndeadPlay, who: Awakened) -> list[str]:
    def passes(move: str) -> bool:
        return not allowed.objection(play, lambda each: check(each, who, move))

    return list(filter(passes, BOOK.moves))


def make(
    play: UndeadPlay,
    who: Awakened,
    move: str,
    choice: str | None = None,
    action: Action | None = None,
    tier: int | None = None,
) -> list[Event]:
    move, sheet = choose(move, list(BOOK.moves), "move"), who.sheet
    slot, before = check(play, who, move), [*sheet.marks]
    if tier and move != "incant":
        raise Refusal("A tier is for a ritual that Incant begins. Leave it out.")
    if move != "incant":
        choice = _pick(move, choice, choices(play, who, move))
    told = Narrated(title=f"{who.name}: {move.title()}", why=["moves"])
    notes = _MOVES[move](Moving(play, who, move, choice or "", action, tier, told))
    result = told.throws[0] if told.throws else None
    if move in ("summon", "incant") and "Rise!" in sheet.known and result and result.succeeded:
        notes.append("Rise! The move isn't spent.")
    elif slot and slot not in sheet.moves_used:
        sheet.moves_used = [*sheet.moves_used, slot]
    told.title += f", {result.result}" if result else ""
    told.notes = notes
    told.offers += marks.to_fill_in(who, before)
    return [cycle.set_the_scene(play, LED[move], told) if move in LED else told]


def _pick(move: str, choice: str | None, options: Sequence[str]) -> str:
    if len(options) > 1 and not choice:
        raise Refusal(f"{move.title()} needs a choice: {', '.join(options)}.")
    return choose(choice or "", options, "choice") if options else ""


def _lead(moving: Moving) -> Notes:
    play, domain = moving.play, LED[moving.move]
    conquest = play.state.conquest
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
    throw, fronts = moving.fortune(), moving.play.state.conquest.fronts
    if throw.result == "failure":
        caught = ["They learn something useful, but are caught at it.", *moving.mark(_LEARNED)]
        return caught + moving.owe(shock=True)
    front = next((each for domain, each in fronts.items() if domain == moving.choice), None)
    notes = factions.expose(front) if front else []
    if not notes:
        learned = "They set a useful fact" if throw.succeeded else "The GM tells them a secret"
        hollow = [f"{front.faction} hides no defense."] if front else []
        notes = [*hollow, f"{learned} about the living.", *moving.mark(_LEARNED)]
    return notes + ([] if throw.succeeded else moving.mark(_TRACKED))


def _summon(moving: Moving) -> Notes:
    throw, sheet = moving.fortune("invoke", "command"), moving.who.sheet
    sheet.add("picks", 2 if throw.succeeded else 1)
    sheet.flaw_owed = sheet.flaw_owed or throw.result == "failure"
    moving.told.offers += allowed.offers(moving.who, "minions")
    flaw = ["What comes will have a flaw."] if throw.result == "failure" else []
    return [f"Picks to spend on a pack, an upgrade or morale: {sheet.picks}.", *flaw]


def _ritual(moving: Moving) -> Clock:
    """A tier begins a new one, as any name does when none is under way."""
    play, name = moving.play, moving.choice
    known = matching(name, [each.name for each in play.state.clocks.values()])
    if name and (moving.tier or not (known or clocks.rituals(play))):
        return clocks.start(play, name, None, moving.tier or 2)
    for clock in play.state.clocks.values():
        if known == [clock.name]:
            clocks.check_workable(play, clock)
    if not (under_way := choices(play, moving.who, "incant")) or moving.tier:
        raise Refusal("Begin a ritual for Incant: give a new name as the choice, and a tier.")
    return clocks.find(play, _pick("incant", name, under_way))


def _incant(moving: Moving) -> Notes:
    play, ritual = moving.play, _ritual(moving)
    throw, notes = moving.fortune("invoke"), []
    ritual.volatile = throw.result == "mixed" and ritual.ticks + 1 >= ritual.size
    if throw.result == "failure":
        play.state.conquest.noticed = True
        notes.append("It draws notice: the next threat is a tier higher.")
    if "Corrupt Altar" in play.state.conquest.abilities:
        moving.who.sheet.receive("altar")
        notes.append("The Corrupt Altar has a gift. Take it with Use.")
    return clocks.tick(play, ritual, max(1, pools.TICKS[throw.result])) + notes


def _raising(who: Awakened) -> str:
    return f"Raise {who.name}"[:NAME_LENGTH]


def _can_begin_ritual(play: UndeadPlay, who: Awakened) -> bool:
    taken = same_name(_raising(who), [each.name for each in play.state.clocks.values()])
    return who.sheet.fate != "ritual" and clocks.has_room(play) and not taken


def _reflect(moving: Moving) -> Notes:
    play, who, notes = moving.play, moving.who, ["Tell us a secret of what moves the dead."]
    if moving.choice == "zombie":
        who.sheet.fate = "zombie"
        play.state.clocks = {k: c for k, c in play.state.clocks.items() if c.raises_id != who.id}
        return [*notes, "They will start the next raid as a zombie."]
    ritual = clocks.start(play, _raising(who), None, 2)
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
    notes = [
        "The concoction is ready.",
        *crafts.leave_mark(moving.play, moving.who, "concoction", 1),
    ]
    return notes + ([] if throw.succeeded else moving.owe(cost=True))


def _whisper(moving: Moving) -> Notes:
    throne = USES["Throne of Madness"]
    assert throne.mark is not None
    slipping = marks.leave(moving.play, moving.who, throne.name, throne.mark)
    return ["The leader slips further. Set a fact, or ask the GM for a secret.", *slipping]


def _open_vault(moving: Moving) -> Notes:
    conquest = moving.play.state.conquest
    conquest.vault_opened = conquest.vault_owed = True
    return ["The Ancient Vault opens. Take from it with Use."]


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
    "whisper": _whisper,
    "vault": _open_vault,
    "beast": _raise_beast,
}
