"""What a rule reports, and who may hear it."""

from enum import StrEnum

from rules.model import LazyModel


class Audience(StrEnum):
    TABLE = "table"
    GMS = "gms"
    GMS_AND_PLAYER = "gms_and_player"  # sent to the player; the GMs find it on their screen


class Event(LazyModel):
    """Holds all that its card shows, so a table event cannot pick up a secret on its way out."""

    audience: Audience = Audience.TABLE
    player_id: int | None = None
    # Where a table event is posted, if not where the action was taken.
    channel_id: int | None = None
    # The path of the state that the card shows. Its messages are edited when that state changes.
    subject: str | None = None
    # A quiet event sends no new message. It answers the caller and edits its subject's messages.
    quiet: bool = False
    # A pinned subject has exactly one message. It is posted if there is none, even by a quiet
    # event, and an event that isn't quiet moves it to the bottom of the channel.
    pinned: bool = False
    # An alert pings if it is for the table, and says so if it goes out late.
    alert: bool = False
    # A silent one makes no sound, which the table could hear over a voice call.
    silent: bool = False


class Secret(Event):
    audience: Audience = Audience.GMS


class Receipt(Event):
    """A private confirmation for `player_id`, who took the action."""

    audience: Audience = Audience.GMS_AND_PLAYER
    quiet: bool = True


class TakenBack(Event):
    """For a pinned message that has outlived its subject, which only undo brings about."""

    quiet: bool = True
