"""What has to follow after any action, whichever road the change came by."""

from rules.core.events import Event
from rules.games.superdead.combat.rounds import phases
from rules.games.superdead.heroes import gear
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls import group_saves


def react(play: SuperPlay) -> list[Event]:
    gear.note_finds(play)
    return [*group_saves.ROLLS.excuse_the_gone(play), *phases.react(play)]
