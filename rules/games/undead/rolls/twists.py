"""What abilities do to a roll: which are on offer, their price and their rewards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaigns import characters, whereabouts
from rules.core.likeness import fold
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.undead.heroes import marks, minions, vitals
from rules.games.undead.model.book import DOMAINS, TWISTS, Action, Effect, Kind, Position, Twist
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Notes
from rules.games.undead.model.sheet import Pack
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.world import domains

HARD = "Go hard"


@dataclass(frozen=True)
class Attempt:
    action: Action
    kind: Kind = "action"
    position: Position | None = None  # the default, or where a zombie emerged
    effect: Effect = "default"
    using: Sequence[str] = ()
    pack: str | None = None
    bonus: int = 0
    tier: int = 1
    helper: str | None = None
    clock: str | None = None
    against_death: bool = False
    ally: str | None = None  # whom they resist for, or "everyone"


def circumstances(play: UndeadPlay, who: Awakened, pack: Pack | None) -> dict[str | None, bool]:
    sheet = who.sheet
    return {
        None: True,
        "hard": True,  # offered at any time, and checked once the toggles are known
        "morale": bool(pack and pack.morale),
        "fallen": bool(pack and pack.condition == "destroyed"),
        "trophy": bool(sheet.trophies),
        "pack": bool(sheet.standing),
        "pit": play.state.conquest.pit,
        "hunger": sheet.compel in ("hunger", "outburst"),
        "torment": sheet.compel in ("torment", "outburst"),
    }


def fitting(play: UndeadPlay, who: Awakened, attempt: Attempt, pack: Pack | None) -> list[Twist]:
    """Abilities of any kind apply to a Hivemind's hosts."""
    kinds = {attempt.kind} if pack is None or who.sheet.hive else set()
    kinds |= {"minion"} if pack and attempt.kind != "resist" else set()
    holds = circumstances(play, who, pack)
    fit = [
        twist
        for twist in TWISTS.values()
        if kinds & {*twist.on} and attempt.action in twist.actions and holds[twist.needs]
        if (_holder(play, who, twist) if twist.banked else vitals.knows(play, who, twist.ability))
    ]
    under_way = {twist.group for twist in fit if twist.always and twist.group}
    return [twist for twist in fit if twist.always or twist.group not in under_way]


def affordable(who: Awakened, twist: Twist) -> bool:
    has_stress = not twist.stress or vitals.has_stress_to_spend(who.sheet)
    return has_stress and twist.essence <= who.sheet.essence


def applied(play: UndeadPlay, who: Awakened, attempt: Attempt, pack: Pack | None) -> list[Twist]:
    fit = fitting(play, who, attempt, pack)
    toggles = [twist.name for twist in fit if not twist.always]
    # It does no harm to ask for what applies by itself.
    given = {fold(name) for t in fit if t.always for name in (t.name, t.group or t.name)}
    using = [name for name in attempt.using if fold(name) not in given]
    # A whole name means that toggle, even when it is part of another's name.
    for name in using:
        if fold(name) in map(fold, TWISTS) and fold(name) not in map(fold, toggles):
            offered = ", ".join(toggles) or "none"
            raise Refusal(f"{name} can't be used on this roll. Its toggles are: {offered}.")
    names = {choose(name, toggles, "toggle for this roll") for name in using}
    chosen = [twist for twist in fit if twist.always or twist.name in names]
    for group, count in Counter(twist.group for twist in chosen).items():
        if group and count > 1:
            raise Refusal(f"A roll can use {group} in one way. Leave the others out.")
    for twist in chosen:
        if twist.needs == "hard" and HARD not in names:
            raise Refusal(f"{twist.name} is for going hard. Add {HARD}, or leave it out.")
    return chosen


def pay(
    play: UndeadPlay, who: Awakened, chosen: Sequence[Twist], pack: Pack | None, *, acting: bool
) -> Notes:
    """`acting` is for an action of their own, as opposed to a resistance or their minions'."""
    sheet = who.sheet
    notes = vitals.spend_essence(play, who, sum(twist.essence for twist in chosen))
    notes += vitals.spend_stress(play, who, sum(twist.stress for twist in chosen), acting=acting)
    for twist in chosen:
        if twist.banked and (holder := _holder(play, who, twist)):
            holder.sheet.banked.remove(twist.name)
            holder.sheet.marks = [mark for mark in holder.sheet.marks if mark.die != twist.name]
        if twist.trophies:
            notes.append(f"The trophy is used up: {sheet.trophies.pop(0)}.")
        if twist.packs:
            notes += minions.wound(play, who, sheet.standing[-1], destroyed=True)
        if twist.needs == "morale" and pack:
            pack.morale = False
    if acting:
        vitals.drop_fleeting_dice(sheet)
        notes += [f"With {mark.label}." for mark in marks.lapse(sheet, "roll")]
    return notes


def rewards(
    play: UndeadPlay, who: Awakened, chosen: Sequence[Twist], throw: Throw, pack: Pack | None
) -> Notes:
    notes = []
    for twist in chosen:
        said = [twist.note, twist.then if throw.succeeded else ""]
        notes += [f"{twist.ability}: {text}" for text in said if text]
        if twist.mark and throw.succeeded:
            notes += marks.leave(play, who, twist.ability, twist.mark)
        earned = [
            *(twist.unless_failed if throw.result != "failure" else []),
            *(twist.success if throw.succeeded else []),
            *(twist.critical if throw.result == "critical" else []),
        ]
        spent = sum(each.essence for each in chosen)
        notes += [note for name in earned for note in reward(play, who, name, pack, spent)]
    return notes


def reward(play: UndeadPlay, who: Awakened, name: str, pack: Pack | None, spent: int) -> Notes:
    sheet = who.sheet
    match name:
        case "essence" | "refund":
            return vitals.gain_essence(who) if spent or name == "essence" else []
        case "relief":
            return vitals.take_stress(who, -1)
        case "pick":
            sheet.add("picks")
            return ["Minions answer, and wait to be named."]
        case "loan":
            sheet.receive("loan")
            return ["They earn an upgrade of your choice, for this raid."]
        case "revive" if pack:
            pack.condition = "whole"
            return [f"{pack.name} rises again."]
        case _ if name in DOMAINS:
            return domains.empower(play, choose(name, DOMAINS, "domain"))
    sheet.bank(name)
    if TWISTS[name].passed:
        return [f"{name}: another die for the next ally here to act."]
    return [
        f"Banked for {'their next action' if TWISTS[name].fleeting else 'a later roll'}: {name}."
    ]


def _holder(play: UndeadPlay, who: Awakened, twist: Twist) -> Awakened | None:
    """What one of them has learned serves in any scene, but a follow-up is made on the spot."""
    holders = [who, *(characters.on_stage(play) if twist.shared else [])]
    if twist.passed:
        holders = [each for each in whereabouts.reached(play) if each is not who]
    return next((each for each in holders if twist.name in each.sheet.banked), None)
