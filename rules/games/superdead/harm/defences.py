"""The ways that a hero can meet a hit, and what each would cost."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Self

from pydantic import Field

from rules.core.model import Model
from rules.core.parsing import fingerprint
from rules.core.refusal import Refusal
from rules.games.superdead.model.items import Harm, Item
from rules.games.superdead.model.sheet import MAX_WOUNDS, Sheet
from rules.games.superdead.model.state import Hit

_PIECES_OFFERED = 3
_SPLITS_OFFERED = 25


class Defence(Model):
    armour: list[int] = Field(default_factory=list)  # places in the hero's gear, used in this order
    soak: list[int] = Field(default_factory=list)  # ranks from each power, in the sheet's order
    seen: str = ""  # the gear and ranks that those places referred to

    @property
    def code(self) -> str:
        """For a button or a menu to carry."""
        soak = [f"{place}x{ranks}" for place, ranks in enumerate(self.soak) if ranks]
        return "/".join([self.seen, ".".join(map(str, self.armour)), ".".join(soak)])

    @classmethod
    def read(cls, code: str, sheet: Sheet, hit: Hit) -> Self:
        seen, armour, soak = code.split("/")
        if (armour or soak) and seen != _state_of(sheet, hit):
            raise Refusal("The sheet has changed since that was offered. Use Soak, or /power soak.")
        pairs = (pair.split("x") for pair in soak.split(".") if pair)
        ranks = {int(place): int(taken) for place, taken in pairs}
        return cls(
            armour=[int(place) for place in armour.split(".") if place],
            soak=[ranks.get(place, 0) for place in range(len(sheet.powers))],
        )


class Forecast(Model):
    defence: Defence
    absorbed: list[tuple[str, int]]
    soaked: list[tuple[str, int]]
    wounds: int  # those that get through
    track: int  # above MAX_WOUNDS is the fifth wound

    @property
    def ruins_armour(self) -> bool:
        return bool(self.absorbed and self.wounds)

    @property
    def fifth_wound(self) -> bool:
        return self.track > MAX_WOUNDS


def usable_armour(sheet: Sheet, harm: Harm | None) -> list[int]:
    """Places in the gear, with the sturdiest piece first. Only one of a kind can be worn."""
    worn: dict[str, int] = {}
    for place, item in enumerate(sheet.gear):
        if item.armour:
            worn.setdefault(item.name, place)
    fitting = [
        at for at in worn.values() if harm in sheet.gear[at].stops and points(sheet.gear[at])
    ]
    return sorted(fitting, key=lambda place: -sheet.gear[place].durability)


def points(item: Item) -> int:
    return max(0, item.armour - item.absorbed)


def forecast(sheet: Sheet, hit: Hit, defence: Defence) -> Forecast:
    """Armour first, then soak. Whatever isn't needed is left unspent."""
    left, armour, absorbed, soak = hit.wounds, [], [], []
    for place in defence.armour:
        if taken := min(left, points(sheet.gear[place])):
            armour.append(place)
            absorbed.append((sheet.gear[place].name, taken))
            left -= taken
    for power, ranks in zip(sheet.powers, defence.soak, strict=False):
        soak.append(min(left, ranks, power.rank))
        left -= soak[-1]
    return Forecast(
        defence=Defence(armour=armour, soak=soak, seen=_state_of(sheet, hit)),
        absorbed=absorbed,
        soaked=[(power.name, n) for power, n in zip(sheet.powers, soak, strict=False) if n],
        wounds=left,
        track=sheet.wounds + left,
    )


def armour_choices(sheet: Sheet, hit: Hit) -> list[Forecast]:
    """All the armour that helps, each piece alone, then none."""
    pieces = usable_armour(sheet, hit.harm)[:_PIECES_OFFERED]
    choices: list[Forecast] = []
    for armour in [pieces, *([place] for place in pieces), []]:
        if (choice := forecast(sheet, hit, Defence(armour=armour))) not in choices:
            choices.append(choice)
    return choices


def soak_choices(sheet: Sheet, hit: Hit, armoured: Forecast) -> list[Forecast]:
    """The splits of what the armour leaves, those that soak most first, down to none."""
    ranks = [power.rank for power in sheet.powers]
    totals = range(min(armoured.wounds, sum(ranks)), 0, -1)
    splits = (split for total in totals for split in _splits(ranks, total))
    return [
        *(
            forecast(sheet, hit, Defence(armour=armoured.defence.armour, soak=split))
            for split in islice(splits, _SPLITS_OFFERED - 1)
        ),
        armoured,
    ]


def _state_of(sheet: Sheet, hit: Hit) -> str:
    armour = [(place, sheet.gear[place].name) for place in usable_armour(sheet, hit.harm)]
    return fingerprint(str([armour, [power.name for power in sheet.powers]]))


def _splits(ranks: Sequence[int], total: int) -> Iterator[list[int]]:
    if not ranks:
        yield []
        return
    first, *rest = ranks
    for taken in range(min(first, total), max(0, total - sum(rest)) - 1, -1):
        for others in _splits(rest, total - taken):
            yield [taken, *others]
