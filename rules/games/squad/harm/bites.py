"""The secret rolls behind a bite, and the countdown. Nothing here reaches the table."""

from typing import Literal

from rules.campaigns import characters, whereabouts
from rules.core.events import Event, Overview, Secret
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
from rules.kit.afflictions import Afflictions


class Diagnosis(Secret, kind="squad.Diagnosis"):
    """Where an infection stands."""

    ALWAYS_SENT = True

    survivor_id: str
    name: str
    infection: Infection
    in_a_fight: bool  # which counts its own rounds
    closed: Literal["cleared", "turned"] | None = None


class Counted(Overview, kind="squad.Counted", record="none"):
    """Rounds have passed. It is sent even when empty, or its absence would tell the table."""

    rounds: dict[str, int]  # left, by name


def expose(play: SquadPlay, survivor: Survivor, damage: int, rank: Rank) -> Event:
    """A bite has cost them HP. The GMs hear of the harmless ones too."""
    sheet, rule = survivor.sheet, play.state.house_rules.bite_save
    die = step(sheet.health, BOOK.classes[rank].steps if rule == "by_class" else 0)
    save = None if rule == "none" else check(play.secret_dice, die, damage, sheet.resistance)
    countdown = None if save and save.passed else throw(play.secret_dice, sheet.health)
    return _record(play, survivor, Bite(save=save, countdown=countdown))


def slay(play: SquadPlay, survivor: Survivor) -> Event:
    countdown = throw(play.secret_dice, survivor.sheet.health)
    return _record(play, survivor, Bite(countdown=countdown, fatal=True))


def battle_around(play: SquadPlay, survivor_id: str) -> Battle | None:
    """The fight whose rounds count for a victim, even one who has run from it."""
    return play.state.battles.get(whereabouts.scenes(play)[survivor_id])


def count_down(play: SquadPlay, battle: Battle | None, rounds: int = 1) -> list[Event]:
    """Rounds pass in one fight, or with no fight, for everyone who is outside them all."""
    counted = [each for each in victims(play) if battle_around(play, each.id) is battle]
    return _count(play, counted, rounds)


def let_a_night_pass(play: SquadPlay) -> list[Event]:
    """For those in this scene, living or slain."""
    where = whereabouts.scenes(play)
    return _count(play, [e for e in victims(play) if where[e.id] == play.channel_id], MAX_ROUNDS)


def status_around(play: SquadPlay, channel_id: str) -> list[Event]:
    """A card's buttons change when a fight begins around its victim, and when it ends."""
    battle, where = play.state.battles.get(int(channel_id)), whereabouts.scenes(play)
    if battle and battle.turn > 1:
        return []
    return [BITES.card(play, key) for key in play.state.victims if where[key] == int(channel_id)]


def _count(play: SquadPlay, counted: list[Survivor], rounds: int) -> list[Event]:
    due: list[Event] = []
    left = {}
    for survivor in counted:
        infection = play.state.victims[survivor.id]
        if infection.rounds is None:
            continue
        was_due = infection.rounds == 0
        left[survivor.name] = infection.rounds = max(0, infection.rounds - rounds)
        if infection.rounds == 0 and not was_due:
            due.append(BITES.card(play, survivor.id, quiet=False, silent=True))
    return [Counted(rounds=left), *due]


def let_a_round_pass(play: SquadPlay, survivor: Survivor) -> list[Event]:
    """From one victim's card, which stays in the GM's hand. It passes for the others too."""
    infection_of(play, survivor)
    if battle_around(play, survivor.id):
        raise Refusal(f"The fight around {survivor.name} counts their rounds. Or use Change.")
    _, *due = count_down(play, None)
    own = BITES.card(play, survivor.id)
    return due if any(each.subject == own.subject for each in due) else [own, *due]


def victims(play: SquadPlay) -> list[Survivor]:
    return [characters.by_id(play, key) for key in BITES.worst_first(play)]


def infection_of(play: SquadPlay, survivor: Survivor) -> Infection:
    if survivor.id not in play.state.victims:
        raise Refusal(f"{survivor.name} has no bite on record. See /squad infections.")
    return play.state.victims[survivor.id]


def _diagnosis(play: SquadPlay, key: str) -> Diagnosis:
    survivor = characters.by_id(play, key)
    return Diagnosis(
        survivor_id=key,
        name=survivor.name,
        infection=infection_of(play, survivor),
        in_a_fight=battle_around(play, key) is not None,
    )


def change(play: SquadPlay, survivor: Survivor, text: str) -> list[Event]:
    rounds = None if fold(text) == "safe" else read_number(text, "the rounds left", 0, MAX_ROUNDS)
    infection = infection_of(play, survivor)
    infection.rounds, infection.edited = rounds, True
    return [BITES.card(play, survivor.id)]


def clear(play: SquadPlay, survivor: Survivor) -> list[Event]:
    """Cured, or devoured."""
    return [BITES.close(play, survivor.id, "cleared")]


def _record(play: SquadPlay, survivor: Survivor, bite: Bite) -> Event:
    infection = play.state.victims.setdefault(survivor.id, Infection(channel_id=play.channel_id))
    infection.bites = [*infection.bites, bite][-MAX_BITES:]
    infection.channel_id = play.channel_id
    if bite.countdown:
        # The round that is under way doesn't count, so that everyone gets a last action.
        rounds = bite.countdown.face + (battle_around(play, survivor.id) is not None)
        infection.rounds = min(rounds, infection.rounds, key=_urgency)
    return BITES.card(play, survivor.id, quiet=False)


def _urgency(rounds: int | None) -> int:
    return MAX_ROUNDS + 1 if rounds is None else rounds


BITES = Afflictions[Infection](
    field="victims",
    urgency=lambda play, key, each: (_urgency(each.rounds), fold(characters.by_id(play, key).name)),
    diagnosis=_diagnosis,
)
