"""Who faces the consequence of a roll that fell short, and how they can answer it."""

from collections.abc import Sequence

from rules.games.undead.heroes import allowed, vitals
from rules.games.undead.model.book import Action, Position, Step
from rules.games.undead.model.reports import Notes, Offer, for_anyone
from rules.games.undead.model.sheet import Pack, Stumble
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import throws

_ANSWERS: tuple[Step, ...] = ("resist", "resist death", "defend", "harvest", "harm", "perish")


def face(who: Awakened, position: Position, action: Action | None = None) -> None:
    """`action` is what they rolled, if they did more than help."""
    sheet = who.sheet
    if not (action and sheet.stumble and sheet.stumble.action == action):
        host = throws.body(who, None)
        sheet.stumble = Stumble(action=action, host=host.name if host else None)
    if position == "deadly" and sheet.stumble:
        sheet.in_peril = sheet.stumble.deadly = True


def waiting(facing: Sequence[Awakened]) -> Notes:
    def needed(who: Awakened) -> str:
        deadly = who.sheet.imperilled
        if allowed.may(who, "resist death"):
            return "resist death, or be destroyed" if deadly else "resist it, or take the harm"
        return f"you can't resist this{', and it destroys you unless it is stopped' * deadly}"

    return [f"{each.name}: {needed(each)}." for each in facing]


def answers(play: UndeadPlay, facing: Sequence[Awakened], *, named: bool = False) -> list[Offer]:
    """Each one's own, then a way for an ally to step in. A crowd shares one set of buttons."""
    if len(facing) > 2:
        shared = [step for step in _ANSWERS if any(step in _open_to(each) for each in facing)]
        return for_anyone(*shared) + _shield(play, facing)
    own = [
        Offer(step=step, character_id=each.id, name=each.name if named or facing[1:] else "")
        for each in facing
        for step in _open_to(each)
    ]
    return own + _shield(play, facing)


def for_minions(who: Awakened, pack: Pack) -> list[Offer]:
    body = who.sheet.packs.index(pack) + 1
    harm = allowed.offers(who, "harm") if pack in who.sheet.standing else []
    return allowed.offers(who, "resist") + [each.model_copy(update={"body": body}) for each in harm]


def open_to(who: Awakened) -> list[Offer]:
    return [Offer(step=step, character_id=who.id) for step in _open_to(who)]


def _open_to(who: Awakened) -> list[Step]:
    return [step for step in allowed.worth_offering(who) if step in _ANSWERS]


def _shield(play: UndeadPlay, facing: Sequence[Awakened]) -> list[Offer]:
    allies = (each for each in vitals.nearby(play) if [each] != facing)
    if not (facing and any(allowed.may(each, "shield") for each in allies)):
        return []
    return [Offer(step="shield", character_id="", name="" if facing[1:] else facing[0].name)]
