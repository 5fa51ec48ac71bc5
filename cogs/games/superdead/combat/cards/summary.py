"""A phase in words, a line a fighter: "Brick smashes two shamblers and dodges"."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from bot.ui.cards import Card
from bot.ui.markdown import counted, escape
from cogs.games.superdead.combat.cards.board import in_feet
from cogs.games.superdead.combat.cards.lines import MOVES, STATES
from cogs.games.superdead.heroes.cards.sheets import listed
from cogs.kit.sentences import in_words, joined, sentences, times
from rules.core.events import Event
from rules.games.superdead.combat.battlefield import events
from rules.games.superdead.harm.damage import FoeHarmed
from rules.games.superdead.harm.wounds import Injured, Wounded
from rules.games.superdead.heroes.drawbacks import Readied
from rules.games.superdead.heroes.powers import ControlLost, PowerUsed
from rules.games.superdead.heroes.stress import Stressed
from rules.games.superdead.heroes.suppression import Suppressed
from rules.games.superdead.model.fight import KilledBy
from rules.games.superdead.model.sheet import health

_KILLS: dict[KilledBy, str] = {
    "head": "puts down",
    "blunt": "smashes",
    "elemental": "blasts",
    "none": "mows down",
}
_FEW = 3
_NAMES = 80


@dataclass
class _Part:
    """One fighter's part in the phase. Each phrase begins with its verb."""

    moves: list[events.Moved] = field(default_factory=list)
    attacks: list[events.Attacked] = field(default_factory=list)
    kills: list[events.ZombiesHit] = field(default_factory=list)
    dodges: list[events.Dodged] = field(default_factory=list)
    wounds: list[Wounded] = field(default_factory=list)
    stress: list[Stressed] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    outcomes: list[str] = field(default_factory=list)  # told last
    condition: str | None = None

    def in_full(self, zombies: set[str]) -> list[str]:
        return [*_moves(self.moves), *self._fighting(zombies), *self._fate()]

    def in_brief(self) -> list[str]:
        """So that a crowd shares a few lines."""
        state = [f"is **{self.condition}**"] if self.condition else self._fate()
        deeds = ["attacks"] if self.attacks else [MOVES[each.move] for each in self.moves[:1]]
        return state or deeds

    def _fighting(self, zombies: set[str]) -> Iterator[str]:
        hits = [each for each in self.attacks if each.hit]
        yield from (kills := _kills(self.kills))
        if wounding := [each for each in hits if not zombies.issuperset(each.targets)]:
            dealt = [each.damage.total if each.damage else each.dealt for each in wounding]
            damage = [each for each in dealt if each is not None]  # a net does none
            yield f"hits {_targets(wounding)}" + (f" for **{sum(damage)}**" if damage else "")
        elif hits and not kills:
            yield "hits without a kill"
        elif self.attacks and not kills:
            at_people = [each for each in self.attacks if not zombies.issuperset(each.targets)]
            yield f"misses {_targets(at_people)}" if at_people else f"misses{times(self.attacks)}"
        left = self.attacks[-1].rounds_left if self.attacks else None
        if left is not None and left <= _FEW:
            yield f"has {counted(left, 'round')} left" if left else "is out of ammunition"

    def _fate(self) -> list[str]:
        points = sum(each.points for each in self.stress)
        return [
            *dict.fromkeys(self.others),
            *([f"takes {points} stress"] if points else []),
            *(["**cracks**"] if any(each.cracked and each.saves for each in self.stress) else []),
            *_wounds(self.wounds),
            *_dodges(self.dodges),
            *dict.fromkeys(self.outcomes),
            *([f"is **{self.condition}**"] if self.condition else []),
        ]


def summary(told: Iterable[tuple[Event, Card]], played: Sequence[str], room: int) -> list[str]:
    """The players' fighters come first. What is nobody's part keeps its own card's words."""
    parts: dict[str, _Part] = defaultdict(_Part)
    news: list[str] = []
    zombies, lunges, actor = set(), 0, ""
    for event, card in told:
        actor = getattr(event, "name", None) or actor  # a mishap follows its roll, with no name
        if isinstance(event, events.ZombiesHit):
            zombies.add(event.name)
        if isinstance(event, events.Lunged):
            lunges += sum(event.counts.values())
        elif not (isinstance(event, events.Began) or _is_filed(event, parts, actor)):
            news += [f"**{card.title}**"] if card.title else card.lines
    if lunges:
        news.append(f"🧟 {in_words(lunges, 'zombie lunges', 'zombies lunge').capitalize()}.")
    news = list(dict.fromkeys(news))
    return [
        *sentences(
            {name: parts[name].in_full(zombies) for name in played if name in parts},
            {name: part.in_full(zombies) for name, part in parts.items() if name not in played},
            {name: part.in_brief() for name, part in parts.items() if name not in played},
            room - len(news),
            plural={name for name, part in parts.items() if any(e.several for e in part.moves)},
        ),
        *news,
    ]


def _is_filed(event: Event, parts: dict[str, _Part], actor: str) -> bool:
    match event:
        case events.Moved():
            parts[actor].moves.append(event)
        case events.Attacked():
            parts[actor].attacks += [event] if event.targets else []  # a duel's roll has none
        case events.ZombiesHit(by=str(by)):
            parts[by].kills.append(event)
        case events.Dodged():
            parts[actor].dodges.append(event)
        case Wounded():
            parts[actor].wounds.append(event)
        case Stressed():
            parts[actor].stress.append(event)
        case FoeHarmed():
            parts[actor].condition = "unharmed" if event.condition == "healthy" else event.condition
        case events.Duelled(names=(first, second), winner=winner):
            deed = f"{'beats' if winner else 'ties with'} "
            deed += escape(first if winner == second else second)
            parts[winner or first].others.append(f"{deed} in a duel")
        case _ if phrase := _phrase(event):
            part = parts[actor]
            (part.outcomes if isinstance(event, events.Became | Injured) else part.others).append(
                phrase
            )
        case _:
            return False
    return True


def _phrase(event: Event) -> str | None:
    match event:
        case events.Tried():
            return event.outcome
        case events.Became():
            return STATES[event.state] + (f" ({escape(event.detail)})" if event.detail else "")
        case PowerUsed():
            total = "" if event.roll.out_of_control else f" for a total of **{event.roll.total}**"
            return f"uses {escape(event.power or 'a power')}{total}"
        case ControlLost():
            return f"loses control of {escape(event.power)} (**{event.mishap}**)"
        case Readied():
            return f"{'charges up' if event.charged else 'switches on'} {escape(event.power)}"
        case Suppressed():
            return f"is **{'incapacitated' if event.incapacitated else 'suppressed'}**"
        case Injured():
            return f"has an injury ({event.injury.lower()})"
    return None


def _moves(moves: Sequence[events.Moved]) -> Iterator[str]:
    """A horde gains on each person separately."""
    toward: dict[tuple[str, str], list[str]] = defaultdict(list)
    for each in moves:
        gap = in_feet(each.feet) if each.feet is not None else each.band and f"{each.band} range"
        toward[MOVES[each.move], f" to {gap}" if gap else ""] += filter(None, [each.toward])
    for (verb, gap), names in toward.items():
        yield f"{verb}{f' on {_named(names)}' if names else ''}{gap}"


def _named(names: Sequence[str]) -> str:
    return joined([*map(escape, names)]) if len(names) <= _FEW else listed(names, _NAMES)


def _targets(attacks: Sequence[events.Attacked]) -> str:
    names = list(dict.fromkeys(name for each in attacks for name in each.targets))
    return _named(names) + (times(attacks) if len(names) == 1 else "")


def _kills(hits: Sequence[events.ZombiesHit]) -> list[str]:
    fatal = [each for each in hits if each.killed]
    breeds = Counter(each.breed for each in fatal for _ in range(each.killed))
    slain = [
        *(in_words(count, breed) for breed, count in breeds.items() if breed),
        *(escape(each.name) for each in fatal if not each.breed),
    ]
    burst = ["sets off a spray 💥"] if any(each.popped for each in hits) else []
    return [f"{_KILLS[fatal[0].kills_by]} {joined(slain)}", *burst] if fatal else burst


def _wounds(hits: Sequence[Wounded]) -> Iterator[str]:
    if soaked := sum(ranks for each in hits for _, ranks in each.met.soaked):
        yield f"soaks {soaked}"
    if broken := [piece for each in hits for piece in each.broken]:
        yield f"loses {_named(broken)}"
    if taken := sum(each.met.wounds for each in hits):
        last = hits[-1].met
        yield f"takes {counted(taken, 'wound')}"
        yield "is **at death's door**" if last.fifth_wound else f"is **{health(last.track)}**"
    elif hits:
        yield "takes no wounds"


def _dodges(dodges: Sequence[events.Dodged]) -> list[str]:
    """A bite is all that matters, once there is one."""
    if bites := [each for each in dodges if each.bitten]:
        return [f"**is bitten{times(bites)}** 🩸"]
    if saved := [each for each in dodges if each.armour]:
        broke = " as it breaks" if any(each.durability == 1 for each in saved) else ""
        return [f"is saved by {escape(saved[0].armour or '')}{broke}"]
    return [f"dodges{times(dodges)}"] if dodges else []
