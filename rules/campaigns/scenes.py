"""Scenes that wait for a channel, after an import, a move or a thread's deletion.

Such a scene stays in the campaign under a key in place of its channel's id. Its timers are frozen,
and nothing of it is posted until a GM resumes it.
"""

from collections.abc import Mapping
from typing import Any

from rules.campaigns import discord_ids, timers
from rules.core.campaign import Campaign, is_waiting
from rules.core.events import Event, Secret, SecretReply
from rules.core.model import Model
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

AnyCampaign = Campaign[Any, Any]


class Summary(Model):
    key: int
    name: str | None
    private: bool
    holds: list[str]  # the parts of the game's state that have something of it, such as "fights"
    timers: int


class Stranded(Secret, kind="Stranded", record="none"):
    """The campaign's own channel is gone."""


class SceneKept(Secret, kind="SceneKept", record="none"):
    scene: Summary


class ScenesWaiting(SecretReply, kind="ScenesWaiting", record="none"):
    count: int


class SceneResumed(Event, kind="SceneResumed"):
    scene: str | None


class Moved(Event, kind="CampaignMoved"):
    name: str
    gm_id: int


def new_key(play: AnyPlay) -> int:
    """Random, so that no button names another's, and a campaign's is as unique as a channel's."""
    return -1 - int(play.new_id(), 36)


def placed_parts(campaign: AnyCampaign) -> dict[str, Any]:
    """All of a campaign that can belong to a channel."""
    document = campaign.model_dump(include={"scenes", "state", "timers"})
    document["state"] |= {name: {} for name in campaign.state.BY_MEMBER}
    return document


def channels_of(campaign: AnyCampaign) -> list[int]:
    """Its own, and then every other that has something of it."""
    return list(dict.fromkeys([campaign.channel_id, *discord_ids.channels(placed_parts(campaign))]))


def waiting(campaign: AnyCampaign) -> list[int]:
    return [key for key in channels_of(campaign)[1:] if is_waiting(key)]


def stands_alone(campaign: AnyCampaign, channel_id: int) -> bool:
    """False where a thread has only loose ends, such as an open roll, and hides nothing."""
    if channel_id in campaign.private_threads:
        return True
    has_timers = any(timer.channel_id == channel_id for timer in campaign.timers.values())
    return has_timers or bool(discord_ids.only_one_of(placed_parts(campaign), channel_id))


def summary(play: AnyPlay, key: int) -> Summary:
    campaign, state = play.campaign, placed_parts(play.campaign)["state"]
    scene = campaign.scenes.get(key)
    return Summary(
        key=key,
        name=scene.name if scene else None,
        private=key in campaign.private_threads,
        holds=[name for name, part in state.items() if key in discord_ids.channels(part)],
        timers=sum(timer.channel_id == key for timer in campaign.timers.values()),
    )


def check_resumable(play: AnyPlay, key: int, *, private: bool) -> None:
    campaign = play.campaign
    if key not in waiting(campaign):
        raise Refusal("That scene is no longer waiting. See /gm screen.")
    if play.in_dm:
        raise Refusal(
            "Open /gm screen in the thread where the scene should go on, and press there."
        )
    parts = placed_parts(campaign)
    if discord_ids.only_one_of(parts, key) & discord_ids.only_one_of(parts, play.channel_id):
        raise Refusal("There is a scene here already. Open /gm screen in another thread.")
    if key in campaign.private_threads and not private:
        play.bar("That scene was in a private thread, and everyone would see it here.")


def relocate(play: AnyPlay, moves: Mapping[int, int]) -> None:
    """Give all that belongs to each of these channels to another."""
    private = play.campaign.private_threads
    hidden = [new for old, new in moves.items() if old in private and is_waiting(new)]
    document = discord_ids.moved(play.campaign.model_dump(exclude={"characters"}), moves)
    characters = play.campaign.characters  # no sheet names a channel, so none need be read
    play.replace_campaign({**document, "private_threads": [*private, *hidden]})
    play.campaign.characters.update(characters)
    timers.freeze(play, frozen=play.campaign.paused)
