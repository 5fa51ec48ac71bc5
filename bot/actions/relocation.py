"""Moving scenes between channels, with the messages that they are owed."""

from collections.abc import Mapping

from db.core.session import Session
from db.queries import deliveries
from rules.campaigns import scenes, timers
from rules.core.campaign import is_waiting
from rules.core.events import Audience, Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal


def lose_channel(session: Session, play: AnyPlay, channel_id: int) -> list[Event]:
    """A campaign's threads go with its channel."""
    if channel_id == play.campaign.channel_id:
        strand(session, play)
        return [scenes.Stranded()]
    return give_up_thread(session, play, channel_id)


def give_up_thread(session: Session, play: AnyPlay, thread_id: int) -> list[Event]:
    """Its scene waits for a GM. Loose ends that make no scene come to the campaign's channel."""
    home = play.campaign.channel_id
    if scenes.stands_alone(play.campaign, thread_id):
        key = scenes.new_key(play)
        _readdress(session, play, {thread_id: key})
        return [scenes.SceneKept(scene=scenes.summary(play, key))]
    return _bring(session, play, thread_id, home)


def strand(session: Session, play: AnyPlay) -> None:
    """The campaign leaves its channel, and all of its scenes wait."""
    campaign, home = play.campaign, scenes.new_key(play)
    if is_waiting(campaign.channel_id):
        return
    keys = {
        channel_id: scenes.new_key(play) if scenes.stands_alone(campaign, channel_id) else home
        for channel_id in scenes.channels_of(campaign)
        if not is_waiting(channel_id)
    }
    _readdress(session, play, {**keys, campaign.channel_id: home})


def move(session: Session, play: AnyPlay) -> list[Event]:
    """Bring the campaign to the caller's channel. If that is one of its threads and has a scene of
    its own, the old channel's waits."""
    campaign, here = play.campaign, play.channel_id
    if campaign.channel_id == here:
        raise Refusal(
            "That campaign is here already. Use this in the channel that it should go to."
        )
    if here in scenes.channels_of(campaign) and scenes.stands_alone(campaign, here):
        old_home, campaign.channel_id = campaign.channel_id, here
        give_up_thread(session, play, old_home)
    strand(session, play)
    _readdress(session, play, {campaign.channel_id: here})
    events = _open_cards(play, here, homeless=True)
    return [scenes.Moved(name=campaign.settings.name, gm_id=play.member_id), *events, *_rest(play)]


def resume(session: Session, play: AnyPlay, key: int, *, private: bool) -> list[Event]:
    """Bring a waiting scene to the caller's channel, which may be a `private` thread."""
    scenes.check_resumable(play, key, private=private)
    resumed = scenes.SceneResumed(scene=scenes.summary(play, key).name)
    return [resumed, *_bring(session, play, key, play.channel_id)]


def _bring(session: Session, play: AnyPlay, old: int, new: int) -> list[Event]:
    """Returns the scene's open cards, as they stand once it has arrived."""
    there_already = _open_cards(play, new)
    _readdress(session, play, {old: new})
    return [card for card in _open_cards(play, new) if card not in there_already]


def _rest(play: AnyPlay) -> list[Event]:
    count = len(scenes.waiting(play.campaign))
    return [scenes.ScenesWaiting(count=count)] if count else []


def _readdress(session: Session, play: AnyPlay, moves: Mapping[int, int]) -> None:
    scenes.relocate(play, moves)
    for old, new in moves.items():
        deliveries.readdress(session, play.campaign_id, old, new, play.now)


def _open_cards(play: AnyPlay, channel_id: int, *, homeless: bool = False) -> list[Event]:
    """Boards post themselves. With `homeless`, the cards that name no channel are included."""
    countdowns = (
        event
        for timer in timers.pending(play)
        for event in timers.countdowns(play, timer, quiet=False)
        if event.audience is Audience.TABLE
    )
    wanted = [channel_id, *([None] if homeless else [])]
    cards = [*play.game.open_cards(play), *countdowns]
    return [card for card in cards if card.channel_id in wanted]
