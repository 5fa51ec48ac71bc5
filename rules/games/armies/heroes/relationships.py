"""Feelings about other survivors, paid for from a pool of points."""

from collections.abc import Sequence

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, read_name
from rules.core.refusal import Refusal
from rules.games.armies.heroes import moves
from rules.games.armies.heroes.moves import Move
from rules.games.armies.model.sheet import MAX_FEELINGS, Feeling, Sheet
from rules.games.armies.model.state import ArmiesPlay, Survivor

FEELING_LENGTH = 45  # so that it fits a menu beside a name


class Felt(Event, kind="armies.Felt"):
    name: str
    points: dict[str, int]  # by the label of each feeling that changed
    pool: int


def find(sheet: Sheet, text: str) -> Feeling:
    return choose(text, sheet.feelings, "relationship", lambda feeling: feeling.label)


def invoked(sheet: Sheet, text: str | None) -> list[Feeling]:
    return [find(sheet, text)] if text else []


def for_crew(sheet: Sheet, crew: Sequence[Survivor]) -> list[Feeling]:
    """The strongest feeling about each of them."""
    strongest = {fold(f.about): f for f in sorted(sheet.feelings, key=lambda f: f.points)}
    return [strongest[fold(each.name)] for each in crew if fold(each.name) in strongest]


def feel(
    play: ArmiesPlay,
    survivor: Survivor,
    text: str,
    points: int,
    about: str | None = None,
    source: str | None = None,
) -> list[Event]:
    """Set a feeling's points. The difference is the pool's, or another feeling's."""
    moves.require(play, survivor, Move.FEEL)
    sheet = survivor.sheet
    giver = find(sheet, source) if source else None
    old, subject, name = _meant(play, survivor, text, about)
    rise, changed = points - (old.points if old else 0), {f"{subject}: {name}": points}
    if giver:
        if giver is old or not 0 < rise <= giver.points:
            raise Refusal(
                f"“{giver.label}” can give 1 to {giver.points} points to another feeling. Set a "
                "total that takes that many."
            )
        changed[giver.label] = giver.points - rise
        _set(sheet, giver, giver.points - rise)
    elif rise > max(0, sheet.pool):
        raise Refusal(
            f"That takes {rise} points, and the pool has {max(0, sheet.pool)}. Lower another "
            "feeling, or buy more with /armies improve."
        )
    if old:
        _set(sheet, old, points)
    elif not points:
        raise Refusal("A new feeling needs at least 1 point. Give it some.")
    elif len(sheet.feelings) >= MAX_FEELINGS:
        raise Refusal(f"A sheet holds {MAX_FEELINGS} feelings. Set one to 0 first.")
    else:
        about_id = characters.find(play, subject).id
        sheet.feelings.append(Feeling(about=subject, about_id=about_id, name=name, points=points))
    return [Felt(name=survivor.name, points=changed, pool=sheet.pool)]


def follow_renamings(play: ArmiesPlay) -> None:
    for survivor in characters.everyone(play):
        for feeling in survivor.sheet.feelings:
            if other := play.campaign.characters.get(feeling.about_id or ""):
                feeling.about = other.name


def _meant(
    play: ArmiesPlay, survivor: Survivor, text: str, about: str | None
) -> tuple[Feeling | None, str, str]:
    """Any such feeling that they have already, whom it is about, and its name."""
    feelings = survivor.sheet.feelings
    if about is None or any(fold(each.label) == fold(text) for each in feelings):
        if not any(fold(text) in fold(each.label) for each in feelings):
            raise Refusal("That is a new feeling. Say whom it is about.")
        held = find(survivor.sheet, text)
        return held, held.about, held.name
    other, name = characters.find(play, about), read_name(text, "feeling", FEELING_LENGTH)
    if other is survivor:
        raise Refusal("A relationship is with someone else. Name another survivor.")
    label = fold(f"{other.name}: {name}")
    return next((each for each in feelings if fold(each.label) == label), None), other.name, name


def _set(sheet: Sheet, feeling: Feeling, points: int) -> None:
    if points:
        feeling.points = points
    else:
        sheet.feelings.remove(feeling)
