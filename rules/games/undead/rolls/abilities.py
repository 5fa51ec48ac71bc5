"""Using an ability apart from a roll: its price, its effect and a line in the log."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose, read_note
from rules.core.refusal import Refusal
from rules.games.undead.heroes import vitals
from rules.games.undead.model.book import ABILITIES, USES, Use
from rules.games.undead.model.reports import Narrated
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls.effects import EFFECTS, Using
from rules.games.undead.world import domains


def usable(play: UndeadPlay, who: Awakened) -> list[Use]:
    return [use for use in USES.values() if vitals.knows(play, who, use.ability)]


def use(play: UndeadPlay, who: Awakened, name: str, choice: str | None = None) -> list[Event]:
    chosen = choose(name, usable(play, who), "ability to use", lambda each: each.name)
    # One works only in death, and the other is the whole party's choice.
    if chosen.effect not in ("avenge", "rift"):
        vitals.awake(who)
    if chosen.phase == "raid":
        domains.during(play, "raid", "final")
    elif chosen.phase:
        domains.during(play, chosen.phase)
    if chosen.choices and not choice:
        raise Refusal(f"{chosen.name} needs a choice: {', '.join(chosen.choices)}.")
    choice = choice and read_note(choice)
    choice = choose(choice, chosen.choices, "choice") if choice and chosen.choices else choice
    told = Narrated(title=f"{who.name} uses {chosen.name}", why=["abilities"])
    told.notes += [] if chosen.ability == "Basics" else [ABILITIES[chosen.ability].summary]
    told.notes += [f"Choice: {choice}"] if choice else []
    told.notes += _pay(play, who, chosen)
    if chosen.banks:
        holder = _ally(play, who, choice) if chosen.ally else who
        if chosen.banks in holder.sheet.banked and (chosen.stress or chosen.essence):
            raise Refusal(f"{holder.name} has that die banked already. Roll with it first.")
        holder.sheet.bank(chosen.banks)
        told.notes.append(f"Banked for a later roll of {holder.name}'s: {chosen.banks}.")
    if chosen.effect:
        notes = EFFECTS[chosen.effect](Using(play, who, chosen, choice or "", told.throws))
        told.notes += notes
    return [told]


def _pay(play: UndeadPlay, who: Awakened, chosen: Use) -> list[str]:
    sheet = who.sheet
    notes = vitals.spend_stress(play, who, chosen.stress)
    notes += vitals.spend_essence(play, who, chosen.essence)
    if chosen.mutation > sheet.mutation:
        play.bar(f"That takes {chosen.mutation} mutation, and {who.name} has {sheet.mutation}.")
    sheet.mutation = max(0, sheet.mutation - chosen.mutation)
    return notes + ([f"Mutation left: {sheet.mutation}."] if chosen.mutation else [])


def _ally(play: UndeadPlay, who: Awakened, name: str | None) -> Awakened:
    ally = characters.find(play, name) if name else who
    if ally is who:
        raise Refusal("That is for an ally. Give their name as the choice.")
    return ally
