"""What has to follow after any action, whichever road the change came by."""

from rules.events import Event
from rules.superdead import gear, group_saves
from rules.superdead.combat import flow
from rules.superdead.state import SuperPlay


def react(play: SuperPlay) -> list[Event]:
    gear.note_finds(play)
    return [*group_saves.excuse_the_gone(play), *flow.go_on_without_the_gone(play)]
