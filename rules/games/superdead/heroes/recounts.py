"""Counting a background or a burden into a roll already made, on the same dice."""

from rules.core.events import Event
from rules.core.parsing import fingerprint
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import powers
from rules.games.superdead.heroes.powers import PowerRoll, PowerUsed
from rules.games.superdead.model.book import ATTRIBUTES
from rules.games.superdead.model.state import Hero, Save, SuperPlay
from rules.games.superdead.rolls import conditions, saves
from rules.games.superdead.rolls.difficulty import LADDER, Source
from rules.games.superdead.rolls.saves import Saved

_NAMES = ("burdened", "overloaded", "lingering", "disfigured", conditions.BACKGROUND)
_MOST_DICE = 12  # that fit on a button


def offers(event: Saved | PowerUsed) -> dict[str, Source]:
    """Each by a code that holds the whole roll, since no state does."""
    if isinstance(event, Saved):
        tested = ATTRIBUTES.index(event.attribute) if event.attribute else ""
        roll = f"s{tested}/{event.save.score}/{event.save.die - 1}"
    elif len(faces := [*event.roll.pool, *event.roll.explosions]) <= _MOST_DICE:
        dice = "".join(str(face - 1) for face in faces)
        roll = f"p{fingerprint(event.power or '')[:4]}/{event.roll.rank}/{dice}"
    else:
        return {}
    steps = "".join(str(LADDER.index(each.modifier)) for each in event.difficulty.sources)
    return {f"{roll}/{steps}/{_NAMES.index(each.name)}": each for each in event.optional}


def recount(play: SuperPlay, hero: Hero, code: str) -> list[Event]:
    what, number, dice, steps, counted = code.split("/")
    name, faces = _NAMES[int(counted)], [int(face) + 1 for face in dice]
    sources = [Source(name="", modifier=LADDER[int(step)]) for step in steps]
    sources.append(Source(name=name, modifier=-1 if name == conditions.BACKGROUND else 1))
    if what[0] == "s":
        save = Save(die=faces[0], modifier=0, score=int(number), passed=False)
        return saves.recount(
            play, hero, ATTRIBUTES[int(what[1:])] if what[1:] else None, save, sources
        )
    for power in hero.sheet.powers:
        if fingerprint(power.name).startswith(what[1:]):
            roll = PowerRoll(pool=faces, explosions=[], target=0, rank=int(number), low_under=0)
            return powers.recount(play, hero, power, roll, sources)
    raise Refusal(f"{hero.name} no longer has that power. Rule on it by word.")
