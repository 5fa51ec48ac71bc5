"""The heroes of the living. Their traits and moves are the GM's secret."""

from rules.core.events import Event, Secret
from rules.core.likeness import key_in, key_of
from rules.core.parsing import choose, existing_or_new, read_name
from rules.core.play import SheetField
from rules.core.refusal import Refusal
from rules.games.undead.heroes.editing import note_field, number_field, read_names
from rules.games.undead.model import pools
from rules.games.undead.model.reports import Narrated
from rules.games.undead.model.sandboxes import PROMPTS
from rules.games.undead.model.state import MAX_ADVENTURERS, MAX_TIER, Adventurer, UndeadPlay

STAT_BLOCKS = ["Hireling", *(f"Tier {tier}" for tier in range(1, MAX_TIER + 1))]
_DEFENDING = {
    "failure": "It stops nothing.",
    "mixed": "It stops part of the blow.",
    "success": "It stops the blow.",
    "critical": "It stops the blow, and they strike back.",
}


class AdventurerShown(Secret, kind="undead.AdventurerShown"):
    quiet: bool = True
    adventurer: Adventurer
    removed: bool = False


def names(play: UndeadPlay) -> list[str]:
    return [each.name for _, each in sorted(play.state.adventurers.items())]


def save(play: UndeadPlay, name: str, like: str | None) -> None:
    known, least = play.state.adventurers, play.state.conquest.least_rot
    if key_of(name) not in known and len(known) >= MAX_ADVENTURERS:
        raise Refusal(f"A campaign holds {MAX_ADVENTURERS} adventurers. Remove one first.")
    tier = STAT_BLOCKS.index(like) if like else least
    if 0 < tier < least:
        play.bar(f"The Candle has raised adventurers to tier {least} or more.")
    if hero := known.get(key_of(name)):  # their trait and moves stay
        hero.tier, hero.slashes = tier, 0
    else:
        trait = play.secret_dice.pick(PROMPTS.adventurers)
        known[key_of(name)] = Adventurer(name=name, tier=tier, trait=trait)


def fields(play: UndeadPlay, name: str) -> dict[str, SheetField]:
    # A name that is still being typed gets a stand-in, so that its fields autocomplete.
    hero = play.state.adventurers.get(key_in(play.state.adventurers, name)) or Adventurer(
        name="Nobody", tier=1
    )

    def teach(text: str) -> None:
        hero.moves = read_names(text, "moves", 3)

    return {
        "tier": number_field(hero, "tier", 0, MAX_TIER),
        "slashes": number_field(hero, "slashes", 0, 2 * hero.hearts),
        "trait": note_field(hero, "trait"),
        "moves": SheetField(", ".join(hero.moves), teach),
    }


def show(play: UndeadPlay, name: str) -> AdventurerShown:
    return AdventurerShown(adventurer=play.state.adventurers[_key(play, name)])


def remove(play: UndeadPlay, name: str) -> AdventurerShown:
    return AdventurerShown(adventurer=play.state.adventurers.pop(_key(play, name)), removed=True)


def face(play: UndeadPlay, name: str, slashes: int, *, defend: bool) -> list[Event]:
    """Bring one on, wound them, or roll their defense. A new name makes a new adventurer."""
    name = read_name(existing_or_new(name, names(play), "adventurer"))
    key = key_of(name)
    if key not in play.state.adventurers:
        save(play, name, None)
    hero = play.state.adventurers[key]
    if defend and slashes:
        raise Refusal("Roll their defense first, then give the slashes that get through.")
    throws = [pools.throw(play.dice, {"Tier": hero.tier})] if defend else []
    hero.slashes = max(0, min(hero.slashes + slashes, 2 * hero.hearts))
    lost, half = divmod(hero.slashes, 2)
    hearts = "❤️" * (hero.hearts - lost - half) + "💔" * half + "🖤" * lost
    rank = f"Tier {hero.tier}" if hero.tier else "Hireling"
    notes = [_DEFENDING[throw.result] for throw in throws]
    notes.append(f"{rank} {hearts} {hero.slashes}/{2 * hero.hearts} slashes")
    title = hero.name + (" falls" if lost == hero.hearts else "")
    return [
        Narrated(title=title, throws=throws, notes=notes, why=["adventurers"]),
        show(play, name),
    ]


def _key(play: UndeadPlay, name: str) -> str:
    return key_of(choose(name, names(play), "adventurer"))
