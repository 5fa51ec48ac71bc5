"""Rolls that share one card: the party's checks, stress checks, and a forced flight."""

from collections.abc import Sequence

from rules.campaigns import characters, timers, whereabouts
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.armies.combat import fights
from rules.games.armies.heroes import advancement, skills
from rules.games.armies.model.book import METERS, STATS, Meter
from rules.games.armies.model.percentile import KINDS, against
from rules.games.armies.model.sheet import MAX_FAILED, Notches, Sheet
from rules.games.armies.model.state import MAX_GROUPS, Answer, ArmiesPlay, Group, Reaction, Survivor
from rules.games.armies.rolls.rolls import flipped, let_shared_rolls_stand
from rules.games.armies.world import hideouts, hordes, sieges, tolls
from rules.kit.group_rolls import OpenRolls

STRESSES = {f"Stress: {meter.title()}": meter for meter in METERS}
RANKS = {f"rank {rank}": rank for rank in range(1, 11)}
TESTS = [*(stat.title() for stat in STATS), *STRESSES, *skills.KNOWN]
DIFFICULTIES = [*KINDS, *RANKS]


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


def stress(play: ArmiesPlay, survivor: Survivor, meter: Meter, rank: int) -> list[Event]:
    group = _open(play, [survivor], ["Mind"], meter=meter, rank=rank)
    _enter(play, group, survivor, _face(play, survivor.sheet, meter, rank))
    return [ROLLS.update(play, group, quiet=False)]


def hardship(play: ArmiesPlay, track: str, rank: int) -> list[Event]:
    if not (party := [each for each in whereabouts.reached(play) if each.sheet.awake]):
        return []
    cause = f"The {track} is running out."
    group = _open(play, party, ["Mind"], meter="helplessness", rank=rank, cause=cause)
    return [ROLLS.card(play, group, quiet=False)]


def flee(play: ArmiesPlay) -> list[Event]:
    """The party leaves this scene's horde, fight and hideout, and perhaps its supplies."""
    if any(each.channel_id == play.channel_id for each in play.state.blows.values()):
        play.bar("A blow is still waiting, and its escape handle would be left behind. Settle it.")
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
    events: list[Event] = []
    for survivor in ROLLS.rollers(play, group, everyone=for_everyone):
        sheet = survivor.sheet
        if group.meter:
            _enter(play, group, survivor, _face(play, sheet, group.meter, group.rank))
        else:
            _enter(play, group, survivor, done := _attempt(play, sheet, group))
            events += advancement.practise(survivor, group.tests[0], done.checks[0])
    return [ROLLS.update(play, group), *events, *_toll(play, group)]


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
    """Excuse the dead and the absent, and close the cards on which nothing is left to do."""
    events: list[Event] = []
    for group in list(play.state.groups.values()):
        if excused := characters.excuse_the_gone(play, group.answers):
            events += _toll(play, group)
        if excused or ROLLS.is_over(group):
            events.append(ROLLS.update(play, group))
    return events


def dots_lost(group: Group) -> int:
    checks = (check for done in group.answers.values() if done for check in done.checks)
    return sum(1 + check.matched for check in checks if not check.passed)


def _asked(play: ArmiesPlay, group: Group) -> Asked:
    party = [characters.by_id(play, key) for key in group.answers]
    return Asked(
        channel_id=group.channel_id,
        group=group,
        names={each.id: each.name for each in party},
        notches={e.id: e.sheet.notches(group.meter) for e in party} if group.meter else {},
        passions=any(
            done and done.changeable and each.sheet.passions_left
            for each, done in zip(party, group.answers.values(), strict=True)
        ),
    )


def _enter(play: ArmiesPlay, group: Group, survivor: Survivor, done: Answer) -> None:
    let_shared_rolls_stand(play, survivor)
    if survivor.sheet.passions_left:
        done.changeable = [place for place, check in enumerate(done.checks) if not check.passed]
    group.answers[survivor.id] = done


def _toll(play: ArmiesPlay, group: Group) -> list[Event]:
    due = group.flight and all(group.answers.values())
    return tolls.charge(play, group.id, dots_lost(group)) if due else []


def _face(play: ArmiesPlay, sheet: Sheet, meter: Meter, rank: int) -> Answer:
    notches = sheet.notches(meter)
    if notches.hardened >= rank:
        return Answer(checks=[], failed=False)
    if notches.failed == MAX_FAILED:
        return Answer(checks=[], failed=True)
    check = against(play.dice, sheet.mind)
    if check.passed:
        notches.hardened += 1
    else:
        notches.failed += 1
    sheet.meters[meter] = notches
    return Answer(checks=[check], failed=not check.passed)


def _attempt(play: ArmiesPlay, sheet: Sheet, group: Group) -> Answer:
    """Flipping a failure costs nothing, so on a shared card an obsession does it by itself."""
    attempts = (skills.Attempt(test, group.kind) for test in group.tests)
    checks = [skills.prepare(sheet, each)[1].thrown(play.dice) for each in attempts]
    first = checks[0]
    if helps := sheet.is_obsession(group.tests[0]) and not first.passed and flipped(first).passed:
        checks[0] = flipped(first)
    return Answer(checks=checks, failed=not all(each.passed for each in checks), flipped=helps)


def _party(play: ArmiesPlay) -> list[Survivor]:
    if not (party := [each for each in whereabouts.gather(play) if each.sheet.awake]):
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
