"""The heroes of the living. Their traits and moves are the GM's secret."""

from rules.core.events import Event, SecretReply
from rules.core.facts import fact
from rules.core.likeness import key_of
from rules.core.parsing import existing_or_new, read_name
from rules.core.play import SheetField
from rules.core.refusal import Refusal
from rules.games.undead.heroes.editing import read_names
from rules.games.undead.model import pools
from rules.games.undead.model.reports import Narrated
from rules.games.undead.model.sandboxes import PROMPTS
from rules.games.undead.model.state import MAX_ADVENTURERS, MAX_TIER, Adventurer, UndeadPlay
from rules.kit.fields import field, note_field, number_field
from rules.kit.roster import Roster

STAT_BLOCKS = ["Hireling", *(f"Tier {tier}" for tier in range(1, MAX_TIER + 1))]
_DEFENDING = {
    "failure": "It stops nothing.",
    "mixed": "It stops part of the blow.",
    "success": "It stops the blow.",
    "critical": "It stops the blow, and they strike back.",
}


class AdventurerShown(SecretReply, kind="undead.AdventurerShown"):
    adventurer: Adventurer
    removed: bool = False


def _make(play: UndeadPlay, name: str, like: str | None, old: Adventurer | None) -> Adventurer:
    least = play.state.conquest.least_rot
    tier = STAT_BLOCKS.index(like) if like else least
    if 0 < tier < least:
        play.bar(f"The Candle has raised adventurers to tier {least} or more.")
    if old:  # their trait and moves stay
        return old.model_copy(update={"tier": tier, "slashes": 0})
    return Adventurer(name=name, tier=tier, trait=play.secret_dice.pick(PROMPTS.adventurers))


def _editors(_play: UndeadPlay, known: Adventurer | None) -> dict[str, SheetField]:
    hero = known or Adventurer(name="Nobody", tier=1)
    return {
        "tier": number_field(hero, "tier", 0, MAX_TIER),
        "slashes": number_field(hero, "slashes", 0, 2 * hero.hearts),
        "trait": note_field(hero, "trait"),
        "moves": field(hero, "moves", lambda text: read_names(text, "moves", 3)),
    }


def face(play: UndeadPlay, name: str, slashes: int, *, defend: bool) -> list[Event]:
    """Bring one on, wound them, or roll their defense. A new name makes a new adventurer."""
    name = read_name(existing_or_new(name, ROSTER.names(play), "adventurer"))
    key = key_of(name)
    if key not in play.state.adventurers:
        ROSTER.save(play, name, None)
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
    facts = [*fact("fought", hero.name), *fact("news", title) * (lost == hero.hearts)]
    return [
        Narrated(title=title, throws=throws, notes=notes, why=["adventurers"], facts=facts),
        ROSTER.show(play, name),
    ]


ROSTER = Roster[Adventurer](
    field="adventurers",
    noun="adventurer",
    full=f"A campaign holds {MAX_ADVENTURERS} adventurers. Remove one first.",
    limit=MAX_ADVENTURERS,
    stat_blocks=STAT_BLOCKS,
    make=_make,
    editors=_editors,
    card=lambda npc, removed: AdventurerShown(adventurer=npc, removed=removed),
)
