"""Actions, resistance, spells, concoctions and the death knell."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.games.undead.heroes import death, hivemind, minions, vitals
from rules.games.undead.model import pools
from rules.games.undead.model.book import ATTRIBUTE_OF, EFFECTS, POSITIONS, Effect, Position, Twist
from rules.games.undead.model.pools import Result, Throw
from rules.games.undead.model.reports import Narrated, Notes, Offer, offers
from rules.games.undead.model.sheet import Pack, Stumble
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import twists, zombies
from rules.games.undead.rolls.twists import HARD, Attempt
from rules.games.undead.world import clocks

_RESISTING: dict[Result, int] = {"failure": 3, "mixed": 2, "success": 1, "critical": -1}
_TICKS: dict[Effect, int] = {"strong": 1, "default": 0, "weak": -1, "zero": -9}


@dataclass(frozen=True)
class Rolled:
    throw: Throw
    notes: Notes
    chosen: Sequence[Twist]
    pack: Pack | None


def body(who: Awakened, name: str | None) -> Pack | None:
    """The pack or host that rolls, or None for the character themselves."""
    sheet = who.sheet
    if name:
        pack = minions.find(sheet, name)
        if pack.condition == "destroyed" and not pack.last_act:
            raise Refusal(f"{pack.name} is destroyed. Roll for someone else.")
        return pack
    if not sheet.hive or sheet.form == "rampage":
        return None
    if not sheet.standing:
        raise Refusal(f"{who.name} has no host to act through. Spawn one with /undead hive.")
    return sheet.standing[0]


def rating(who: Awakened, attempt: Attempt) -> int:
    sheet = who.sheet
    if sheet.zombie and attempt.kind == "action":
        return zombies.rating(sheet.zombie, attempt.action)
    if sheet.form == "rampage":
        return sheet.rampage
    return (body(who, attempt.pack) or sheet).dots.get(attempt.action, 0)


def toggles(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[str]:
    if who.sheet.zombie and attempt.kind == "action":
        return []
    fitting = twists.fitting(play, who, attempt, body(who, attempt.pack))
    return [twist.name for twist in fitting if not twist.always]


def throw_for(play: UndeadPlay, who: Awakened, attempt: Attempt, **extra: int) -> Rolled:
    """Gather the pool, pay for it, throw it, and collect what abilities give."""
    sheet, action, pack = who.sheet, attempt.action, body(who, attempt.pack)
    chosen = twists.applied(play, who, attempt, pack)
    own, rampaging = pack is None or sheet.hive, sheet.form == "rampage"
    shocked = own and ATTRIBUTE_OF[action] in sheet.shock
    sources = {
        "Rampage" if rampaging else action.title(): rating(who, attempt),
        **{twist.name: twist.dice for twist in chosen},
        **extra,
        "tier": 1 - attempt.tier,
        "shock": -int(shocked),
        "exposed": -int(bool(pack and pack.condition == "exposed")),
        "modifier": attempt.bonus,
    }
    notes = twists.pay(play, who, chosen, pack)
    throw = pools.throw(play.dice, sources)
    if own and throw.result == "failure" and "mercy" in sheet.gifts:
        sheet.gifts.remove("mercy")
        throw.result = "mixed"
        notes.append("The Corrupt Altar softens a failure.")
    notes += vitals.shake_off(who, ATTRIBUTE_OF[action]) if shocked else []
    notes += hivemind.wear_down(who, throw) if rampaging else []
    if pack:
        pack.last_act = False
    return Rolled(throw, notes + twists.rewards(play, who, chosen, throw, pack), chosen, pack)


def roll(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    if attempt.kind == "knell":
        return _knell(play, who, attempt)
    if who.sheet.zombie and attempt.kind == "action":
        return zombies.act(play, who, attempt)
    vitals.awake(who)
    return _resist(play, who, attempt) if attempt.kind == "resist" else _act(play, who, attempt)


def take_action(play: UndeadPlay, who: Awakened, attempt: Attempt, compel: str | None) -> Rolled:
    """What every action has, alone or in a team. `compel` is from before anything was paid."""
    conquest = play.state.conquest
    watched = conquest.overwatch_id not in (None, who.id)
    conquest.overwatch_id = None if watched else conquest.overwatch_id
    rolled = throw_for(play, who, attempt, Overwatch=int(watched))
    if any(twist.name == "Dark bargain" for twist in rolled.chosen):
        rolled.notes.append("The dark bargain's price comes due.")
    if rolled.pack and not who.sheet.hive:
        return rolled
    stumble = Stumble(
        action=attempt.action,
        reckless=any(twist.reckless for twist in rolled.chosen),
        host=rolled.pack.name if rolled.pack else None,
    )
    who.sheet.stumble = None if rolled.throw.succeeded else stumble
    if compel:
        rolled.notes.extend(_follow_through(play, who, rolled.throw, outburst=compel == "outburst"))
    return rolled


def _act(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    clock = clocks.find(play, attempt.clock) if attempt.clock else None
    compelled = who.sheet.compel
    price = _price_of_craft(play, who, attempt)
    rolled = take_action(play, who, attempt, compelled)
    throw, names = rolled.throw, [twist.name for twist in rolled.chosen]
    position, effect, help_given = _footing(play, who, attempt, hard=HARD in names)
    notes = [f"{position.title()} position, {effect} effect.", *help_given, *price, *rolled.notes]
    if clock:
        ticks = pools.TICKS[throw.result]
        notes += clocks.tick(play, clock, ticks and max(0, ticks + _TICKS[effect]))
    next_steps = _answers(who, attempt, rolled, position, notes)
    what = attempt.action.title()
    what = what if attempt.kind == "action" else f"tier {attempt.tier} {attempt.kind}"
    title = f"{rolled.pack.name if rolled.pack else who.name}, {what}: {throw.result}"
    why = ["action", *([] if attempt.kind == "action" else ["spells"])]
    fatal = " That means destruction." if position == "deadly" and not throw.succeeded else ""
    verdict = pools.OUTCOMES[throw.result] + fatal
    return [
        Narrated(
            title=title, verdict=verdict, throws=[throw], notes=notes, offers=next_steps, why=why
        )
    ]


def _answers(
    who: Awakened, attempt: Attempt, rolled: Rolled, position: Position, notes: Notes
) -> list[Offer]:
    if rolled.throw.succeeded:
        return []
    reckless = any(twist.reckless for twist in rolled.chosen)
    own = rolled.pack is None or who.sheet.hive
    deadly = position == "deadly" and own
    if deadly and who.sheet.stumble:
        who.sheet.stumble.deadly = True
    who.sheet.in_peril = who.sheet.in_peril or (deadly and rolled.pack is None)
    notes += ["This can't be resisted."] if reckless else []
    resist = offers(
        who.id, "resist death" if deadly else "resist", caused_by=attempt.action if own else None
    )
    if rolled.pack and who.sheet.hive and rolled.pack in who.sheet.packs:
        resist[0].body = who.sheet.packs.index(rolled.pack) + 1
    suffer = offers(who.id, "perish" if deadly and not rolled.pack else "harm") if own else []
    return [*([] if reckless else resist), *suffer]


def _footing(
    play: UndeadPlay, who: Awakened, attempt: Attempt, *, hard: bool
) -> tuple[Position, Effect, Notes]:
    position, notes = attempt.position or "default", []
    if attempt.helper:
        helper = vitals.awake(characters.find(play, attempt.helper))
        if hard or helper is who:
            raise Refusal("An assist comes from someone else, and never on top of going hard.")
        notes = [f"{helper.name} assists, and shares any consequence."]
    if hard and position == "deadly":
        raise Refusal("There is nothing worse than deadly to trade down to. Don't go hard.")
    better = max(0, EFFECTS.index(attempt.effect) - (hard or bool(attempt.helper)))
    return POSITIONS[POSITIONS.index(position) + hard], EFFECTS[better], notes


def _price_of_craft(play: UndeadPlay, who: Awakened, attempt: Attempt) -> Notes:
    sheet, pack = who.sheet, body(who, attempt.pack)
    if attempt.kind == "concoction":
        return spend_supply(play, who)
    if attempt.kind != "spell":
        return []
    if pack and pack.has("adept") and "adept" not in pack.spent and attempt.tier == 2:
        pack.spent = [*pack.spent, "adept"]
        return [f"{pack.name} has cast its spell for this cycle."]
    if pack and not sheet.hive:
        play.bar("Only adept minions cast, and only one tier 2 spell a cycle.")
    plundered = any(t.name == "Grand Corruption" for t in twists.applied(play, who, attempt, pack))
    if plundered and attempt.tier != 2:
        raise Refusal("Grand Corruption casts at tier 2. Choose that tier, or leave it out.")
    if attempt.tier == 1 or plundered:
        return []
    if "Dark Vessel" not in sheet.known:
        play.bar("Only a Lich casts above tier 1.")
    return vitals.spend_stress(play, who, 1)


def spend_supply(play: UndeadPlay, who: Awakened) -> Notes:
    sheet = who.sheet
    if "Collector" in sheet.known:
        if not sheet.trophies:
            play.bar(f"Trophies are {who.name}'s supply, and Collector has yet to find one.")
        return []
    oozing = [p for p in sheet.standing if p.has("oozing") and "oozing" not in p.spent]
    if sheet.supply_used >= sheet.max_supply and oozing:
        oozing[0].spent = [*oozing[0].spent, "oozing"]
        return [f"{oozing[0].name} provides it."]
    if sheet.supply_used >= sheet.max_supply:
        play.bar(f"{who.name} has no supply left until recovery.")
    sheet.supply_used = min(sheet.supply_used + 1, sheet.max_supply)
    return [f"Supply left: {sheet.max_supply - sheet.supply_used}."]


def _follow_through(play: UndeadPlay, who: Awakened, throw: Throw, *, outburst: bool) -> Notes:
    # Paying for this very roll may have made them mindless, and that outburst is still to come.
    if outburst or who.sheet.compel != "outburst":
        who.sheet.compel = None
    notes = ["The impulse is obeyed.", *vitals.gain_essence(who)]
    if throw.result == "critical" and "Dark Conduit" in play.state.conquest.abilities:
        notes += vitals.feed_all(play, but=who)
    return notes


def _resist(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    if attempt.pack and not who.sheet.hive:
        raise Refusal("Minions can't resist. Leave pack out, and resist for them yourself.")
    if who.sheet.mindless:
        play.bar(f"{who.name} is mindless, and can't resist until recovery.")
    attempt = _within_limits(play, who, attempt)
    rolled = throw_for(play, who, attempt)
    throw, cost = rolled.throw, _RESISTING[rolled.throw.result]
    discount = sum(twist.discount for twist in rolled.chosen)
    verdict = "It is avoided." if throw.succeeded else "It is lessened."
    who.sheet.in_peril = who.sheet.in_peril and not attempt.against_death
    dies = attempt.against_death and throw.result == "failure"
    if attempt.against_death and not throw.succeeded:
        verdict = "It is not enough." if dies else "They last, but are out of the scene."
    absorbed = sum(twist.absorbs for twist in rolled.chosen) if throw.succeeded else 0
    cost = (cost if cost < 0 else max(0, cost - discount)) - absorbed
    notes = [*vitals.take_stress(who, cost), *rolled.notes]
    if dies and rolled.pack:
        notes, dies = notes + minions.wound(who, rolled.pack, destroyed=True), False
    title = f"{who.name} resists: {throw.result}"
    told = Narrated(title=title, verdict=verdict, throws=[throw], notes=notes, why=["resist"])
    told.offers = [] if throw.succeeded or attempt.against_death else offers(who.id, "harm")
    return [told, *([death.destroy(who)] if dies else [])]


def _within_limits(play: UndeadPlay, who: Awakened, attempt: Attempt) -> Attempt:
    """These are bars, since only the GM knows if it is some other consequence that they resist."""
    stumble, who.sheet.stumble = who.sheet.stumble, None
    if stumble is None:
        return attempt
    if stumble.reckless:
        play.bar(f"{who.name} gave up resisting for that roll. Take what comes with /undead harm.")
    if stumble.action == attempt.action:
        play.bar(f"{stumble.action.title()} caused this, and can't resist it. Pick another action.")
    if stumble.deadly and not attempt.against_death:
        play.bar(f"That roll was deadly, so {who.name} must resist it with death:True.")
    standing = stumble.host in [each.name for each in who.sheet.standing]
    return replace(attempt, pack=stumble.host) if standing and not attempt.pack else attempt


def _knell(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Event]:
    sheet = who.sheet
    if not sheet.knell:
        raise Refusal(f"{who.name} has no death knell to sound. It is for dying with essence.")
    held, sheet.essence, sheet.knell = sheet.essence, 0, False
    rolled = throw_for(play, who, attempt, essence=held)
    title = f"{who.name}'s death knell: {rolled.throw.result}"
    notes = rolled.notes + vitals.feed_all(play)
    return [Narrated(title=title, throws=[rolled.throw], notes=notes, why=["death"])]


def fortune(play: UndeadPlay, dice: int, question: str | None) -> list[Event]:
    throw = pools.throw(play.dice, {"Fortune": dice})
    luck = {"failure": "bad", "mixed": "middling", "success": "good", "critical": "exceptional"}
    notes = [question] if question else []
    return [Narrated(title=f"Fortune: {luck[throw.result]}", throws=[throw], notes=notes)]
