"""What comes of a roll, once it stands."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import fold
from rules.games.armies.combat import blows, fights, wounds
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.percentile import dice_sum
from rules.games.armies.model.state import ArmiesPlay, Roll
from rules.games.armies.world import hideouts, hordes
from rules.supplies import scarcity

_SHOOTING = ("firearm", "gun", "pistol", "rifle", "shoot")
_DOCTORING = ("first aid", "medic", "surgery")


def is_weighty(roll: Roll) -> bool:
    """Whether it would do something that a flip-flop or a passion could not take back."""
    check, deed = roll.check, roll.aim.deed
    if check.passed:
        return deed in ("attack", "search", "work", "aid", "scavenge")
    return deed == "work" and check.matched


def settle(play: ArmiesPlay, roll: Roll, *, final: bool) -> list[Event]:
    """Its target may have gone while it waited, and then nothing comes of it."""
    play = play.at(roll.channel_id)
    events = _outcome(play, roll, final=final)
    wastage = [] if roll.wasted else _wastage(play, roll)
    roll.wasted |= bool(wastage)
    return scenes.told_in(roll.channel_id, [*events, *wastage])


def _outcome(play: ArmiesPlay, roll: Roll, *, final: bool) -> list[Event]:
    aim, check, state = roll.aim, roll.check, play.state
    hideout = state.hideouts.get(play.channel_id)
    same_place = aim.target_id == (hideout.id if hideout else None)
    match aim.deed:
        case "dodge" if blow := state.blows.get(aim.target_id or ""):
            return blows.dodged(play, blow, passed=check.passed, final=final or check.passed)
        case "work" if hideout and same_place and not hideout.fallen:
            return hideouts.worked(hideout, check)
        case "search" if check.passed and same_place and scenes.has_room(play, state.hideouts):
            return hideouts.found(play, aim.name, check)
        case "attack" if check.passed:
            return _hit(play, roll)
        case "aid" if check.passed:
            return _tend(play, roll)
        case "scavenge" if check.passed:
            return scarcity.prompt(play, f"{_name(play, roll)} found something", aim.track, -1)
    return []


def _hit(play: ArmiesPlay, roll: Roll) -> list[Event]:
    aim, key = roll.aim, roll.aim.target_id or ""
    fight, horde = play.state.fights.get(play.channel_id), play.state.hordes.get(play.channel_id)
    if fight and (foe := fight.foes.get(key)):
        parts = wounds.damage_parts(roll.check, aim.weapon, aim.maximum)
        return fights.wound(play, fight, foe, _name(play, roll), parts)
    if horde and horde.id == key:
        return hordes.thin(play, horde, 1)
    if (victim := play.campaign.characters.get(key)) and victim.sheet.alive:
        damage = wounds.damage_of(roll.check, aim.weapon, victim.sheet.body, aim.maximum)
        return blows.threaten(play, victim, _name(play, roll), damage)
    return []


def _tend(play: ArmiesPlay, roll: Roll) -> list[Event]:
    patient = play.campaign.characters.get(roll.aim.target_id or "")
    if not (patient and patient.sheet.alive):
        return []
    patient.sheet.tended = True
    return wounds.heal(play, [patient], dice_sum(roll.check.face))


def _wastage(play: ArmiesPlay, roll: Roll) -> list[Event]:
    """The book's cues for a scarcity, by what was attempted or by the name of the skill."""
    aim, check, skill = roll.aim, roll.check, fold(roll.skill)
    shooting = BOOK.weapons[aim.weapon].maximum or any(word in skill for word in _SHOOTING)
    if shooting and check.matched and not check.passed:
        return scarcity.prompt(play, f"{_name(play, roll)} wasted shots", "ammunition")
    doctoring = aim.deed == "aid" or any(word in skill for word in _DOCTORING)
    if doctoring and (check.grade == "weak" or not check.passed):
        return scarcity.prompt(play, f"{_name(play, roll)} used up dressings", "medicine")
    return []


def _name(play: ArmiesPlay, roll: Roll) -> str:
    return characters.by_id(play, roll.survivor_id).name
