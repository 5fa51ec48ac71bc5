"""What every roll of a character's has: a body, a pool, a price and a throw."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.refusal import Refusal
from rules.games.undead.heroes import hivemind, minions, vitals
from rules.games.undead.model import pools
from rules.games.undead.model.book import ATTRIBUTE_OF, EFFECTS, POSITIONS, Effect, Position, Twist
from rules.games.undead.model.pools import Throw
from rules.games.undead.model.reports import Notes
from rules.games.undead.model.sheet import Pack, Stumble
from rules.games.undead.model.state import Awakened, Clock, UndeadPlay
from rules.games.undead.rolls import twists, zombies
from rules.games.undead.rolls.twists import HARD, Attempt
from rules.games.undead.world import clocks

_TICKS: dict[Effect, int] = {"strong": 1, "default": 0, "weak": -1, "zero": -9}


@dataclass(frozen=True)
class Rolled:
    throw: Throw
    notes: Notes
    chosen: Sequence[Twist]
    pack: Pack | None

    @property
    def hard(self) -> bool:
        return any(twist.name == HARD for twist in self.chosen)


def shambles(who: Awakened, attempt: Attempt) -> bool:
    """Whether it is their zombie that rolls."""
    return bool(who.sheet.zombie) and attempt.kind == "action"


def body(who: Awakened, name: str | None) -> Pack | None:
    """The pack or host that rolls, or None for the character themselves."""
    sheet = who.sheet
    if name:
        pack = minions.find(sheet, name)
        if pack not in sheet.able:
            raise Refusal(f"{pack.name} is destroyed. Roll for someone else.")
        return pack
    return next(iter(sheet.able), None) if sheet.hive and not sheet.zombie else None


def rating(who: Awakened, attempt: Attempt) -> int:
    sheet = who.sheet
    if sheet.zombie and shambles(who, attempt):
        return zombies.rating(sheet.zombie, attempt.action)
    if sheet.form == "rampage":
        return sheet.rampage
    return (body(who, attempt.pack) or sheet).dots.get(attempt.action, 0)


def on_offer(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Twist]:
    """With those that apply by themselves."""
    if shambles(who, attempt):
        return []
    return twists.fitting(play, who, attempt, body(who, attempt.pack))


def toggles(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[str]:
    offered = on_offer(play, who, attempt)
    return [twist.name for twist in offered if twists.affordable(who, twist) and not twist.always]


def check_toggles(play: UndeadPlay, who: Awakened, attempt: Attempt) -> list[Twist]:
    chosen = twists.applied(play, who, attempt, body(who, attempt.pack))
    stress, essence = sum(t.stress for t in chosen), sum(t.essence for t in chosen)
    vitals.check_price(play, who, stress=stress, essence=essence)
    return chosen


def pool(play: UndeadPlay, who: Awakened, attempt: Attempt, **extra: int) -> dict[str, int]:
    """Its dice, by source."""
    sheet, action, pack = who.sheet, attempt.action, body(who, attempt.pack)
    shocked = (pack is None or sheet.hive) and ATTRIBUTE_OF[action] in sheet.shock
    return {
        "Rampage" if sheet.form == "rampage" else action.title(): rating(who, attempt),
        **{twist.name: twist.dice for twist in twists.applied(play, who, attempt, pack)},
        **extra,
        "tier": 1 - attempt.tier,
        "shock": -int(shocked),
        "exposed": -int(bool(pack and pack.condition == "exposed")),
        "modifier": attempt.bonus,
    }


def is_watched(play: UndeadPlay, who: Awakened) -> bool:
    return play.state.conquest.overwatch_id not in (None, who.id)


def throw_for(play: UndeadPlay, who: Awakened, attempt: Attempt, **extra: int) -> Rolled:
    """Gather the pool, pay for it, throw it, and collect what abilities give."""
    sheet, action, pack = who.sheet, attempt.action, body(who, attempt.pack)
    chosen, sources = twists.applied(play, who, attempt, pack), pool(play, who, attempt, **extra)
    own, rampaging = pack is None or sheet.hive, sheet.form == "rampage"
    notes = twists.pay(play, who, chosen, pack, acting=own and attempt.kind != "resist")
    throw = pools.throw(play.dice, sources)
    if own and throw.result == "failure" and "mercy" in sheet.gifts:
        sheet.gifts.remove("mercy")
        throw.result = "mixed"
        notes.append("The Corrupt Altar softens a failure.")
    notes += vitals.shake_off(who, ATTRIBUTE_OF[action]) if sources["shock"] else []
    notes += hivemind.wear_down(who, throw) if rampaging else []
    if pack:
        pack.last_act = False
    if any(twist.name == "Dark bargain" for twist in chosen):
        notes.append("The dark bargain's price comes due.")
    return Rolled(throw, notes + twists.rewards(play, who, chosen, throw, pack), chosen, pack)


def take_action(play: UndeadPlay, who: Awakened, attempt: Attempt, compel: str | None) -> Rolled:
    """What every action has, alone or in a team. `compel` is from before anything was paid."""
    state, conquest = play.state, play.state.conquest
    state.assists = {key: each for key, each in state.assists.items() if each.asker_id != who.id}
    watched = is_watched(play, who)
    conquest.overwatch_id = None if watched else conquest.overwatch_id
    rolled = throw_for(play, who, attempt, Overwatch=int(watched))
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


def check_footing(position: Position | None, *, hard: bool) -> None:
    if hard and position == "deadly":
        raise Refusal("There is nothing worse than deadly to trade down to. Don't go hard.")


def worse(position: Position, *, hard: bool) -> Position:
    return POSITIONS[min(POSITIONS.index(position) + hard, len(POSITIONS) - 1)]


def better(effect: Effect, *, pushed: bool) -> Effect:
    return EFFECTS[max(0, EFFECTS.index(effect) - pushed)]


def work_on(play: UndeadPlay, clock: Clock, result: pools.Result, effect: Effect) -> Notes:
    ticks = pools.TICKS[result]
    return clocks.tick(play, clock, ticks and max(0, ticks + _TICKS[effect]))


def _follow_through(play: UndeadPlay, who: Awakened, throw: Throw, *, outburst: bool) -> Notes:
    # Paying for this very roll may have made them mindless, and that outburst is still to come.
    if outburst or who.sheet.compel != "outburst":
        who.sheet.compel = None
    notes = ["The impulse is obeyed.", *vitals.gain_essence(who)]
    if throw.result == "critical" and "Dark Conduit" in play.state.conquest.abilities:
        notes += vitals.feed_all(play, but=who)
    return notes
