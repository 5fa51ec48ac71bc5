"""What can be added to a roll, and the one road that takes it there from a command or a button."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose, read_number
from rules.core.refusal import Refusal
from rules.games.armies.combat import blows, fights
from rules.games.armies.heroes import relationships
from rules.games.armies.heroes.moves import Move
from rules.games.armies.heroes.skills import HIDEOUT, Attempt
from rules.games.armies.model.book import ARMS, STATS, Arm, Stat
from rules.games.armies.model.percentile import KINDS, Kind
from rules.games.armies.model.state import ArmiesPlay, Survivor
from rules.games.armies.rolls import deeds, groups
from rules.games.armies.world import hordes

MAX_SHIFT = 99
MAX_DAMAGE = 200

_WITH_A_STAT = re.compile(r"(?P<skill>.*?)\s*\((?P<stat>body|speed|mind|soul)\)", re.IGNORECASE)
_WITH_A_MAXIMUM = re.compile(r"(?P<weapon>.*?)\s*(?P<maximum>[0-9]*)")


@dataclass(frozen=True, kw_only=True)
class Extras:
    """All that can be added to a roll. Whatever is left out is the usual for its move."""

    feeling: str | None = None
    shift: int = 0
    skill: str | None = None
    kind: Kind = "significant"
    minimum: int = 0
    stat: Stat | None = None
    target: str | None = None  # an enemy or a patient, by name or by id
    weapon: Arm | None = None
    maximum: int | None = None
    crew: str = ""

    def attempt(self, survivor: Survivor, usual: str) -> Attempt:
        feelings = relationships.invoked(survivor.sheet, self.feeling)
        return Attempt(
            self.skill or usual, self.kind, self.shift, self.minimum, self.stat, feelings
        )


def roll(
    play: ArmiesPlay, survivor: Survivor, move: Move, extras: Extras, key: str = ""
) -> list[Event]:
    """`key` names the blow that a Dodge is for, or the card that is answered."""

    def tried(usual: str) -> Attempt:
        return extras.attempt(survivor, usual)

    match move:
        case Move.ATTACK | Move.THIN:
            weapon = extras.weapon or survivor.sheet.weapon
            target = hordes.here(play).id if move is Move.THIN else extras.target
            aim = deeds.aim_at(play, target, weapon, extras.maximum)
            return deeds.attack(play, survivor, tried(deeds.fighting_skill(weapon)), aim)
        case Move.AID:
            patient = play.campaign.characters.get(extras.target or survivor.id)
            patient = patient or characters.find(play, extras.target)
            return deeds.aid(play, survivor, tried(deeds.DOCTORING), patient)
        case Move.DODGE | Move.COVER:
            cover = move is Move.COVER
            attempt = tried(HIDEOUT if cover else "Dodge")
            return deeds.dodge(play, blows.by_id(play, key), attempt, behind_cover=cover)
        case Move.RUN | Move.DOOR:
            return deeds.run(play, survivor, tried(deeds.RUNNING), for_the_door=move is Move.DOOR)
        case Move.INITIATIVE:
            return fights.gamble(play, survivor, tried("Speed"))
        case Move.WORK:
            return deeds.work(play, survivor, tried(deeds.BUILDING), extras.crew)
        case Move.ANSWER:
            return groups.answer_with(play, key, survivor, tried(""))
        case Move.CHECK:
            return deeds.check(play, survivor, tried(""))
    raise Refusal("That move has no roll to add to. Leave out shift and feeling.")


def read_extras(answers: Mapping[str, str]) -> Extras:
    """From a form's boxes, by the name of what each asks for."""
    read: dict[str, Any] = {}
    for name, text in answers.items():
        if text := text.strip():
            read |= _READERS[name](text) if name in _READERS else {name: text}
    return Extras(**read)


def _read_skill(text: str) -> dict[str, Any]:
    if typed := _WITH_A_STAT.fullmatch(text):
        return {"skill": typed["skill"], "stat": choose(typed["stat"], STATS, "stat")}
    return {"skill": text}


def _read_weapon(text: str) -> dict[str, Any]:
    typed = _WITH_A_MAXIMUM.fullmatch(text)
    name, most = typed.groups() if typed else (text, "")
    return {
        "weapon": choose(name, ARMS, "weapon") if name else None,
        "maximum": read_number(most, "a firearm's top damage", 1, MAX_DAMAGE) if most else None,
    }


_READERS: dict[str, Callable[[str], dict[str, Any]]] = {
    "shift": lambda text: {"shift": read_number(text, "a shift", -MAX_SHIFT, MAX_SHIFT)},
    "minimum": lambda text: {"minimum": read_number(text, "the least roll", 0, MAX_SHIFT)},
    "kind": lambda text: {"kind": choose(text, KINDS, "kind of check")},
    "skill": _read_skill,
    "weapon": _read_weapon,
}
