"""The secret rolls behind a bite, and the countdown. Nothing here reaches the table."""

from typing import Literal

from rules.campaigns import characters
from rules.core.events import Event, Secret
from rules.core.likeness import fold
from rules.core.parsing import read_number
from rules.core.refusal import Refusal
from rules.games.squad.model.book import BOOK, Rank
from rules.games.squad.model.ladder import check, step, throw
from rules.games.squad.model.state import (
    MAX_BITES,
    MAX_ROUNDS,
    Battle,
    Bite,
    Infection,
    SquadPlay,
    Survivor,
)


class Diagnosis(Secret, kind="squad.Diagnosis"):
    """Where an infection stands."""

    survivor_id: str
    name: str
    infection: Infection
    closed: Literal["cleared", "turned"] | None = None


class Counted(Secret, kind="squad.Counted", record="none"):
    """Sent even when it is empty, or how a GM's press is answered would tell the table."""

    quiet: bool = True
    rounds: dict[str, int]  # left, by name


def expose(play: SquadPlay, survivor: Survivor, damage: int, rank: Rank) -> Diagnosis:
    """A bite has cost them HP. The GMs hear of the harmless ones too."""
    sheet, rule = survivor.sheet, play.state.house_rules.bite_save
    die = step(sheet.health, BOOK.classes[rank].steps if rule == "by_class" else 0)
    save = None if rule == "none" else check(play.secret_dice, die, damage, sheet.resistance)
    countdown = None if save and save.passed else throw(play.secret_dice, sheet.health)
    return _record(play, survivor, Bite(save=save, countdown=countdown))


def slay(play: SquadPlay, survivor: Survivor) -> Diagnosis:
    countdown = throw(play.secret_dice, survivor.sheet.health)
    return _record(play, survivor, Bite(countdown=countdown, fatal=True))


def battle_around(play: SquadPlay, survivor_id: str) -> Battle | None:
    """The fight whose rounds count for a victim, even one who has run from it."""
    where = play.state.victims[survivor_id].channel_id
    return play.state.battle_with(survivor_id) or play.state.battles.get(where)


def count_down(play: SquadPlay, battle: Battle | None, rounds: int = 1) -> list[Event]:
    """Rounds pass in one fight, or with no fight, for everyone who is outside them all."""
    due: list[Event] = []
    left = {}
    for survivor in victims(play):
        infection = play.state.victims[survivor.id]
        if infection.rounds is None or battle_around(play, survivor.id) is not battle:
            continue
        was_due = infection.rounds == 0
        left[survivor.name] = infection.rounds = max(0, infection.rounds - rounds)
        if infection.rounds == 0 and not was_due:
            due.append(diagnose(play, survivor, quiet=False).model_copy(update={"silent": True}))
    return [Counted(rounds=left), *due]


def let_a_round_pass(play: SquadPlay, survivor: Survivor) -> list[Event]:
    """From one victim's card, which stays in the GM's hand. It passes for the others too."""
    infection_of(play, survivor)
    if battle_around(play, survivor.id):
        raise Refusal(f"The fight around {survivor.name} counts their rounds. Or use Change.")
    _, *due = count_down(play, None)
    own = diagnose(play, survivor)
    return due if any(each.subject == own.subject for each in due) else [own, *due]


def victims(play: SquadPlay) -> list[Survivor]:
    """The soonest to turn first."""
    found = [each for each in characters.everyone(play) if each.id in play.state.victims]
    return sorted(found, key=lambda each: _urgency(play.state.victims[each.id].rounds))


def infection_of(play: SquadPlay, survivor: Survivor) -> Infection:
    if survivor.id not in play.state.victims:
        raise Refusal(f"{survivor.name} has no bite on record. See /squad infections.")
    return play.state.victims[survivor.id]


def diagnose(play: SquadPlay, survivor: Survivor, *, quiet: bool = True) -> Diagnosis:
    return Diagnosis(
        subject=f"state/victims/{survivor.id}",
        quiet=quiet,
        survivor_id=survivor.id,
        name=survivor.name,
        infection=infection_of(play, survivor),
    )


def status(play: SquadPlay, survivor_id: str) -> list[Event]:
    return [diagnose(play, each) for each in victims(play) if each.id == survivor_id]


def change(play: SquadPlay, survivor: Survivor, text: str) -> list[Event]:
    rounds = None if fold(text) == "safe" else read_number(text, "the rounds left", 0, MAX_ROUNDS)
    infection = infection_of(play, survivor)
    infection.rounds, infection.edited = rounds, True
    return [diagnose(play, survivor)]


def clear(play: SquadPlay, survivor: Survivor) -> list[Event]:
    """Cured, or devoured. The sheet keeps its mark, or the table would learn something."""
    return [close(play, survivor, "cleared")]


def close(play: SquadPlay, survivor: Survivor, how: Literal["cleared", "turned"]) -> Event:
    last = diagnose(play, survivor).model_copy(update={"closed": how})
    del play.state.victims[survivor.id]
    return last


def _record(play: SquadPlay, survivor: Survivor, bite: Bite) -> Diagnosis:
    infection = play.state.victims.setdefault(survivor.id, Infection(channel_id=play.channel_id))
    infection.bites = [*infection.bites, bite][-MAX_BITES:]
    infection.channel_id = play.channel_id
    if bite.countdown:
        # The round that is under way doesn't count, so that everyone gets a last action.
        rounds = bite.countdown.face + (battle_around(play, survivor.id) is not None)
        infection.rounds = min(rounds, infection.rounds, key=_urgency)
    return diagnose(play, survivor, quiet=False)


def _urgency(rounds: int | None) -> int:
    return MAX_ROUNDS + 1 if rounds is None else rounds
