"""What survivors carry, and how they stand."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, read_name
from rules.core.refusal import Refusal
from rules.games.squad.heroes import moves
from rules.games.squad.heroes.moves import Move
from rules.games.squad.model.book import Kind
from rules.games.squad.model.sheet import MAX_STUFF, Stuff
from rules.games.squad.model.state import SquadPlay, Survivor


class Packed(Event, kind="squad.Packed"):
    name: str
    item: Stuff
    dropped: bool = False


def living(survivor: Survivor) -> Survivor:
    if not survivor.sheet.alive:
        raise Refusal(
            f"{survivor.name} is {survivor.sheet.condition}. If that is a mistake, mend it with "
            "/character set."
        )
    return survivor


def take(
    play: SquadPlay, survivor: Survivor, name: str, kind: Kind, die: int, deals: str | None
) -> list[Event]:
    """Taking a name that they hold already replaces it."""
    moves.make(play, survivor, Move.TAKE)
    item = Stuff(name=read_name(name), kind=kind, die=die, deals=deals and read_name(deals, "text"))
    kept = [each for each in survivor.sheet.stuff if fold(each.name) != fold(item.name)]
    if len(kept) >= MAX_STUFF:
        raise Refusal(f"A survivor holds {MAX_STUFF} pieces of Stuff. Use /squad drop first.")
    survivor.sheet.stuff = [*kept, item]
    return [Packed(name=survivor.name, item=item)]


def drop(play: SquadPlay, survivor: Survivor, name: str) -> list[Event]:
    moves.make(play, survivor, Move.DROP)
    stuff = survivor.sheet.stuff
    item = choose(name, stuff, "piece of Stuff", lambda each: each.name)
    stuff.remove(item)
    return [Packed(name=survivor.name, item=item, dropped=True)]


def situation(play: SquadPlay) -> list[str]:
    hurt = [
        f"{each.name} has {each.sheet.hp} of {each.sheet.max_hp} HP."
        for each in characters.on_stage(play)
        if each.sheet.damage
    ]
    return [
        *hurt,
        *(["A fight is under way."] if play.campaign.any_in_the_open(play.state.battles) else []),
    ]
