"""What a GM can tune: the campaign's settings and its game's house rules."""

from dataclasses import dataclass
from typing import get_args

from rules.campaigns import timers
from rules.core.campaign import Ping, Settings
from rules.core.events import Audience, Event, SecretReply
from rules.core.parsing import choose, read_name
from rules.core.play import AnyPlay


class SettingsChanged(SecretReply, kind="SettingsChanged", record="none"):
    settings: Settings


class HouseRuleChanged(Event, kind="HouseRuleChanged"):
    name: str
    value: str
    meaning: str


@dataclass(frozen=True)
class HouseRule:
    name: str
    value: str
    values: tuple[str, ...]  # the default first
    meaning: str


def configure(
    play: AnyPlay,
    *,
    name: str | None,
    ping: Ping | None,
    role_id: int | None,
    dm_minutes: int | None,
    by_post: bool | None,
    reminder_hours: int | None,
    auto_resolve: bool | None,
) -> list[Event]:
    settings = play.campaign.settings
    if name is not None:
        settings.name = read_name(name)
    if ping is not None:
        settings.ping, settings.ping_role_id = ping, role_id
    if dm_minutes is not None:
        settings.dm_minutes = dm_minutes
    if reminder_hours is not None:
        settings.reminder_hours = reminder_hours
    if auto_resolve is not None:
        settings.auto_resolve = auto_resolve
    if by_post is not None:
        settings.by_post = by_post
        play.state.set_pace(by_post=by_post)
        timers.retime(play)
    changed = SettingsChanged(settings=settings)
    if play.campaign.has_no_gm:
        changed.audience, changed.player_id = Audience.GMS_AND_PLAYER, play.member_id
    return [changed]


def house_rules(play: AnyPlay) -> list[HouseRule]:
    switches = play.state.house_rules
    return [
        HouseRule(name, getattr(switches, name), get_args(spec.annotation), spec.description)
        for name, spec in type(switches).model_fields.items()
    ]


def find_house_rule(play: AnyPlay, name: str) -> HouseRule:
    return choose(name, house_rules(play), "house rule", lambda rule: rule.name)


def set_house_rule(play: AnyPlay, name: str, value: str) -> list[Event]:
    rule = find_house_rule(play, name)
    value = choose(value, rule.values, f"value for {rule.name}")
    setattr(play.state.house_rules, rule.name, value)
    timers.retime(play)
    return [HouseRuleChanged(name=rule.name, value=value, meaning=rule.meaning)]
