"""What a character in each state may do. Rules check it here, and cards offer only what passes."""

from collections.abc import Callable, Set
from dataclasses import dataclass, replace

from rules.core.refusal import Refusal
from rules.games.undead.model.book import Step
from rules.games.undead.model.reports import Offer
from rules.games.undead.model.sheet import Sheet
from rules.games.undead.model.state import Awakened, UndeadPlay


@dataclass(frozen=True)
class Limit:
    holds: Callable[[Sheet], object]
    forbids: Set[Step]
    reason: str  # follows their name
    firm: bool = True  # or else a GM may allow it


_SHAMBLING: Set[Step] = {"act", "team"}  # all that a zombie can do of a body's work
_RESISTING: Set[Step] = {"resist", "resist death", "shield"}
_ROLLING: Set[Step] = {*_SHAMBLING, *_RESISTING, "cast", "brew", "assist"}
_ANSWERING: Set[Step] = {"resist death", "be shielded", "defend", "harvest", "perish"}
_IN_PERSON: Set[Step] = {
    *_ROLLING, *_ANSWERING, "harm", "use", "be compelled", "refuse", "minions", "hive", "move",
}  # fmt: skip


def _dead(fate: str, reason: str) -> Limit:
    return Limit(lambda sheet: sheet.fate == fate and not sheet.zombie, _IN_PERSON, reason)


def _needs(step: Step, has: Callable[[Sheet], object], reason: str, *, firm: bool = True) -> Limit:
    return Limit(lambda sheet: not has(sheet), {step}, reason, firm)


# The first that holds gives the refusal.
LIMITS = [
    Limit(
        lambda sheet: sheet.zombie and not sheet.zombie.best,
        {*_SHAMBLING, "feed"},
        "has a zombie that has yet to rise. Use /undead zombie.",
    ),
    Limit(
        lambda sheet: sheet.zombie and sheet.zombie.best,
        {"emerge"},
        "has a zombie that is still shambling. Act with /undead roll.",
    ),
    Limit(
        lambda sheet: sheet.zombie and sheet.zombie.stand_in,
        _IN_PERSON - _SHAMBLING,
        "is playing a stand-in. Act with /undead roll, or use /undead zombie do:leave.",
    ),
    Limit(
        lambda sheet: sheet.zombie,
        _IN_PERSON - _SHAMBLING,
        "is a mere zombie for now. Eat a brain, or use /undead zombie do:awaken.",
    ),
    _dead(
        "destroyed",
        "is destroyed. Reflect in the conquest phase, or play a stand-in: /undead zombie.",
    ),
    _dead("ritual", "is waiting for a ritual. Play a stand-in meanwhile with /undead zombie."),
    _dead("zombie", "has yet to reawaken. Use /undead zombie in a raid."),
    Limit(
        lambda sheet: sheet.fate == "gone",
        {"advance", "pay", "brace"},
        "is gone for good. Make another with /character create.",
    ),
    _dead("gone", "is gone for good. Make another with /character create."),
    Limit(
        lambda sheet: sheet.blow,
        {*_IN_PERSON, "emerge"} - {"harvest", "perish"},
        "has a blow to answer first. Use Foul Harvest, or take it: /character show has both.",
    ),
    Limit(
        lambda sheet: sheet.imperilled,
        {*_IN_PERSON, "emerge"} - _ANSWERING,
        "must first answer a deadly roll. Resist it with death:True, or see /character show.",
        firm=False,
    ),
    Limit(
        lambda sheet: sheet.hive and not (sheet.able or sheet.zombie or sheet.form == "rampage"),
        _ROLLING,
        "has no host to act through. Spawn one with /undead hive.",
    ),
    Limit(
        lambda sheet: sheet.form == "rampage",
        {"cast", "brew", "hive", "minions"},
        "can only rampage. Roll until the pool is spent.",
    ),
    Limit(
        lambda sheet: sheet.compel == "outburst",
        {"assist", "be compelled", "refuse"},
        "has an outburst to play first, with /undead roll.",
    ),
    Limit(
        lambda sheet: sheet.mindless,
        {*_RESISTING, "refuse"},
        "is mindless, and has no stress to give until recovery. An ally can resist for them.",
        firm=False,
    ),
    Limit(
        lambda sheet: sheet.stumble and sheet.stumble.reckless,
        {"resist", "resist death"},
        "gave up resisting for that roll. Take what comes with /undead harm.",
        firm=False,
    ),
    Limit(
        lambda sheet: not sheet.zombie,
        {"feed", "awaken"},
        "isn't playing a zombie. Raise one with /undead zombie.",
    ),
    Limit(
        lambda sheet: sheet.zombie and sheet.zombie.stand_in,
        {"feed", "awaken"},
        "is playing a stand-in, which doesn't awaken.",
        firm=False,
    ),
    _needs(
        "leave",
        lambda sheet: sheet.zombie and sheet.zombie.stand_in,
        "has no stand-in to leave. A true zombie must awaken.",
    ),
    _needs(
        "perish",
        lambda sheet: sheet.imperilled or sheet.blow,
        "is safe: that danger has passed. /undead harm applies a new one.",
    ),
    _needs(
        "defend",
        lambda sheet: sheet.unspent_defenses,
        "has no unspent defense. Recovery brings them back.",
    ),
    _needs(
        "harvest",
        lambda sheet: "Foul Harvest" in sheet.known and sheet.standing,
        "needs Foul Harvest, and a minion to suffer it. Raise one with /undead minions.",
    ),
    _needs(
        "knell",
        lambda sheet: sheet.knell,
        "has no death knell to sound. It is for dying with essence.",
    ),
    _needs(
        "avenge",
        lambda sheet: "vengeance" in sheet.gifts and "Vengeful Demise" in sheet.known,
        "has no death to avenge. Vengeful Demise works once, on being slain.",
        firm=False,
    ),
    _needs(
        "decide",
        lambda sheet: sheet.blank_mark,
        "has no mark left to fill in. /character show lists them.",
    ),
    _needs(
        "refuse",
        lambda sheet: sheet.compel,
        "has no compel to refuse. Play on with /undead roll.",
    ),
    _needs(
        "minions",
        lambda sheet: sheet.packs or sheet.picks or sheet.marked("spell"),
        "has no minions, and no picks from Summon. Cast a spell to raise some for this phase.",
        firm=False,
    ),
    _needs("hive", lambda sheet: sheet.hive, "is no Hivemind. Use /undead minions."),
    _needs(
        "advance",
        lambda sheet: sheet.advancements,
        "has no advancement to spend. More come as the Candle burns.",
        firm=False,
    ),
    _needs(
        "reflect",
        lambda sheet: sheet.fate in ("destroyed", "ritual"),
        "has no way back to find. Reflect is for the destroyed, so choose another move.",
    ),
    _needs(
        "pay",
        lambda sheet: sheet.cost_owed and sheet.essence,
        "owes no cost, or has no essence to pay it with. /character show has it all.",
    ),
    _needs(
        "brace",
        lambda sheet: sheet.shock_owed,
        "has no shock left to place. /character show has it all.",
    ),
]

# In the order that cards show them.
_OFFERED: tuple[Step, ...] = (
    "act", "resist", "resist death", "defend", "harvest", "perish", "use", "harm", "knell",
    "avenge", "hive", "emerge", "feed", "leave", "refuse", "decide", "advance", "minions", "pay",
    "brace",
)  # fmt: skip


def _limits(who: Awakened, step: Step) -> list[Limit]:
    return [limit for limit in LIMITS if step in limit.forbids and limit.holds(who.sheet)]


def may(who: Awakened, step: Step) -> bool:
    return not _limits(who, step)


def why_not(who: Awakened, step: Step) -> str | None:
    return next((f"{who.name} {limit.reason}" for limit in _limits(who, step)), None)


def check(play: UndeadPlay, who: Awakened, step: Step) -> Awakened:
    for limit in _limits(who, step):
        if limit.firm:
            raise Refusal(f"{who.name} {limit.reason}")
        play.bar(f"{who.name} {limit.reason}")
    return who


def offers(who: Awakened, *steps: Step) -> list[Offer]:
    """Those of these that they may take."""
    return [Offer(step=step, character_id=who.id) for step in steps if may(who, step)]


def worth_offering(who: Awakened) -> list[Step]:
    """All that they may do, by their sheet alone, less what nothing calls for."""
    sheet = who.sheet
    uncalled_for: dict[Step, object] = {
        "resist death": not sheet.imperilled,
        "defend": not (sheet.imperilled or sheet.stumble),
        "harvest": not (sheet.imperilled or sheet.blow),
        "emerge": sheet.embodied,
        "brace": sheet.braced,
    }
    return [step for step in _OFFERED if may(who, step) and not uncalled_for.get(step)]


def objection(play: UndeadPlay, checks: Callable[[UndeadPlay], object]) -> str | None:
    """What these checks would refuse a player with. They must change nothing."""
    try:
        checks(replace(play, overruling=False))
    except Refusal as refusal:
        return str(refusal)
    return None
