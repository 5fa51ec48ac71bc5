"""The one road for a character's roll: an action, a spell, a concoction, resistance or a knell."""

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.undead.heroes import allowed, marks, vitals
from rules.games.undead.model import pools
from rules.games.undead.model.book import Kind, Step
from rules.games.undead.model.reports import Narrated, Offer
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import consequences, crafts, resisting, throws, twists, zombies
from rules.games.undead.rolls.throws import Rolled
from rules.games.undead.rolls.twists import HARD, Attempt
from rules.games.undead.world import clocks

STEPS: dict[Kind, Step] = {"action": "act", "spell": "cast", "concoction": "brew", "knell": "knell"}


def helpers(play: UndeadPlay, who: Awakened) -> list[Awakened]:
    return [each for each in vitals.nearby(play, but=who) if allowed.may(each, "assist")]


def check(play: UndeadPlay, who: Awakened, attempt: Attempt) -> None:
    """Every reason to refuse it. Nothing changes, so a card can ask before it offers the roll."""
    if attempt.kind == "resist":
        resisting.check(play, who, attempt)
        throws.check_toggles(play, who, resisting.by_host(who, attempt))
        return
    allowed.check(play, who, STEPS[attempt.kind])
    if throws.shambles(who, attempt):
        zombies.check(attempt)
        return
    chosen = throws.check_toggles(play, who, attempt)
    hard = any(twist.name == HARD for twist in chosen)
    crafts.check(play, who, attempt, throws.body(who, attempt.pack), chosen)
    throws.check_footing(attempt.position, hard=hard)
    if attempt.clock:
        clocks.check_workable(play, clocks.find(play, attempt.clock))
    if attempt.helper:
        helper = characters.find(play, attempt.helper)
        if hard or helper is who:
            raise Refusal("An assist comes from someone else, and never on top of going hard.")
        vitals.check_nearby(play, allowed.check(play, helper, "assist"))


def roll(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    """Any helper has agreed by now."""
    check(play, who, attempt)
    if attempt.kind == "knell":
        return _knell(play, who, attempt)
    if attempt.kind == "resist":
        return resisting.resist(play, who, attempt)
    return (zombies.act if throws.shambles(who, attempt) else _act)(play, who, attempt)


def named(attempt: Attempt) -> str:
    plain = attempt.kind == "action"
    return attempt.action.title() if plain else f"tier {attempt.tier} {attempt.kind}"


def _act(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    clock = clocks.find(play, attempt.clock) if attempt.clock else None
    helper = characters.find(play, attempt.helper) if attempt.helper else None
    compelled, before, pack = who.sheet.compel, [*who.sheet.marks], throws.body(who, attempt.pack)
    price = crafts.pay(play, who, attempt, pack, twists.applied(play, who, attempt, pack))
    rolled = throws.take_action(play, who, attempt, compelled)
    throw = rolled.throw
    position = throws.worse(attempt.position or "default", hard=rolled.hard)
    effect = throws.better(attempt.effect, pushed=rolled.hard or bool(helper))
    notes = [f"{position.title()} position, {effect} effect."]
    notes += [f"{helper.name} assists, and shares any consequence."] if helper else []
    notes += [*price, *rolled.notes]
    if throw.result != "failure":
        notes += crafts.leave_mark(play, who, attempt.kind, attempt.tier)
    notes += throws.work_on(play, clock, throw.result, effect) if clock else []
    told = Narrated(
        title=f"{pack.name if pack else who.name}, {named(attempt)}: {throw.result}",
        verdict=pools.OUTCOMES[throw.result],
        throws=[throw],
        notes=notes,
        why=["action", *([] if attempt.kind == "action" else ["spells"])],
    )
    if not throw.succeeded:
        told.verdict += " That means destruction." if position == "deadly" else ""
        facing = [helper] if helper else []
        for each in facing:
            consequences.face(each, position)
        if pack and not who.sheet.hive:
            told.offers = consequences.for_minions(who, pack)
        else:
            consequences.face(who, position, attempt.action)
            facing.insert(0, who)
        told.waiting = consequences.waiting(facing)
        told.offers += consequences.answers(play, facing, named=bool(helper))
    told.offers += marks.to_fill_in(who, before) + _minions_earned(who, attempt, rolled)
    return [told]


def _minions_earned(who: Awakened, attempt: Attempt, rolled: Rolled) -> list[Offer]:
    picked = any("pick" in twist.unless_failed for twist in rolled.chosen)
    earned = rolled.throw.result != "failure" and (picked or attempt.kind == "spell")
    return allowed.offers(who, "minions") if earned or "loan" in who.sheet.gifts else []


def _knell(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    sheet = who.sheet
    held, sheet.essence, sheet.knell = sheet.essence, 0, False
    rolled = throws.throw_for(play, who, attempt, essence=held)
    title = f"{who.name}'s death knell: {rolled.throw.result}"
    notes = rolled.notes + vitals.feed(vitals.nearby(play, but=who))
    return [Narrated(title=title, throws=[rolled.throw], notes=notes, why=["death"])]


def fortune(play: UndeadPlay, dice: int, question: str | None) -> list[Event]:
    throw = pools.throw(play.dice, {"Fortune": dice})
    luck = {"failure": "bad", "mixed": "middling", "success": "good", "critical": "exceptional"}
    notes = [question] if question else []
    return [Narrated(title=f"Fortune: {luck[throw.result]}", throws=[throw], notes=notes)]
