"""The things that a survivor rolls for."""

from dataclasses import replace

from rules.campaigns import characters, whereabouts
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.parsing import choose, read_list, read_name
from rules.core.refusal import Refusal
from rules.core.stock import Track
from rules.games.armies.combat import blows, fights
from rules.games.armies.heroes import relationships
from rules.games.armies.heroes.skills import HIDEOUT, Attempt
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK, MAX_RATING, Arm
from rules.games.armies.model.state import Aim, ArmiesPlay, Blow, Hideout, Survivor
from rules.games.armies.rolls import rolls
from rules.games.armies.world import hideouts, hordes
from rules.games.armies.world.noise import Gunshot

LOOKING, BUILDING, DOCTORING = "Notice", "Construction", "First Aid"


def check(play: ArmiesPlay, survivor: Survivor, attempt: Attempt) -> list[Event]:
    if fold(attempt.skill) == fold(HIDEOUT):
        rating = _as_skill(hideouts.here(play))
        return rolls.roll(play, survivor, replace(attempt, skill=HIDEOUT), rating=rating)
    return rolls.roll(play, survivor, attempt)


def enemies(play: ArmiesPlay) -> dict[str, str]:
    """Names by id."""
    fight, horde = play.state.fights.get(play.channel_id), play.state.hordes.get(play.channel_id)
    foes = {foe.id: foe.label for foe in fight.foes.values()} if fight else {}
    return {**foes, **({horde.id: hordes.SOURCE} if horde else {})}


def targets(play: ArmiesPlay) -> dict[str, str]:
    return {**enemies(play), **{each.id: each.name for each in characters.on_stage(play)}}


def aim_at(play: ArmiesPlay, target: str | None, weapon: Arm, maximum: int | None = None) -> Aim:
    """With no target named, the first enemy, or else something that the bot doesn't track."""
    known = targets(play)
    key = target if target in known else next(iter(enemies(play)), None)
    if target and target not in known:
        key = choose(target, list(known), "target", known.__getitem__)
    name = known[key] if key else ""
    return Aim(deed="attack", target_id=key, name=name, weapon=weapon, maximum=maximum)


def fighting_skill(weapon: Arm) -> str:
    return "Firearms" if BOOK.weapons[weapon].maximum else "Struggle"


def attack(play: ArmiesPlay, survivor: Survivor, attempt: Attempt, aim: Aim) -> list[Event]:
    if aim.target_id == survivor.id:
        raise Refusal(f"{survivor.name} is the attacker. Name another target.")
    fights.spend_action(play, survivor)
    heard = BOOK.weapons[aim.weapon].maximum and play.channel_id not in play.state.hordes
    return [
        *rolls.roll(play, survivor, replace(attempt, kind="major"), aim),
        *([Gunshot(name=survivor.name, scene=play.channel_id)] if heard else []),
    ]


def attack_from_board(play: ArmiesPlay, foe_id: str | None) -> list[Event]:
    survivor = scenes.able(play, scenes.pressing(play))
    if foe_id and foe_id not in enemies(play):
        raise Refusal("That foe is down. Pick another.")
    weapon = survivor.sheet.weapon
    return attack(play, survivor, Attempt(fighting_skill(weapon)), aim_at(play, foe_id, weapon))


def dodge(play: ArmiesPlay, blow: Blow, *, behind_cover: bool = False) -> list[Event]:
    survivor = scenes.able(play, characters.by_id(play, blow.survivor_id))
    if blow.dodge:
        raise Refusal(f"{survivor.name} has no dodge left. Take it, or use an escape handle.")
    aim = Aim(deed="dodge", target_id=blow.id, name=blow.source)
    if not behind_cover:
        return rolls.roll(play, survivor, Attempt("Dodge", "major"), aim)
    if (hideout := blows.shelter(play, blow)) is None:
        raise Refusal(f"{survivor.name} isn't inside a hideout. Use Dodge.")
    return rolls.roll(play, survivor, Attempt(HIDEOUT, "major"), aim, _as_skill(hideout))


def aid(play: ArmiesPlay, healer: Survivor, attempt: Attempt, patient: Survivor) -> list[Event]:
    if scenes.living(patient).sheet.condition == "unhurt":
        raise Refusal(f"{patient.name} is unhurt. Name someone who is wounded.")
    if patient.sheet.tended:
        play.bar(f"First aid has done all it can for {patient.name}. Only rest will help now.")
    fights.spend_action(play, healer)
    aim = Aim(deed="aid", target_id=patient.id, name=patient.name)
    return rolls.roll(play, healer, attempt, aim)


def search(play: ArmiesPlay, survivor: Survivor, attempt: Attempt, name: str) -> list[Event]:
    old = play.state.hideouts.get(play.channel_id)
    if play.channel_id in play.state.hordes:
        play.bar("There is no time to search with a horde here. Get away from it first.")
    if old and not old.fallen:
        play.bar(f"{old.name} is the best place around here. Move on before searching again.")
    if not scenes.has_room(play, play.state.hideouts):
        raise Refusal("The campaign has too many hideouts. A GM can abandon one.")
    aim = Aim(deed="search", target_id=old.id if old else None, name=read_name(name))
    return rolls.roll(play, survivor, attempt, aim)


def work(play: ArmiesPlay, leader: Survivor, attempt: Attempt, crew: str = "") -> list[Event]:
    """A day's work, alone or leading a crew, whose day it also takes."""
    hideout = hideouts.standing(hideouts.here(play))
    if play.channel_id in play.state.hordes:
        play.bar("Nobody can spend a day building with a horde here. Deal with it first.")
    if fold(crew) in ("all", "everyone"):
        named = [
            each
            for each in whereabouts.gather(play)
            if each.sheet.awake and each.id not in hideout.worked
        ]
    else:
        named = [scenes.able(play, characters.find(play, name)) for name in read_list(crew)]
    helpers = list({each.id: each for each in named if each is not leader}.values())
    for worker in [leader, *helpers]:
        if worker.id in hideout.worked:
            play.bar(f"{worker.name} has worked today. Wait for GM: Next day.")
        else:
            hideout.worked.append(worker.id)
    attempt = replace(attempt, feelings=relationships.for_crew(leader.sheet, helpers))
    aim = Aim(deed="work", target_id=hideout.id, name=hideout.name)
    return rolls.roll(play, leader, attempt, aim)


def scavenge(play: ArmiesPlay, survivor: Survivor, attempt: Attempt, track: Track) -> list[Event]:
    return rolls.roll(play, survivor, attempt, Aim(deed="scavenge", name=track, track=track))


def _as_skill(hideout: Hideout) -> int:
    return min(hideouts.standing(hideout).rating, MAX_RATING)
