"""The one judge of what a person may do, and how hard it is, whichever command or button asks."""

from typing import Literal

from rules.games.superdead.model import people
from rules.games.superdead.model.book import BOOK, Attribute
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.difficulty import Source, from_cracking, from_wounds, sources_of

Act = Literal["save", "dodge", "task", "free shot", "move", "attack", "power", "treat"]

_REFLEXES: tuple[Act, ...] = ("save", "dodge")
_ONE_A_PHASE: tuple[Act, ...] = ("move", "attack", "power", "treat")
BACKGROUND = "background"


def obstacle(play: SuperPlay, person: Hero, act: Act) -> str | None:
    """Why they can't, and the way out."""
    name, sheet, npc = person.name, person.sheet, people.npc_of(play, person)
    if gone := departure(person):
        return gone
    if npc and npc.fate == "down":
        return f"{name} is down. Get them up with /treat."
    if sheet.dying:
        return f"{name} is at death's door. Settle that first, from /character show."
    if sheet.incapacitated:
        return f"{name} is incapacitated until the fight or scene ends."
    fight = play.state.fight_with(person.id)
    fighter = fight and fight.fighter(person.id)
    if not (fight and fighter) or act in _REFLEXES or fight.phase == "over":
        return None
    if fighter.netted:
        return f"{name} is in a net, and can only struggle, which I roll in each phase."
    if fighter.treating:
        return f"Treatment takes all of {name}'s round. Wait for the next."
    if fighter.retreated and act == "move":
        return f"{name} was driven back, and can't move again until the next round."
    if fight.phase in fighter.acted_in and act in _ONE_A_PHASE:
        return f"{name} has acted in this phase. Wait for the next."
    return None


def departure(person: Hero) -> str | None:
    if not (person.sheet.end or person.retired):
        return None
    state = "has turned" if person.sheet.end == "turned" else f"is {person.sheet.end or 'retired'}"
    return f"{person.name} {state}. Play someone else, with /character create or switch."


def check(play: SuperPlay, person: Hero, act: Act) -> Hero:
    if reason := obstacle(play, person, act):
        play.bar(reason)
    return person


def on_a_power(play: SuperPlay, person: Hero) -> list[Source]:
    """What hinders any roll of theirs. Being cracked has its own price for a power."""
    sources = from_wounds(person.sheet)
    fighter = play.state.fighter(person.id)
    if fighter is None or fighter.camp == "zombies":
        return sources
    counted = {name: 1 for name in person.sheet.reminders if name in fighter.counted}
    in_the_fight = {"reckless": 2 * fighter.reckless, "under fire": fighter.under_fire, **counted}
    return [*sources_of(in_the_fight), *sources]


def on_a_save(
    play: SuperPlay,
    person: Hero,
    attribute: Attribute | None,
    skill: str | None = None,
    *,
    unseen: bool = False,
) -> list[Source]:
    sheet, fighter = person.sheet, play.state.fighter(person.id)
    looks, social = sheet.drawback("Appearance"), attribute == "personality"
    untrained = skill is not None and skill not in sheet.skills
    more = {
        "appearance": looks.bonus if looks and social and not unseen else 0,
        "isolated": social and "isolation" in sheet.needs,
        BACKGROUND: -1 if fighter and BACKGROUND in fighter.counted else 0,
    }
    return [
        *sources_of({"untrained": untrained and not BOOK.skills[skill or ""].needs_training}),
        *on_a_power(play, person),
        *from_cracking(sheet),
        *sources_of(more),
    ]


def optional(play: SuperPlay, person: Hero) -> list[Source]:
    """What a GM may count for or against a roll, and hasn't yet."""
    if play.campaign.has_no_gm:
        return []
    fighter, sheet = play.state.fighter(person.id), person.sheet
    steps = {**dict.fromkeys(sheet.reminders, 1), BACKGROUND: -bool(sheet.background)}
    return [each for each in sources_of(steps) if not (fighter and each.name in fighter.counted)]


def reminders(play: SuperPlay, person: Hero) -> list[str]:
    return [each.name for each in optional(play, person) if each.modifier > 0]
