"""The things that a survivor rolls for."""

from dataclasses import replace

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, read_list, read_name
from rules.core.refusal import Refusal
from rules.core.stock import EMPTY, Track
from rules.games.armies.combat import blows, fights
from rules.games.armies.heroes import moves, relationships, skills
from rules.games.armies.heroes.moves import Move
from rules.games.armies.heroes.skills import HIDEOUT, Attempt
from rules.games.armies.model.book import BOOK, MAX_RATING, Arm
from rules.games.armies.model.state import Aim, ArmiesPlay, Blow, Hideout, Horde, Survivor
from rules.games.armies.rolls import outcomes, rolls
from rules.games.armies.world import hideouts, hordes, noise
from rules.supplies import scarcity

LOOKING, BUILDING, DOCTORING = "Notice", "Construction", "First Aid"
CLUBBING, RUNNING = "Struggle", "Speed"


def check(play: ArmiesPlay, survivor: Survivor, attempt: Attempt) -> list[Event]:
    moves.make(play, survivor, Move.CHECK)
    if fold(attempt.skill) == fold(HIDEOUT):
        rating = _as_skill(hideouts.here(play))
        return rolls.roll(play, survivor, replace(attempt, skill=HIDEOUT), rating=rating)
    supply = outcomes.supply_for(skills.prepare(survivor.sheet, attempt)[0])
    lacking, noticed = _reach_for(play, supply)
    return [*rolls.roll(play, survivor, attempt, Aim(lacking=lacking)), *noticed]


def enemies(play: ArmiesPlay) -> dict[str, str]:
    """Names by id."""
    fight, horde = play.state.fights.get(play.channel_id), play.state.hordes.get(play.channel_id)
    foes = {foe.id: foe.label for foe in fight.foes.values()} if fight else {}
    return {**foes, **({horde.id: hordes.SOURCE} if horde else {})}


def targets(play: ArmiesPlay) -> dict[str, str]:
    return {**enemies(play), **{each.id: each.name for each in whereabouts.here(play)}}


def aim_at(play: ArmiesPlay, target: str | None, weapon: Arm, maximum: int | None = None) -> Aim:
    """With no target named, the first enemy, or else something that the bot doesn't track."""
    known = targets(play)
    key = target if target in known else next(iter(enemies(play)), None)
    if target and target not in known:
        key = choose(target, list(known), "target", known.__getitem__)
    name = known[key] if key else ""
    return Aim(deed="attack", target_id=key, name=name, weapon=weapon, maximum=maximum)


def fighting_skill(weapon: Arm) -> str:
    return "Firearms" if BOOK.weapons[weapon].maximum else CLUBBING


def attack(play: ArmiesPlay, survivor: Survivor, attempt: Attempt, aim: Aim) -> list[Event]:
    """An empty gun is never refused, which would tell a secret for free. It is a club."""
    if aim.target_id == survivor.id:
        raise Refusal(f"{survivor.name} is the attacker. Name another target.")
    horde = play.state.hordes.get(play.channel_id)
    moves.make(play, survivor, Move.THIN if horde and horde.id == aim.target_id else Move.ATTACK)
    attempt = replace(attempt, kind="major")
    is_gun = bool(BOOK.weapons[aim.weapon].maximum)
    lacking, after = _reach_for(play, "ammunition" if is_gun else None)
    if lacking:
        aim = aim.model_copy(update={"weapon": "bare hands", "lacking": lacking})
        attempt = replace(attempt, skill=CLUBBING)
    elif is_gun:
        after = noise.gunshot(play, survivor.name)
    return [*rolls.roll(play, survivor, attempt, aim), *after, *fights.move_on(play)]


def dodge(
    play: ArmiesPlay, blow: Blow, attempt: Attempt, *, behind_cover: bool = False
) -> list[Event]:
    play, survivor = play.at(blow.channel_id), characters.by_id(play, blow.survivor_id)
    if blow.dodge:
        raise Refusal(f"{survivor.name} has no dodge left. Take it, or use an escape handle.")
    hideout = blows.shelter(play, blow)
    if behind_cover and hideout is None:
        raise Refusal(f"{survivor.name} isn't inside a hideout. Use Dodge.")
    moves.make(play, survivor, Move.COVER if behind_cover else Move.DODGE)
    aim = Aim(deed="dodge", target_id=blow.id, name=blow.source)
    rating = _as_skill(hideout) if hideout and behind_cover else None
    return rolls.roll(play, survivor, replace(attempt, kind="major"), aim, rating)


def run(
    play: ArmiesPlay, survivor: Survivor, attempt: Attempt, *, for_the_door: bool = False
) -> list[Event]:
    """Out of the horde's reach, which is harder the larger it is."""
    moves.make(play, survivor, Move.DOOR if for_the_door else Move.RUN)
    horde = hordes.here(play)
    attempt = running_from(horde, attempt)
    aim = Aim(
        deed="door" if for_the_door else "run", target_id=horde.id, name=f"{horde.size} horde"
    )
    return [*rolls.roll(play, survivor, attempt, aim), *fights.move_on(play)]


def running_from(horde: Horde, attempt: Attempt) -> Attempt:
    return replace(attempt, kind="major", shift=attempt.shift + BOOK.horde_sizes[horde.size].shift)


def aid(play: ArmiesPlay, healer: Survivor, attempt: Attempt, patient: Survivor) -> list[Event]:
    moves.make(play, healer, Move.AID)
    moves.require_patient(play, healer, patient)
    lacking, noticed = _reach_for(play, "medicine")
    aim = Aim(deed="aid", target_id=patient.id, name=patient.name, lacking=lacking)
    return [*rolls.roll(play, healer, attempt, aim), *noticed, *fights.move_on(play)]


def search(play: ArmiesPlay, survivor: Survivor, attempt: Attempt, name: str) -> list[Event]:
    moves.make(play, survivor, Move.SEARCH)
    old = play.state.hideouts.get(play.channel_id)
    aim = Aim(deed="search", target_id=old.id if old else None, name=read_name(name))
    return rolls.roll(play, survivor, attempt, aim)


def work(play: ArmiesPlay, leader: Survivor, attempt: Attempt, crew: str = "") -> list[Event]:
    """A day's work, alone or leading a crew, whose day it also takes."""
    near, everyone = whereabouts.reached(play), fold(crew) in ("all", "everyone")
    named = hideouts.crew(play) if everyone else [characters.find(play, n) for n in read_list(crew)]
    helpers = list({each.id: each for each in named if each is not leader}.values())
    for worker in [leader, *helpers]:
        moves.make(play, worker, Move.WORK)
        if worker is not leader and worker not in near:
            play.bar(f"{worker.name} isn't in this scene. Lead those who are.")
    led = relationships.for_crew(leader.sheet, helpers)
    own = [each for each in attempt.feelings if all(each.about != other.about for other in led)]
    hideout = hideouts.here(play)
    aim = Aim(deed="work", target_id=hideout.id, name=hideout.name)
    return rolls.roll(play, leader, replace(attempt, feelings=[*led, *own]), aim)


def scavenge(play: ArmiesPlay, survivor: Survivor, attempt: Attempt, track: Track) -> list[Event]:
    moves.make(play, survivor, Move.SCAVENGE)
    return rolls.roll(play, survivor, attempt, Aim(deed="scavenge", name=track, track=track))


def _reach_for(play: ArmiesPlay, supply: Track | None) -> tuple[Track | None, list[Event]]:
    """The supply, if it has run out, and what follows from finding that."""
    if supply and scarcity.level_of(play, supply) == EMPTY:
        return supply, scarcity.notice(play, supply)
    return None, []


def _as_skill(hideout: Hideout) -> int:
    return min(hideouts.standing(hideout).known_rating, MAX_RATING)
