"""The steps of making a hero. Each can be picked from menus, rolled, or written in."""

from collections.abc import Sequence

from rules.campaigns import characters
from rules.core.likeness import fold
from rules.core.parsing import choose, read_list, read_name, read_note
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import gear
from rules.games.superdead.heroes.editing import read_drawback, read_power_name, set_drawback
from rules.games.superdead.model.book import ATTACKS, BOOK
from rules.games.superdead.model.items import SHELVES
from rules.games.superdead.model.sheet import Bond, Drawback, Power
from rules.games.superdead.model.state import Draft, SuperPlay

FLAWS = 2
STARTING_ITEMS = 6
UNNAMED_BOND = "A survivor"
# What a player may pick unasked. Anything rarer is the GM's to give.
STARTING_GEAR = {
    shelf: [item.name for item in SHELVES[shelf] if item.rarity in ("common", "uncommon")]
    for shelf in ("weapons", "armour", "equipment")
}


def package_name(ranks: Sequence[int]) -> str:
    return ", ".join(f"+{rank}" for rank in ranks)


PACKAGES = {package_name(ranks): ranks for ranks in BOOK.packages}


class Step:
    def is_done(self, draft: Draft) -> bool:
        return True

    def pick(self, draft: Draft, slot: int, values: Sequence[str]) -> None:
        """`slot` says which of the step's menus was used."""
        raise NotImplementedError

    def roll(self, play: SuperPlay, draft: Draft, *, afresh: bool) -> None:
        """Roll the whole step, or only what is still blank."""
        raise NotImplementedError

    def write(self, play: SuperPlay, draft: Draft, answers: Sequence[str]) -> None:
        raise NotImplementedError


class Attributes(Step):
    def pick(self, draft: Draft, slot: int, values: Sequence[str]) -> None:
        """Swap with whichever attribute holds that score, so each roll is used once."""
        scores, wanted = [*draft.scores], int(values[0])
        if wanted not in scores:
            raise _stale()
        later_first = [*range(slot, len(scores)), *range(slot)]
        other = next(place for place in later_first if scores[place] == wanted)
        scores[slot], scores[other] = scores[other], scores[slot]
        draft.scores = scores

    def roll(self, play: SuperPlay, draft: Draft, *, afresh: bool) -> None:
        left, scores = [*draft.rolled], []
        while len(left) > 1:
            scores.append(left.pop(play.dice.roll(len(left)) - 1))
        draft.scores = [*scores, *left]


class Powers(Step):
    PACKAGE = -1

    def is_done(self, draft: Draft) -> bool:
        return bool(draft.powers) and all(draft.powers)

    def pick(self, draft: Draft, slot: int, values: Sequence[str]) -> None:
        if slot == self.PACKAGE:
            self._package(draft, PACKAGES[values[0]])
        else:
            self._name(draft, slot, values[0])

    def roll(self, play: SuperPlay, draft: Draft, *, afresh: bool) -> None:
        if afresh:
            draft.ranks, draft.powers = [], []
        if not draft.ranks:
            self._package(draft, play.dice.pick(BOOK.packages))
        for slot in range(len(draft.ranks)):
            while draft.powers[slot] is None:
                name = play.dice.pick(BOOK.powers)
                if fold(name) not in (fold(power.name) for power in chosen_powers(draft)):
                    self._name(draft, slot, name)

    def write(self, play: SuperPlay, draft: Draft, answers: Sequence[str]) -> None:
        if len(answers) != len(draft.ranks):
            raise _stale()
        self._lay_out(
            draft, draft.ranks, [read_power_name(each, chosen_powers(draft)) for each in answers]
        )

    def _package(self, draft: Draft, ranks: list[int]) -> None:
        self._lay_out(draft, ranks, [power.name for power in chosen_powers(draft)][: len(ranks)])

    def _lay_out(self, draft: Draft, ranks: list[int], names: Sequence[str]) -> None:
        earlier = chosen_powers(draft)
        draft.ranks, draft.powers = ranks, [None] * len(ranks)
        for slot, name in enumerate(names):
            self._name(draft, slot, name, earlier)

    def _name(self, draft: Draft, slot: int, name: str, earlier: Sequence[Power] = ()) -> None:
        """A power that was there already keeps its attack and its drawback."""
        if slot >= len(draft.ranks):
            raise _stale()
        others = (power for place, power in enumerate(draft.powers) if power and place != slot)
        if fold(name) in (fold(power.name) for power in others):
            raise Refusal(f"You have {name} already. Pick a different power.")
        power = Power.new(name, draft.ranks[slot])
        for old in (each for each in [*earlier, draft.powers[slot]] if each):
            if fold(old.name) == fold(name):
                power.attack = old.attack
                set_drawback([], power, old.drawback)
        draft.powers[slot] = power


class Attacks(Step):
    def pick(self, draft: Draft, slot: int, values: Sequence[str]) -> None:
        _power(draft, slot).attack = choose(values[0], ATTACKS, "kind of attack")

    def roll(self, play: SuperPlay, draft: Draft, *, afresh: bool) -> None:
        for power in _some_powers(draft):
            power.attack = play.dice.pick(ATTACKS)


class Drawbacks(Step):
    def pick(self, draft: Draft, slot: int, values: Sequence[str]) -> None:
        set_drawback(chosen_powers(draft), _power(draft, slot), read_drawback(values[0]))

    def roll(self, play: SuperPlay, draft: Draft, *, afresh: bool) -> None:
        """One minor drawback, on one power."""
        powers = _some_powers(draft)
        self._clear(powers)
        power = play.dice.pick(powers)
        set_drawback(powers, power, Drawback(name=play.dice.pick(list(BOOK.drawbacks)), bonus=1))

    def write(self, play: SuperPlay, draft: Draft, answers: Sequence[str]) -> None:
        powers = chosen_powers(draft)
        if len(answers) != len(powers):
            raise _stale()
        self._clear(powers)
        for power, answer in zip(powers, answers, strict=True):
            set_drawback(powers, power, read_drawback(answer or "none"))

    def _clear(self, powers: list[Power]) -> None:
        for power in powers:
            set_drawback(powers, power, None)


class OneOf(Step):
    def __init__(self, field: str, table: Sequence[str]) -> None:
        self.field, self.table = field, table

    def is_done(self, draft: Draft) -> bool:
        return bool(getattr(draft, self.field))

    def pick(self, draft: Draft, slot: int, values: Sequence[str]) -> None:
        setattr(draft, self.field, read_note(values[0]))

    def roll(self, play: SuperPlay, draft: Draft, *, afresh: bool) -> None:
        self.pick(draft, 0, [play.dice.pick(self.table)])

    def write(self, play: SuperPlay, draft: Draft, answers: Sequence[str]) -> None:
        self.pick(draft, 0, answers)


class Flaws(Step):
    def is_done(self, draft: Draft) -> bool:
        return len(draft.flaws) == FLAWS

    def pick(self, draft: Draft, slot: int, values: Sequence[str]) -> None:
        draft.flaws = list(values)

    def roll(self, play: SuperPlay, draft: Draft, *, afresh: bool) -> None:
        flaws = [] if afresh else [*draft.flaws]
        while len(flaws) < FLAWS:
            if fold(flaw := play.dice.pick(BOOK.flaws)) not in map(fold, flaws):
                flaws.append(flaw)
        draft.flaws = flaws

    def write(self, play: SuperPlay, draft: Draft, answers: Sequence[str]) -> None:
        flaws = [read_name(answer, "flaw") for answer in answers]
        if len(set(map(fold, flaws))) < FLAWS:
            raise Refusal("Those flaws are the same. Give two different ones.")
        draft.flaws = flaws


class Gear(Step):
    def is_done(self, draft: Draft) -> bool:
        return bool(draft.gear)

    def pick(self, draft: Draft, slot: int, values: Sequence[str]) -> None:
        shelf = list(STARTING_GEAR.values())[slot]
        self._pack(draft, [*(name for name in draft.gear if name not in shelf), *values])

    def roll(self, play: SuperPlay, draft: Draft, *, afresh: bool) -> None:
        """A common weapon and two common things."""
        weapons, things = (
            [item.name for item in SHELVES[shelf] if item.rarity == "common"]
            for shelf in ("weapons", "equipment")
        )
        draft.gear = [play.dice.pick(weapons), *play.dice.pick_distinct(things, 2)]

    def write(self, play: SuperPlay, draft: Draft, answers: Sequence[str]) -> None:
        typed = [read_name(each, "item") for each in read_list(answers[0])]
        self._pack(draft, [n for each in typed for n in gear.all_meant(play, each, draft.gear)])

    def _pack(self, draft: Draft, names: list[str]) -> None:
        if len(names) > STARTING_ITEMS:
            raise Refusal(f"Start with up to {STARTING_ITEMS} things. The GM can give you more.")
        draft.gear = names


class Bonds(Step):
    def is_done(self, draft: Draft) -> bool:
        return bool(draft.bonds)

    def roll(self, play: SuperPlay, draft: Draft, *, afresh: bool) -> None:
        """One with another player's hero, if there is one yet, and one with someone to be named."""
        others = [hero for hero in characters.on_stage(play) if hero.owner_id != play.actor_id]
        names = [play.dice.pick(others).name] if others else []
        draft.bonds = [
            Bond(name=name, story=play.dice.pick(BOOK.bonds)) for name in [*names, UNNAMED_BOND]
        ]

    def write(self, play: SuperPlay, draft: Draft, answers: Sequence[str]) -> None:
        pairs = zip(answers[::2], answers[1::2], strict=True)
        draft.bonds = [
            Bond(name=read_name(name), story=story) for name, story in pairs if fold(name + story)
        ]


STEPS: dict[str, Step] = {
    "attributes": Attributes(),
    "powers": Powers(),
    "attacks": Attacks(),
    "drawbacks": Drawbacks(),
    "background": OneOf("background", BOOK.backgrounds),
    "flaws": Flaws(),
    "relief": OneOf("relief", BOOK.reliefs),
    "gear": Gear(),
    "bonds": Bonds(),
}


def chosen_powers(draft: Draft) -> list[Power]:
    return [power for power in draft.powers if power]


def _some_powers(draft: Draft) -> list[Power]:
    if not chosen_powers(draft):
        raise Refusal("There are no powers to apply that to yet. Go back and pick them.")
    return chosen_powers(draft)


def _power(draft: Draft, slot: int) -> Power:
    if slot >= len(chosen_powers(draft)):
        raise _stale()
    return chosen_powers(draft)[slot]


def _stale() -> Refusal:
    return Refusal("Your hero has changed since that menu. Run /character create to see it afresh.")
