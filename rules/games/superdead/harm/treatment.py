"""First aid and medicine. Neither touches a disfigurement or a bite."""

from typing import Literal

from rules.core.events import Event
from rules.core.parsing import NAME_LENGTH
from rules.core.refusal import Refusal
from rules.games.superdead.harm.wounds import WOUNDED
from rules.games.superdead.model import people
from rules.games.superdead.model.clock import DAY, HOUR
from rules.games.superdead.model.sheet import MAX_LISTED, Lingering
from rules.games.superdead.model.state import Hero, SuperPlay
from rules.games.superdead.rolls.rollers import living
from rules.games.superdead.rolls.saves import Saved, hero_save

Care = Literal["first aid", "medicine"]

# How long an injury lingers after first aid, by its wounds and whether the save passed.
LINGERS = {(3, True): 28 * HOUR, (3, False): 7 * DAY, (4, True): 7 * DAY, (4, False): 28 * DAY}


class Treated(Event, kind="superdead.Treated"):
    patient: str
    care: Care
    saved: Saved | None  # None for a healer behind the screen
    passed: bool
    lingering: Lingering | None
    minutes: int = 0


def treat(
    play: SuperPlay, healer: Hero, patient: Hero, care: Care, difficulty: str | None
) -> list[Event]:
    sheet, npc = living(play, patient).sheet, people.npc_of(play, patient)
    if sheet.dying:
        raise Refusal(f"{patient.name}'s player has to settle their fifth wound first.")
    # An NPC stays hurt until someone sees to it.
    wounded = sheet.wounds >= WOUNDED or bool(npc and npc.wounds)
    if not (wounded or "cut" in sheet.needs or (care == "medicine" and sheet.lingering)):
        rest = "Being hurt passes when the scene ends" if sheet.wounds else "Treatment can wait"
        raise Refusal(f"{patient.name} has no wound that {care} can treat. {rest}.")
    if care == "medicine" and not any(item.medical for item in healer.sheet.gear + sheet.gear):
        play.bar("Medicine needs equipment, such as a First Aid Kit. Find one, or try first aid.")
    saved = hero_save(play, healer, "intelligence", care, named=difficulty)
    passed = saved.save.passed
    treated = Treated(patient=patient.name, care=care, saved=saved, lingering=None, passed=passed)
    if care == "first aid" and sheet.wounds >= WOUNDED:
        treated.minutes = LINGERS[sheet.wounds, passed]
        name = sheet.injury[:NAME_LENGTH] or (
            "Wound" if sheet.wounds == WOUNDED else "Severe wound"
        )
        treated.lingering = Lingering(name=name, until=play.state.time + treated.minutes)
        sheet.lingering = [*sheet.lingering, treated.lingering][-MAX_LISTED:]
    if passed:
        sheet.needs = [need for need in sheet.needs if need != "cut"]
        sheet.lingering = [] if care == "medicine" else sheet.lingering
    if treated.lingering or (passed and (wounded or care == "medicine")):
        sheet.wounds, sheet.injury = 0, ""
        if npc:
            npc.set_wounds(0)
    return _as_seen(play, healer, patient, treated)


def _as_seen(play: SuperPlay, healer: Hero, patient: Hero, treated: Treated) -> list[Event]:
    if not people.is_screened(play, healer):
        people.meet(play, patient)
        return [treated]
    seen = treated.model_copy(update={"saved": None})
    in_full = people.act(play, healer, lambda _: [treated])
    return in_full if people.is_screened(play, patient) else [seen, *in_full]
