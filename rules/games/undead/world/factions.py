"""The factions' defenses. The table knows how many are secret, and nothing more about them."""

from rules.core.events import Event
from rules.core.parsing import choose, read_name
from rules.core.refusal import Refusal
from rules.games.undead.model import sandboxes
from rules.games.undead.model.book import DOMAINS, Domain
from rules.games.undead.model.reports import Narrated, Notes, SecretNote
from rules.games.undead.model.state import MAX_DEFENSES, RAIDS, Defense, Front, Phase, UndeadPlay
from rules.games.undead.world import domains

UNDER_WAY: tuple[Phase, ...] = ("planning", "raid", "aftermath", "conquest", "discovery", "final")


def known(play: UndeadPlay) -> list[Defense]:
    fronts = play.state.conquest.fronts.values()
    return [each for front in fronts for each in front.defenses if not each.secret]


def fortify(play: UndeadPlay, domain: Domain, *, secret: bool, name: str | None = None) -> Notes:
    conquest = play.state.conquest
    front = conquest.front(domain)
    if len(front.defenses) >= MAX_DEFENSES:
        return [f"{front.faction} can hold no more defenses."]
    if name is None:
        # An open one may repeat a secret one, since avoiding it would give it away.
        taken = {each.name for each in front.defenses if secret or not each.secret}
        ideas = sandboxes.defenses(conquest.theme, domain, secret=secret)
        name = play.secret_dice.pick([each for each in ideas if each not in taken] or ideas)
    front.defenses = [*front.defenses, Defense(id=play.new_id(), name=name, secret=secret)]
    return [f"{front.faction}: a new {'secret defense' if secret else f'defense, {name}'}."]


def breach(front: Front) -> Notes:
    """A defense falls. If there is a choice, it waits for the table's."""
    front.breached = len(breachable(front)) > 1
    return [] if front.breached else topple(front)


def breachable(front: Front) -> list[Defense]:
    """Each known defense, and one for all the secret ones, which the table can't tell apart."""
    hidden = [each for each in front.defenses if each.secret]
    return [*(each for each in front.defenses if not each.secret), *hidden[:1]]


def topple(front: Front, chosen: Defense | None = None) -> Notes:
    """With none chosen, the oldest known defense falls, or else a secret one, unnamed."""
    front.breached = False
    if not front.defenses:
        return [f"{front.faction}: no defense is left to lose."]
    front.defenses.remove(fallen := chosen or breachable(front)[0])
    return [f"{front.faction} loses {'a secret defense' if fallen.secret else fallen.name}."]


def breaches(play: UndeadPlay) -> dict[str, tuple[Domain, Defense]]:
    """What the table may pick from, by a key that says nothing of a secret one."""
    return {
        domain if each.secret else each.id: (domain, each)
        for domain, front in play.state.conquest.fronts.items()
        for each in (breachable(front) if front.breached else [])
    }


def pick_breach(play: UndeadPlay, key: str) -> list[Event]:
    if key not in (offered := breaches(play)):
        raise Refusal("That has been decided already. /conquest board shows what stands.")
    domain, defense = offered[key]
    notes = topple(play.state.conquest.front(domain), defense)
    return [Narrated(title=f"{domain.title()} breaks through", notes=notes, why=["domains"])]


def settle_confronted(play: UndeadPlay, target: Domain | None, *, won: bool) -> Notes:
    """Any faction's, as a raid ends. Sabotage elsewhere keeps for a raid there."""
    notes = []
    for domain, front in play.state.conquest.fronts.items():
        met = [d for d in front.defenses if d.confronted and (domain == target or not d.sabotaged)]
        for each in met:
            each.confronted = each.sabotaged = False
        if won:
            notes += [note for each in met for note in topple(front, each)]
    return notes


def expose(front: Front) -> Notes:
    hidden = next((each for each in front.defenses if each.secret), None)
    if hidden is None:
        return []
    hidden.secret = False
    return [f"A secret of {front.faction} is out: {hidden.name}."]


def sabotage(play: UndeadPlay, name: str) -> Notes:
    intact = [each for each in known(play) if not each.confronted]
    named = choose(name, list(dict.fromkeys(each.name for each in intact)), "known defense")
    defense, now = next(each for each in intact if each.name == named), play.state.conquest.raiding
    defense.confronted, defense.sabotaged = True, not now
    return [f"Sabotaged: {named}. It falls when {'this raid' if now else 'a raid on them'} is won."]


def secrets(play: UndeadPlay) -> SecretNote:
    notes = [
        f"{front.faction}: {each.name}"
        for front in play.state.conquest.fronts.values()
        for each in front.defenses
        if each.secret
    ]
    return SecretNote(title="Secret defenses", notes=notes or ["There are none."])


def add(play: UndeadPlay, domain: Domain, name: str | None, *, secret: bool) -> list[Event]:
    domains.during(play, *UNDER_WAY)
    if len(play.state.conquest.front(domain).defenses) >= MAX_DEFENSES:
        raise Refusal(f"A faction holds {MAX_DEFENSES} defenses. Remove one first.")
    notes = fortify(play, domain, secret=secret, name=name and read_name(name))
    return [Narrated(title="The living dig in", notes=notes), *([secrets(play)] if secret else [])]


def find(play: UndeadPlay, domain: Domain, name: str, *, secret_first: bool) -> Defense:
    """An open defense and a secret one may share a name."""
    defenses = play.state.conquest.front(domain).defenses
    named = choose(name, list(dict.fromkeys(each.name for each in defenses)), "defense")
    return max((e for e in defenses if e.name == named), key=lambda e: e.secret == secret_first)


def can_confront(play: UndeadPlay, defense: Defense) -> bool:
    return defense.sabotaged or not defense.confronted or play.state.conquest.phase == "final"


def change(play: UndeadPlay, defense_id: str, how: str, wording: str = "") -> list[Event]:
    """Reveal, confront, remove or reword one."""
    conquest = play.state.conquest
    held = ((conquest.front(d), each) for d in DOMAINS for each in conquest.front(d).defenses)
    front, defense = next(((f, each) for f, each in held if each.id == defense_id), (None, None))
    if not (front and defense):
        raise Refusal("That defense is gone. /gm screen shows those that stand.")
    if how == "reword":
        defense.name = read_name(wording)
        return [SecretNote(title="Reworded", notes=[defense.name], quiet=True)]
    if how == "confront":
        domains.during(play, *RAIDS)
    if (how == "reveal" and not defense.secret) or (
        how == "confront" and not can_confront(play, defense)
    ):
        raise Refusal("The table has seen that already. /conquest board shows it.")
    if how == "remove" or (how == "confront" and conquest.phase == "final"):
        front.defenses.remove(defense)
        name = "a secret defense" if defense.secret and how == "remove" else defense.name
        return [Narrated(title=f"{front.faction} loses {name}")]
    defense.secret, defense.sabotaged, defense.confronted = False, False, how == "confront"
    verb = "The dead confront" if defense.confronted else "A secret is out:"
    return [Narrated(title=f"{verb} {defense.name}", why=["defenses"])]
