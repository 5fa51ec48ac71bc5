"""Using an ability apart from a roll: its price, its effect and the mark that it leaves."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose, read_note
from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed, marks, minions, vitals
from rules.games.undead.model.book import ABILITIES, Use
from rules.games.undead.model.reports import Narrated, Notes
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import occasions
from rules.games.undead.rolls.effects import EFFECTS, Using


def use(play: UndeadPlay, who: Awakened, name: str, choice: str | None = None) -> list[Event]:
    chosen = choose(name, occasions.known(play, who), "ability to use", lambda each: each.name)
    occasions.check(play, who, chosen)
    if chosen.choices and not choice:
        raise Refusal(f"{chosen.name} needs a choice: {', '.join(chosen.choices)}.")
    choice = choice and read_note(choice)
    choice = choose(choice, chosen.choices, "choice") if choice and chosen.choices else choice
    before, picks = [*who.sheet.marks], who.sheet.picks
    told = Narrated(title=f"{who.name} uses {chosen.name}", why=["abilities"])
    if chosen.effect in ("decide", "erase"):
        told.title, told.why = f"{who.name}'s marks", ["marks"]
    told.notes += [] if chosen.ability == "Basics" else [ABILITIES[chosen.ability].summary]
    said_elsewhere = chosen.mark or chosen.effect in (*occasions.PICKED, "decide", "doom")
    told.notes += [f"Choice: {choice}"] if choice and not said_elsewhere else []
    told.notes += _pay(play, who, chosen) + _bank(play, who, chosen, choice)
    if chosen.effect:
        notes = EFFECTS[chosen.effect](Using(play, who, chosen, choice or "", told.throws))
        told.notes += notes
    if chosen.mark:
        told.notes += marks.leave(play, who, chosen.ability, chosen.mark, choice or "")
    # One roll can leave several picks to make.
    earlier = [each for each in before if not (each.picks and chosen.effect == "decide")]
    told.offers = marks.to_fill_in(who, earlier)
    told.offers += minions.last_acts(who) if chosen.effect == "harvest" else []
    told.offers += allowed.offers(who, "minions") if who.sheet.picks > picks else []
    return [told]


def _pay(play: UndeadPlay, who: Awakened, chosen: Use) -> Notes:
    sheet = who.sheet
    notes = vitals.spend_stress(play, who, chosen.stress)
    notes += vitals.spend_essence(play, who, chosen.essence)
    sheet.mutation = max(0, sheet.mutation - chosen.mutation)
    return notes + ([f"Mutation left: {sheet.mutation}."] if chosen.mutation else [])


def _bank(play: UndeadPlay, who: Awakened, chosen: Use, choice: str | None) -> Notes:
    if not chosen.banks:
        return []
    holder = _ally(play, who, chosen.banks, choice) if chosen.ally else who
    holder.sheet.bank(chosen.banks)
    roll = "the next roll" if chosen.ally else "a later roll"
    return [f"Banked for {roll} of {holder.name}'s: {chosen.banks}."]


def _ally(play: UndeadPlay, who: Awakened, die: str, name: str | None) -> Awakened:
    ally = characters.find(play, name) if name else who
    if ally is who or not ally.sheet.embodied:
        raise Refusal("That is for an ally in their own form. Give their name as the choice.")
    if die in ally.sheet.banked:
        raise Refusal(f"{ally.name} has that die banked already. They must roll with it first.")
    vitals.check_nearby(play, ally)
    return ally
