"""The secret bite roll, and the GM's say over who learns of it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

from rules.campaigns.durations import UnreadableTime, read_minutes
from rules.core.dice import Dice
from rules.core.events import Audience, Event, Secret
from rules.core.likeness import fold
from rules.core.parsing import NAME_LENGTH, choose
from rules.core.refusal import Refusal
from rules.games.superdead.model import people
from rules.games.superdead.model.clock import DAY, HOUR
from rules.games.superdead.model.state import (
    MAX_BITES,
    Bite,
    Fate,
    Hero,
    Infection,
    Outcome,
    SuperPlay,
)
from rules.games.superdead.rolls.rollers import living
from rules.kit.afflictions import Afflictions

MAX_SHEETLESS_VICTIMS = 100
LONGEST_FUSE = timedelta(days=365)
# Minutes to turn are the first number, plus a d10 times the second.
FUSES: dict[Outcome, tuple[int, int]] = {
    "minutes": (0, 5),
    "hours": (0, 2 * HOUR),
    "days": (DAY, 4 * HOUR),
}


class Bitten(Event, kind="superdead.Bitten", record="headline"):
    """A bite. It is all that the table learns, whatever the roll."""

    name: str


class Diagnosis(Secret, kind="superdead.Diagnosis"):
    """Where an infection stands."""

    ALWAYS_SENT = True

    infection: Infection
    closed: Literal["cleared", "turned"] | None = None
    has_powers: bool = False  # of one who has turned, and may rise


class FateTold(Event, kind="superdead.FateTold"):
    audience: Audience = Audience.GMS_AND_PLAYER
    name: str
    fate: Fate
    now: int


class FateRevealed(Event, kind="superdead.FateRevealed", record="headline"):
    name: str
    fate: Fate
    now: int
    dice: list[int]
    changed_by_gm: bool


def roll_bite(dice: Dice, now: int) -> Bite:
    die = dice.roll(10)
    if die >= 9:
        return Bite(die=die, time_die=None, fate=Fate(outcome="safe", since=now, turns_at=None))
    if die == 1:
        return Bite(die=die, time_die=None, fate=Fate(outcome="seconds", since=now, turns_at=now))
    outcome: Outcome = "minutes" if die <= 4 else "hours" if die <= 7 else "days"
    base, step = FUSES[outcome]
    time_die = dice.roll(10)
    fate = Fate(outcome=outcome, since=now, turns_at=now + base + time_die * step)
    return Bite(die=die, time_die=time_die, fate=fate)


def bite(play: SuperPlay, target: str | None) -> list[Event]:
    """A GM may name anyone, with a sheet or not. A player bites only whom they play."""
    if target is not None and play.by_gm:
        name = people.or_stranger(play, target)
        return bite_victim(play, name, people.called(play, name))
    hero = people.acting(play, target)
    return bite_victim(play, hero.name, hero)


def bite_victim(play: SuperPlay, name: str, hero: Hero | None) -> list[Event]:
    if hero and living(play, hero).away:
        play.bar(f"{name} is away, and out of reach. Use /character away back:True first.")
    infection = record(play, name, hero)
    rolled = roll_bite(play.secret_dice, play.state.time)
    infection.bites = [*infection.bites, rolled][-MAX_BITES:]
    infection.channel_id = play.channel_id
    if urgency(rolled.fate) < urgency(infection.fate):
        _set_fate(infection, rolled.fate, by_gm=False)
    if hero:
        hero.sheet.bitten_at = play.state.time
        people.meet(play, hero)
    events: list[Event] = [Bitten(name=name)]
    seen_by = play.state.house_rules.bite_seen_by
    if seen_by == "everyone":
        events.append(_reveal(play, infection))
    elif seen_by == "gm_and_victim" and hero and infection.hero_id:
        events.append(_tell(play, infection, hero))
    return [*events, BITES.card(play, infection.id, quiet=False)]


def latest_word(events: Sequence[Event]) -> list[Event]:
    """A victim bitten several times at once is told only how things ended.

    It keeps the first one's sound: a later cue is silent, and comes only for the doomed.
    """
    kept: list[Event] = []
    places: dict[tuple[Audience, str], int] = {}
    for event in events:
        if isinstance(event, FateTold) and not event.quiet:
            place = places.setdefault((event.audience, event.name), len(kept))
            if place < len(kept):
                kept[place] = event.model_copy(update={"silent": kept[place].silent})
                continue
        kept.append(event)
    return kept


def urgency(fate: Fate) -> float:
    return float("inf") if fate.turns_at is None else fate.turns_at


def infections(play: SuperPlay) -> list[Infection]:
    return [play.state.infections[key] for key in BITES.worst_first(play)]


def victim_name(play: SuperPlay, infection: Infection) -> str:
    hero = victim(play, infection)
    return hero.name if hero else infection.name


def by_id(play: SuperPlay, infection_id: str) -> Infection:
    if infection_id not in play.state.infections:
        raise Refusal("That bite was cleared or undone. See /zombie infections.")
    return play.state.infections[infection_id]


def find(play: SuperPlay, name: str) -> Infection:
    return choose(name, infections(play), "bite victim", lambda each: victim_name(play, each))


def _diagnosis(play: SuperPlay, key: str) -> Diagnosis:
    infection = play.state.infections[key]
    return Diagnosis(infection=infection.model_copy(update={"name": victim_name(play, infection)}))


def change(play: SuperPlay, infection: Infection, text: str) -> list[Event]:
    _set_fate(infection, _read_fate(play, text), by_gm=True)
    return [BITES.card(play, infection.id)]


def tell_victim(play: SuperPlay, infection: Infection) -> list[Event]:
    hero = victim(play, infection)
    if hero is None:
        raise Refusal(f"{infection.name} has no player to tell. Use Reveal to tell the table.")
    return [_tell(play, infection, hero), BITES.card(play, infection.id)]


def reveal(play: SuperPlay, infection: Infection) -> list[Event]:
    return [_reveal(play, infection), BITES.card(play, infection.id)]


def clear(play: SuperPlay, infection: Infection) -> list[Event]:
    return [BITES.close(play, infection.id, "cleared")]


def record(play: SuperPlay, name: str, person: Hero | None) -> Infection:
    hero_id = person.id if person and person.id in play.campaign.characters else None
    npc_id = person.id if person and not hero_id else None
    known = [each for each in play.state.infections.values() if each.hero_id == hero_id]
    for infection in known:
        same = (
            infection.npc_id == npc_id if infection.npc_id else fold(infection.name) == fold(name)
        )
        if hero_id or same:
            infection.npc_id = npc_id
            return infection
    if person is None and sum(not each.npc_id for each in known) >= MAX_SHEETLESS_VICTIMS:
        raise Refusal(
            f"I track {MAX_SHEETLESS_VICTIMS} victims without sheets. "
            "Clear one in /zombie infections first."
        )
    infection = Infection(
        id=play.new_id(),
        name=name[:NAME_LENGTH],
        hero_id=hero_id,
        npc_id=npc_id,
        channel_id=play.channel_id,
        as_of=play.state.time,
    )
    play.state.infections[infection.id] = infection
    return infection


def victim(play: SuperPlay, infection: Infection) -> Hero | None:
    return play.campaign.characters.get(infection.hero_id or "")


def _set_fate(infection: Infection, fate: Fate, *, by_gm: bool) -> None:
    infection.fate, infection.changed_by_gm = fate, by_gm
    infection.told = infection.revealed = False


def _tell(play: SuperPlay, infection: Infection, hero: Hero) -> Event:
    infection.told = True
    return FateTold(
        player_id=hero.owner_id, name=hero.name, fate=infection.fate, now=play.state.time
    )


def _reveal(play: SuperPlay, infection: Infection) -> Event:
    infection.revealed = True
    return FateRevealed(
        channel_id=infection.channel_id,
        name=victim_name(play, infection),
        fate=infection.fate,
        now=play.state.time,
        dice=[each.die for each in infection.bites],
        changed_by_gm=infection.changed_by_gm,
    )


def _read_fate(play: SuperPlay, text: str) -> Fate:
    now = play.state.time
    if fold(text) == "safe":
        return Fate(outcome="safe", since=now, turns_at=None)
    try:
        minutes = 0 if fold(text) in {"seconds", "now"} else read_minutes(text, play.secret_dice)
    except UnreadableTime:
        raise Refusal(f"I can't read “{text}”. Type safe, now, or a time like 40m or 8h.") from None
    if timedelta(minutes=minutes) > LONGEST_FUSE:
        raise Refusal(f"That is over {LONGEST_FUSE.days} days. Type a shorter time, or safe.")
    bands: list[tuple[int, Outcome]] = [(1, "seconds"), (HOUR, "minutes"), (DAY, "hours")]
    outcome: Outcome = next((band for below, band in bands if minutes < below), "days")
    return Fate(outcome=outcome, since=now, turns_at=now + minutes)


BITES = Afflictions[Infection](
    field="infections",
    urgency=lambda play, _key, each: (urgency(each.fate), fold(victim_name(play, each))),
    diagnosis=_diagnosis,
)
