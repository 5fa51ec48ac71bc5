"""Rolls that share one card: the party's checks, stress checks, and a forced flight."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaigns import characters, timers, whereabouts
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.armies.combat import fights
from rules.games.armies.heroes import advancement, moves, skills
from rules.games.armies.heroes.moves import Move
from rules.games.armies.heroes.skills import Attempt
from rules.games.armies.model.book import METERS, STATS, Meter, Passion
from rules.games.armies.model.percentile import KINDS
from rules.games.armies.model.sheet import MAX_FAILED, Notches, Sheet
from rules.games.armies.model.state import MAX_GROUPS, Answer, ArmiesPlay, Group, Reaction, Survivor
from rules.games.armies.rolls.rolls import flipped, let_shared_rolls_stand
from rules.games.armies.world import hideouts, hordes, sieges, tolls
from rules.kit.group_rolls import OpenRolls

STRESSES = {f"Stress: {meter.title()}": meter for meter in METERS}
RANKS = {f"rank {rank}": rank for rank in range(1, 11)}
TESTS = [*(stat.title() for stat in STATS), *STRESSES, *skills.KNOWN]
DIFFICULTIES = [*KINDS, *RANKS]
_PLAIN = Attempt("")


class Asked(Event, kind="armies.Asked"):
    group: Group
    names: dict[str, str]  # by survivor
    notches: dict[str, Notches]  # the same, for a stress
    passions: bool  # whether one could change a failure


def ask(play: ArmiesPlay, test: str, difficulty: str | None) -> list[Event]:
    party = _party(play)
    if meter := STRESSES.get(test):
        if difficulty is None or difficulty not in RANKS:
            raise Refusal("A stress needs a rank. Pick rank 1 to rank 10 as the difficulty.")
        group = _open(play, party, ["Mind"], meter=meter, rank=RANKS[difficulty])
    elif difficulty in RANKS:
        raise Refusal("Only a stress has a rank. Pick minor, significant or major.")
    else:
        group = _open(play, party, [test], kind=difficulty or "significant")
    return [ROLLS.card(play, group, quiet=False)]


def stress(
    play: ArmiesPlay, survivor: Survivor, meter: Meter, rank: int, added: Attempt = _PLAIN
) -> list[Event]:
    moves.make(play, survivor, Move.CHECK)
    group = _open(play, [survivor], ["Mind"], meter=meter, rank=rank)
    _enter(play, group, survivor, _face(play, survivor.sheet, meter, rank, added))
    return [ROLLS.update(play, group, quiet=False)]


def hardship(play: ArmiesPlay, track: str, rank: int) -> list[Event]:
    if not (party := _able(whereabouts.reached(play))):
        return []
    cause = f"The {track} is running out."
    group = _open(play, party, ["Mind"], meter="helplessness", rank=rank, cause=cause)
    return [ROLLS.card(play, group, quiet=False)]


def flee(play: ArmiesPlay) -> list[Event]:
    """The party leaves this scene's horde, fight and hideout, and perhaps its supplies."""
    if any(each.channel_id == play.channel_id for each in play.state.blows.values()):
        play.bar("A blow is still waiting, and can't be outrun. Settle it first.")
    group = _open(play, _party(play), ["Speed", "Mind"], flight=True)
    horde = play.state.hordes.get(play.channel_id)
    hideout = play.state.hideouts.get(play.channel_id)
    return [
        *fights.end_scene(play),
        *(hordes.end(play, horde, "left behind") if horde else []),
        *(hideouts.abandon(play, hideout) if hideout else []),
        ROLLS.card(play, group, quiet=False),
        *sieges.react(play),  # first, so that the siege's own timers aren't asked about
        *timers.ask_about_inbound(play, play.channel_id),
    ]


def answer(play: ArmiesPlay, group_id: str, *, for_everyone: bool) -> list[Event]:
    group = ROLLS.by_id(play, group_id)
    return _answer(play, group, ROLLS.rollers(play, group, everyone=for_everyone), _PLAIN)


def answer_with(play: ArmiesPlay, group_id: str, survivor: Survivor, added: Attempt) -> list[Event]:
    """The card says what is rolled. `added` brings the shift and the relationship."""
    group = ROLLS.by_id(play, group_id)
    if survivor.id not in group.answers or group.answers[survivor.id]:
        raise Refusal(f"{survivor.name} has nothing left to roll on that card.")
    return _answer(play, group, [survivor], added)


def next_to_roll(play: ArmiesPlay, group_id: str) -> Survivor:
    """One of the caller's own, or for a GM with none, anyone's."""
    group = ROLLS.by_id(play, group_id)
    late = [
        e for e in characters.playable(play) if e.id in group.answers and not group.answers[e.id]
    ]
    if not late:
        raise Refusal("You have no survivor left to roll on this card.")
    return max(late, key=lambda e: (e is characters.current(play), characters.is_theirs(play, e)))


def react(play: ArmiesPlay, group_id: str, reaction: Reaction) -> list[Event]:
    """For one of the caller's survivors who failed, or for a GM, anyone's."""
    group = ROLLS.by_id(play, group_id)
    shaken = _shaken(group)
    own = [key for key in shaken if characters.is_theirs(play, characters.by_id(play, key))]
    if not (keys := own or (list(shaken) if play.by_gm else [])):
        raise Refusal("You have no survivor on this card who has to choose.")
    shaken[keys[0]].reaction, shaken[keys[0]].changeable = reaction, []
    return [ROLLS.update(play, group)]


def tidy(play: ArmiesPlay) -> list[Event]:
    """Excuse those who can no longer roll, and close the cards on which nothing is left to do."""
    events: list[Event] = []
    for group in list(play.state.groups.values()):
        able = {each.id for each in _able(characters.everyone(play))}
        kept = {key: done for key, done in group.answers.items() if done or key in able}
        if excused := len(kept) < len(group.answers):
            group.answers = kept
            events += _toll(play, group)
        if excused or ROLLS.is_over(group):
            events.append(ROLLS.update(play, group))
    return events


def subjects_with(play: ArmiesPlay, survivor_id: str) -> list[str]:
    """The passions that a card offers follow the sheets."""
    held = play.state.groups.values()
    return [f"state/groups/{group.id}" for group in held if survivor_id in group.answers]


def passions_left(survivor: Survivor) -> list[Passion]:
    return survivor.sheet.passions_left if moves.is_fit(survivor, Move.CHANGE) else []


def awaited(group: Group) -> list[str]:
    """Those who have yet to roll, or to choose how they react."""
    return [key for key, done in group.answers.items() if not done or key in _shaken(group)]


def dots_lost(group: Group) -> int:
    checks = (check for done in group.answers.values() if done for check in done.checks)
    return sum(1 + check.matched for check in checks if not check.passed)


def _asked(play: ArmiesPlay, group: Group) -> Asked:
    party = [characters.by_id(play, key) for key in group.answers]
    return Asked(
        channel_id=group.channel_id,
        group=group.model_copy(update={"rank": 1}) if group.rank_is_secret else group,
        names={each.id: each.name for each in party},
        notches={e.id: e.sheet.notches(group.meter) for e in party} if group.meter else {},
        passions=any(
            done and done.changeable and passions_left(each)
            for each, done in zip(party, group.answers.values(), strict=True)
        ),
    )


def _answer(
    play: ArmiesPlay, group: Group, rollers: Sequence[Survivor], added: Attempt
) -> list[Event]:
    events: list[Event] = []
    for survivor in rollers:
        moves.make(play, survivor, Move.ANSWER)
        sheet = survivor.sheet
        if group.meter:
            _enter(play, group, survivor, _face(play, sheet, group.meter, group.rank, added))
        else:
            _enter(play, group, survivor, done := _attempt(play, sheet, group, added))
            events += advancement.practise(survivor, group.tests[0], done.checks[0])
    return [ROLLS.update(play, group), *events, *_toll(play, group)]


def _enter(play: ArmiesPlay, group: Group, survivor: Survivor, done: Answer) -> None:
    let_shared_rolls_stand(play, survivor)
    if survivor.sheet.passions_left:
        done.changeable = [place for place, check in enumerate(done.checks) if not check.passed]
    group.answers[survivor.id] = done


def _toll(play: ArmiesPlay, group: Group) -> list[Event]:
    due = group.flight and all(group.answers.values())
    return tolls.charge(play, group.id, dots_lost(group)) if due else []


def _face(play: ArmiesPlay, sheet: Sheet, meter: Meter, rank: int, added: Attempt) -> Answer:
    notches = sheet.notches(meter)
    if notches.hardened >= rank:
        return Answer(checks=[], failed=False)
    if notches.failed == MAX_FAILED:
        return Answer(checks=[], failed=True)
    check = skills.shifted(replace(added, kind="major"), sheet.mind, 0).thrown(play.dice)
    if check.passed:
        notches.hardened += 1
    else:
        notches.failed += 1
    sheet.meters[meter] = notches
    return Answer(checks=[check], failed=not check.passed, modifiers=added.modifiers)


def _attempt(play: ArmiesPlay, sheet: Sheet, group: Group, added: Attempt) -> Answer:
    """Flipping a failure costs nothing, so on a shared card an obsession does it by itself."""
    attempts = (replace(added, skill=test, kind=group.kind) for test in group.tests)
    checks = [skills.prepare(sheet, each)[1].thrown(play.dice) for each in attempts]
    first = checks[0]
    if helps := sheet.is_obsession(group.tests[0]) and not first.passed and flipped(first).passed:
        checks[0] = flipped(first)
    failed = not all(each.passed for each in checks)
    return Answer(checks=checks, failed=failed, flipped=helps, modifiers=added.modifiers)


def _able(party: Sequence[Survivor]) -> list[Survivor]:
    return [each for each in party if moves.is_fit(each, Move.ANSWER)]


def _party(play: ArmiesPlay) -> list[Survivor]:
    if not (party := _able(whereabouts.gather(play))):
        raise whereabouts.nobody("roll")
    return party


def _open(play: ArmiesPlay, party: Sequence[Survivor], tests: list[str], **terms: object) -> Group:
    answers = dict.fromkeys(each.id for each in party)
    place = {"id": play.new_id(), "channel_id": play.channel_id}
    group = Group.model_validate({**place, "tests": tests, "answers": answers, **terms})
    return ROLLS.open(play, group)


def _shaken(group: Group) -> dict[str, Answer]:
    answers = group.answers.items() if group.meter else ()
    return {key: done for key, done in answers if done and done.failed and not done.reaction}


ROLLS = OpenRolls[Group](
    field="groups",
    limit=MAX_GROUPS,
    noun="survivor",
    alone="/armies check or /armies stress",
    results=lambda group: group.answers,
    event=_asked,
    waits=lambda group: bool(_shaken(group)),
    lingers=lambda group: any(each and each.changeable for each in group.answers.values()),
)
