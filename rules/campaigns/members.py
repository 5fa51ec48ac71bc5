"""A campaign's members: its GMs and its players."""

from rules.campaigns import timers
from rules.core.campaign import NOBODY
from rules.core.events import Audience, Event, Receipt, Secret
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

MAX_GMS = 10
NO_GM = (
    "The game is paused, and has no GM. Someone with Manage Server can name one with "
    "`/campaign gms`, who continues with `/session resume`."
)


class Started(Event, kind="Started"):
    name: str
    game: str
    gm_id: int


class GmsChanged(Event, kind="GmsChanged"):
    by_id: int
    added_id: int | None
    removed_id: int | None
    gms: list[int]


class GmsChangedNotice(Secret, kind="GmsChangedNotice", record="none"):
    change: GmsChanged


class SpoilersTaken(Event, kind="SpoilersTaken"):
    """An organiser has exported the campaign, secrets and all."""

    member_id: int


class Left(Receipt, kind="Left"):
    pass


class Removed(Event, kind="Removed"):
    member_id: int
    characters: list[str]
    no_gm: bool = False


class GmGone(Event, kind="GmGone"):
    member_id: int
    gms: list[int]


class PlayerGone(Secret, kind="PlayerGone", record="none"):
    """A player has left the server. Only GMs hear, since a whisper may have found it out."""

    member_id: int
    characters: list[str]


def start(play: AnyPlay, opening: str | None) -> list[Event]:
    play.campaign.gms.append(play.member_id)
    started = Started(name=play.campaign.settings.name, game=play.game.title, gm_id=play.member_id)
    if opening is None:
        return [started]
    if play.game.openings is None:
        raise Refusal(f"{play.game.title} has no openings. Leave that option out.")
    return [started, *play.game.openings.begin(play, opening)]


def start_with_no_gm(play: AnyPlay) -> None:
    play.campaign.settings.organiser_id = play.member_id
    join(play)


def become_the_gm(play: AnyPlay) -> list[Event]:
    """For good, since nobody can unsee the secrets."""
    if not play.campaign.has_no_gm:
        raise Refusal("This campaign has had a GM. /campaign gms shows who, and changes them.")
    return change_gms(play, play.member_id, None, manages_server=False)


def join(play: AnyPlay) -> None:
    """Making a character or a game roll is what makes someone a player."""
    if not play.by_gm and play.member_id not in play.campaign.players:
        play.campaign.players.append(play.member_id)


def leave(play: AnyPlay) -> list[Event]:
    if play.by_gm:
        raise Refusal("You are a GM here. Hand over and step down with /campaign gms first.")
    if play.member_id not in play.campaign.players:
        raise Refusal("You aren't one of this campaign's players, so there is nothing to leave.")
    play.campaign.players.remove(play.member_id)
    return [Left(player_id=play.member_id)]


def remove(play: AnyPlay, member_id: int) -> list[Event]:
    """Their characters stay, with no player, for a GM to hand on."""
    campaign = play.campaign
    if member_id in campaign.gms:
        raise Refusal("They are a GM here. Remove them with /campaign gms first.")
    owned = [each for each in campaign.characters.values() if each.owner_id == member_id]
    if not (owned or member_id in campaign.seated):
        raise Refusal("They aren't one of this campaign's players. See /character list.")
    names = _unseat(play, member_id)
    for character in owned:
        character.owner_id = NOBODY
    removed = Removed(member_id=member_id, characters=names, no_gm=campaign.has_no_gm)
    removed.channel_id = campaign.channel_id
    return [removed]


def depart(play: AnyPlay, member_id: int) -> list[Event]:
    """They have left the server. Their characters stay theirs, should they come back."""
    campaign, names = play.campaign, _unseat(play, member_id)
    if member_id not in campaign.gms:
        return [PlayerGone(member_id=member_id, characters=names)]
    campaign.gms.remove(member_id)
    if not campaign.gms:
        timers.freeze(play, frozen=True)
    return [GmGone(member_id=member_id, gms=campaign.gms)]


def _unseat(play: AnyPlay, member_id: int) -> list[str]:
    """Nothing pings them or waits for them. Returns the characters who go off stage."""
    campaign, names = play.campaign, []
    campaign.players = [each for each in campaign.players if each != member_id]
    campaign.current_characters.pop(member_id, None)
    for character in campaign.characters.values():
        if (character.borrower_id or character.owner_id) == member_id:
            character.borrower_id = None
            if not character.retired:
                character.away = True
                names.append(character.name)
    return names


def change_gms(
    play: AnyPlay, add_id: int | None, remove_id: int | None, *, manages_server: bool
) -> list[Event]:
    """Never silent: whoever gains the secrets is named to the table and to the old GMs."""
    if not (play.by_keeper or manages_server):
        raise Refusal("Only a GM, or someone with Manage Server, can change the GMs.")
    gms = play.campaign.gms
    if add_id in gms:
        raise Refusal("They are already a GM here. Name someone else.")
    if remove_id is not None and remove_id not in gms:
        raise Refusal("They aren't a GM here. Run /campaign gms with no options to see who is.")
    gms = [gm for gm in [*gms, add_id] if gm is not None and gm != remove_id]
    if not gms:
        raise Refusal("A campaign needs a GM. Name the next one with the add option.")
    if len(gms) > MAX_GMS:
        raise Refusal(f"A campaign can have {MAX_GMS} GMs. Remove one first.")
    play.campaign.gms, play.campaign.settings.organiser_id = gms, None
    owners = {character.owner_id for character in play.campaign.characters.values()}
    if remove_id in owners and remove_id not in play.campaign.players:
        play.campaign.players.append(remove_id)
    change = GmsChanged(
        channel_id=play.campaign.channel_id,
        by_id=play.member_id,
        added_id=add_id,
        removed_id=remove_id,
        gms=gms,
    )
    events: list[Event] = [change, GmsChangedNotice(change=change)]
    if remove_id is not None:
        events.append(
            GmsChangedNotice(audience=Audience.GMS_AND_PLAYER, player_id=remove_id, change=change)
        )
    return events
