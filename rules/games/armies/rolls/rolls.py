"""One survivor's roll, and the flip-flop or passion that may change it."""

from collections.abc import Sequence

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.model import Model
from rules.core.refusal import Refusal
from rules.games.armies.heroes import advancement, moves, skills
from rules.games.armies.heroes.moves import Move
from rules.games.armies.heroes.skills import Attempt
from rules.games.armies.model.book import BOOK, Passion
from rules.games.armies.model.percentile import Check, flip
from rules.games.armies.model.state import Aim, ArmiesPlay, Deed, Roll, Survivor
from rules.games.armies.rolls import outcomes


class Offers(Model):
    obsession: bool = False
    passions: Sequence[Passion] = ()
    flip_passes: bool = False

    def __bool__(self) -> bool:
        return self.obsession or bool(self.passions)


class Rolled(Event, kind="armies.Rolled"):
    name: str
    roll: Roll
    offers: Offers
    changed: str = ""  # how, if it was


def roll(
    play: ArmiesPlay,
    survivor: Survivor,
    attempt: Attempt,
    aim: Aim | None = None,
    rating: int | None = None,
) -> list[Event]:
    """`rating` stands in for a skill that is not on the sheet, such as a hideout's."""
    if rating is None:
        name, check = skills.prepare(survivor.sheet, attempt)
    else:
        name, check = attempt.skill, skills.shifted(attempt, rating, rating)
    if aim and aim.deed in ("search", "aid") and is_trying(play, survivor, aim.deed, aim.target_id):
        raise Refusal(f"{survivor.name}'s last roll may settle that. Keep it or change it.")
    events = _close_last(play, survivor)
    let_shared_rolls_stand(play, survivor)
    made = Roll(
        id=play.new_id(),
        channel_id=play.channel_id,
        survivor_id=survivor.id,
        skill=name,
        modifiers=attempt.modifiers,
        check=check.thrown(play.dice),
        aim=aim or Aim(),
    )
    if offered := offers(play, survivor, made):
        made.waiting = outcomes.is_weighty(made)
        play.state.rolls[made.id] = made
    return [
        rolled(survivor, made, offered, quiet=False),
        *events,
        *advancement.practise(survivor, name, made.check),
        *([] if made.waiting else outcomes.settle(play, made, final=not offered)),
    ]


def is_trying(play: ArmiesPlay, survivor: Survivor, deed: Deed, target_id: str | None) -> bool:
    """Whether a roll of theirs for this is still to be kept or changed."""
    waiting = (e for e in play.state.rolls.values() if e.waiting and e.survivor_id == survivor.id)
    return any((each.aim.deed, each.aim.target_id) == (deed, target_id) for each in waiting)


def offers(play: ArmiesPlay, survivor: Survivor, made: Roll) -> Offers:
    """A flip-flop is offered only where it would pass, and could matter."""
    check, sheet = made.check, survivor.sheet
    if check.automatic or (check.passed and made.aim.deed in ("dodge", "run", "door")):
        return Offers()
    if outcomes.is_moot(play, made) or not moves.may(play, survivor, Move.CHANGE):
        return Offers()
    flip_passes = _flip_passes(check)
    return Offers(
        obsession=flip_passes and sheet.is_obsession(made.skill) and not _flip_is_idle(play, made),
        passions=[] if check.passed else sheet.passions_left,
        flip_passes=flip_passes,
    )


def flipped(check: Check) -> Check:
    return check.showing(flip(check.face))


def retold(passion: Passion | None, first: Check, then: Check, *, reroll: bool) -> str:
    cause, verb = (passion or "obsession").title(), "rerolled" if reroll else "flipped"
    return f"{cause} {verb} {first.face % 100:02} to {then.face % 100:02}."


def let_shared_rolls_stand(play: ArmiesPlay, survivor: Survivor) -> None:
    for group in play.state.groups.values():
        if answer := group.answers.get(survivor.id):
            answer.changeable = []


def keep(play: ArmiesPlay, roll_id: str) -> list[Event]:
    survivor, made = _claim(play, roll_id)
    return _close(play, survivor, made)


def keep_waiting(play: ArmiesPlay) -> list[Event]:
    """Time has moved on in this scene, so its rolls stand as they are."""
    due = [e for e in play.state.rolls.values() if e.waiting and e.channel_id == play.channel_id]
    return [
        event
        for made in due
        for event in _close(play, characters.by_id(play, made.survivor_id), made)
    ]


def change(play: ArmiesPlay, roll_id: str, passion: Passion | None, *, reroll: bool) -> list[Event]:
    """By a passion, or with none by the obsession. A roll changes once."""
    survivor, made = _claim(play, roll_id)
    first = made.check
    moves.require(play, survivor, Move.CHANGE)
    if outcomes.is_moot(play, made):
        raise Refusal("What that roll was for is settled already, so it is too late to change it.")
    if passion and passion not in survivor.sheet.passions_left:
        raise Refusal(f"{passion.title()} is spent. It returns next session.")
    if not (passion or (survivor.sheet.is_obsession(made.skill) and _flip_passes(first))):
        raise Refusal(f"{made.skill} is no longer the obsession skill. Keep the roll.")
    if passion:
        survivor.sheet.used.passions.append(passion)
    made.check = made.check.thrown(play.dice) if reroll else flipped(made.check)
    made.waiting = False
    del play.state.rolls[made.id]
    how = retold(passion, first, made.check, reroll=reroll)
    return [
        rolled(survivor, made, Offers()).model_copy(update={"changed": how}),
        *advancement.practise(survivor, made.skill, made.check),
        *outcomes.settle(play, made, final=True),
    ]


def status(play: ArmiesPlay, roll_id: str) -> list[Event]:
    if (made := play.state.rolls.get(roll_id)) is None:
        return []
    survivor = characters.by_id(play, made.survivor_id)
    return [rolled(survivor, made, offers(play, survivor, made))]


def subjects(play: ArmiesPlay, _changed: str) -> list[str]:
    """What each offers follows its survivor and its target."""
    return [f"state/rolls/{key}" for key in play.state.rolls]


def rolled(survivor: Survivor, made: Roll, offered: Offers, *, quiet: bool = True) -> Rolled:
    return Rolled(
        subject=f"state/rolls/{made.id}",
        channel_id=made.channel_id,
        quiet=quiet,
        name=survivor.name,
        roll=made,
        offers=offered,
    )


def _flip_passes(check: Check) -> bool:
    return not check.matched and flipped(check).passed


def _flip_is_idle(play: ArmiesPlay, made: Roll) -> bool:
    """Close combat and first aid add the two dice, which come to the same either way round."""
    aim, check = made.aim, made.check
    close = aim.deed == "attack" and not BOOK.weapons[aim.weapon].maximum
    unseen = aim.target_id in play.campaign.characters  # its damage comes from a secret roll
    summed = close or unseen or aim.deed in ("aid", "scavenge")
    return check.grade == "critical" or (summed and check.grade == flipped(check).grade)


def _claim(play: ArmiesPlay, roll_id: str) -> tuple[Survivor, Roll]:
    if (made := play.state.rolls.get(roll_id)) is None:
        raise Refusal("That roll stands. Only a survivor's latest can change, and only once.")
    return characters.acting_id(play, made.survivor_id), made


def _close(play: ArmiesPlay, survivor: Survivor, made: Roll) -> list[Event]:
    waited, made.waiting = made.waiting, False
    del play.state.rolls[made.id]
    settled = outcomes.settle(play, made, final=True) if waited else []
    return [rolled(survivor, made, Offers()), *settled]


def _close_last(play: ArmiesPlay, survivor: Survivor) -> list[Event]:
    """Rolling again keeps the last roll as it is."""
    last = [each for each in play.state.rolls.values() if each.survivor_id == survivor.id]
    return [event for made in last for event in _close(play, survivor, made)]
