"""Making or changing a whole NPC from the answers to one form."""

from typing import NamedTuple

from rules.campaigns import characters
from rules.core.events import Event
from rules.core.likeness import key_in, key_of
from rules.core.parsing import choose, fingerprint, read_name
from rules.core.refusal import Refusal
from rules.games.superdead.heroes import bonds, editing
from rules.games.superdead.heroes.npcs import ROSTER
from rules.games.superdead.model.npc import Npc
from rules.games.superdead.model.state import SuperPlay

DETAILS = ("wounds", "powers", "gear", "skills", "notes", "wounds taken", "fate", "met", "portrait")


class Answers(NamedTuple):
    name: str = ""
    side: str = "foe"
    like: str = ""
    scores: str = ""
    details: str = "Powers: none\nNotes: none"


def filled_in(play: SuperPlay, npc: Npc) -> Answers:
    fields = ROSTER.fields(play, npc.name)
    # Only a long note's opening is here, and saving that would lose the rest.
    details = [key for key in DETAILS if not (key == "notes" and npc.note_id)]
    return Answers(
        name=npc.name,
        side=npc.side,
        scores=" ".join(map(str, npc.sheet.scores.values())),
        details="\n".join(f"{key.capitalize()}: {fields[key].value or 'none'}" for key in details),
    )


def by_mark(play: SuperPlay, mark: str) -> Npc:
    """A name may be too long for a button, which carries its fingerprint."""
    for key, npc in play.state.npcs.items():
        if fingerprint(key) == mark:
            return npc
    raise Refusal("That NPC was renamed or removed. See /gm npc.")


def save(play: SuperPlay, old: Npc | None, answers: Answers) -> list[Event]:
    """Only what was typed over is written, so a new stat block shows through the rest."""
    name = read_name(answers.name)
    taken = play.state.npcs.get(key_in(play.state.npcs, name))
    if (taken and taken is not old) or (characters.called(play, name) and not taken):
        raise Refusal(f"This campaign already has a {name}. Pick another name.")
    before = filled_in(play, old) if old else Answers()
    if old and old.name != name:
        _rename(play, old, name)
    if answers.like.strip() or old is None:
        like = answers.like.strip()
        ROSTER.save(play, name, choose(like, ROSTER.stat_blocks, "stat block") if like else None)
    ROSTER.fields(play, name)["side"].write(answers.side)
    if answers.scores.strip() not in ("", before.scores):
        play.state.npcs[key_of(name)].sheet.scores = editing.read_scores(answers.scores)
    for line in answers.details.splitlines():
        if line.strip() and line not in before.details.splitlines():
            key, colon, value = line.partition(":")
            if not colon:
                raise Refusal(f"I can't read “{line.strip()}”. Write lines like Gear: Knife, Rope")
            fields = ROSTER.fields(play, name)
            fields[choose(key.strip(), list(fields), "field")].write(value.strip() or "none")
    return [ROSTER.show(play, name)]


def _rename(play: SuperPlay, npc: Npc, name: str) -> None:
    key = key_of(npc.name)
    fights = play.state.fights.values()
    if any(each.npc is npc for fight in fights for each in [*fight.extras, *fight.hidden.values()]):
        raise Refusal(f"{npc.name} is in a fight. Rename them once it is over.")
    for infection in play.state.infections.values():
        if infection.npc_id == fingerprint(key):
            infection.npc_id, infection.name = fingerprint(key_of(name)), name
    bonds.follow_renaming(play, npc.name, name)
    npc.name = name
    play.state.npcs[key_of(name)] = play.state.npcs.pop(key)
