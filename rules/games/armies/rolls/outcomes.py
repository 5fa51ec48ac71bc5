"""What comes of a roll, once it stands."""

from math import ceil

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import fold
from rules.core.stock import Track
from rules.games.armies.combat import blows, fights, strikes, wounds
from rules.games.armies.heroes import npcs
from rules.games.armies.model import scenes
from rules.games.armies.model.book import BOOK
from rules.games.armies.model.percentile import dice_sum
from rules.games.armies.model.state import ArmiesPlay, Roll
from rules.games.armies.world import hideouts, hordes
from rules.supplies import scarcity

# Skills are named freely, so these words tell what one draws on.
_DRAWS_ON: dict[Track, tuple[str, ...]] = {
    "ammunition": ("firearm", "gun", "pistol", "rifle", "shoot"),
    "medicine": ("first aid", "medic", "surgery"),
    "gasoline": ("driv",),
}
_DAMAGE_A_KILL = 5  # over ten minutes of fighting a horde


def supply_for(skill: str) -> Track | None:
    return next((t for t, words in _DRAWS_ON.items() if any(w in fold(skill) for w in words)), None)


def is_weighty(roll: Roll) -> bool:
    """Whether it would do something that a flip-flop or a passion could not take back."""
    check, deed = roll.check, roll.aim.deed
    if check.passed:
        return deed in ("attack", "search", "work", "aid", "scavenge")
    return deed == "work" and check.matched


def is_moot(play: ArmiesPlay, roll: Roll) -> bool:
    """Whether what it was for has gone, so that a passion would be spent on nothing."""
    state, key = play.state, roll.aim.target_id
    fight, horde = state.fights.get(roll.channel_id), state.hordes.get(roll.channel_id)
    hideout = state.hideouts.get(roll.channel_id)
    if key is None:
        return roll.aim.deed == "search" and hideout is not None
    places = (each.id for each in (horde, hideout) if each)
    other = play.campaign.characters.get(key)
    held = key in (*state.blows, *(fight.foes if fight else ()), *places)
    return not (held or (other and other.sheet.alive))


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
        case "run" | "door" if check.passed:
            return _run(play, roll)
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
        damage = wounds.damage_of(
            roll.check, aim.weapon, BOOK.foes[npcs.SHAMBLER].body, aim.maximum
        )
        return hordes.thin(play, horde, ceil(damage / _DAMAGE_A_KILL))
    if (victim := play.campaign.characters.get(key)) and victim.sheet.alive:
        return strikes.friendly_fire(play, _name(play, roll), victim, roll)
    return []


def _run(play: ArmiesPlay, roll: Roll) -> list[Event]:
    """If the hideout has fallen since, a run for its door carries them clear."""
    survivor, hideout = (
        characters.by_id(play, roll.survivor_id),
        play.state.hideouts.get(play.channel_id),
    )
    if not scenes.is_caught(play, survivor):
        return []
    inside = bool(roll.aim.deed == "door" and hideout and not hideout.fallen)
    return hordes.get_away(play, survivor, inside=inside)


def _tend(play: ArmiesPlay, roll: Roll) -> list[Event]:
    patient = play.campaign.characters.get(roll.aim.target_id or "")
    if not (patient and patient.sheet.alive):
        return []
    patient.sheet.tended = True
    points = dice_sum(roll.check.face)
    return wounds.heal(play, [patient], points // 2 if roll.aim.lacking else points)


def _wastage(play: ArmiesPlay, roll: Roll) -> list[Event]:
    """The book's cues for a scarcity, by what was attempted or by the name of the skill."""
    aim, check, supply = roll.aim, roll.check, supply_for(roll.skill)
    if aim.lacking:
        return []
    shooting = BOOK.weapons[aim.weapon].maximum or supply == "ammunition"
    if shooting and check.matched and not check.passed:
        return scarcity.prompt(play, f"{_name(play, roll)} wasted shots", "ammunition")
    doctoring = aim.deed == "aid" or supply == "medicine"
    if doctoring and (check.grade == "weak" or not check.passed):
        return scarcity.prompt(play, f"{_name(play, roll)} used up dressings", "medicine")
    return []


def _name(play: ArmiesPlay, roll: Roll) -> str:
    return characters.by_id(play, roll.survivor_id).name
