"""The cards for a campaign's seats, settings and house rules."""

from bot.ui.cards import PLAY_BUTTON, Card, Tone
from bot.ui.markdown import counted, escape, members
from cogs.kit.boards import reusable_button
from cogs.shared.cards import actions as shared_actions
from rules.campaigns import members as membership
from rules.campaigns import settings as preferences
from rules.campaigns.members import NO_GM
from rules.core.campaign import Ping, Settings
from rules.core.play import AnyPlay


def started(event: membership.Started) -> Card:
    return Card(
        title=f"{escape(event.name)} begins",
        lines=[
            f"<@{event.gm_id}> runs **{event.game}** in this channel and its threads.",
            "Press **Play** to join in. It is all that you need, here or as `/play`.",
        ],
        rows=[
            [
                PLAY_BUTTON,
                reusable_button("Make a character", shared_actions.CHARACTER_CREATE),
            ]
        ],
    )


def gms_changed(event: membership.GmsChanged) -> Card:
    lines = []
    if event.added_id == event.by_id:
        lines.append(f"<@{event.by_id}> is now a GM, and sees every secret.")
    elif event.added_id:
        lines.append(f"<@{event.by_id}> made <@{event.added_id}> a GM, who now sees every secret.")
    if event.removed_id:
        lines.append(f"<@{event.by_id}> removed <@{event.removed_id}> as a GM.")
    return Card(title="The GMs have changed", lines=[*lines, f"GMs: {members(event.gms)}"])


def gms_changed_notice(event: membership.GmsChangedNotice) -> Card:
    return gms_changed(event.change)


def spoilers_taken(event: membership.SpoilersTaken) -> Card:
    return Card(
        title="The campaign was exported",
        lines=[f"<@{event.member_id}> took a copy. It holds every secret, for whoever opens it."],
        tone=Tone.WARNING,
    )


def gm_list(play: AnyPlay) -> Card:
    if play.campaign.has_no_gm:
        organiser = members(play.campaign.keepers) or "whoever joins next"
        lines = ["This game has no GM, and nobody sees its secrets.", f"Organiser: {organiser}"]
        return Card(title=escape(play.campaign.settings.name), lines=lines)
    gms = members(play.campaign.gms) or "none. Someone with Manage Server can add one."
    return Card(title=escape(play.campaign.settings.name), lines=[f"GMs: {gms}"])


def left(_event: membership.Left) -> Card:
    return Card(
        title="Left the campaign",
        lines=["Its timers won't ping you. Your characters stay, and your next roll rejoins."],
    )


def removed(event: membership.Removed) -> Card:
    lines = [f"The GM removed <@{event.member_id}>.", *_off_stage(event.characters)]
    if event.no_gm:
        lines = [
            f"The organiser removed <@{event.member_id}>, whose hero leaves the story for good.",
            "Anyone who can see this channel can join afresh. Its permissions keep someone out.",
        ]
    return Card(title="A player leaves the table", lines=lines, tone=Tone.SPENT)


def gm_gone(event: membership.GmGone) -> Card:
    return Card(
        title="A GM has left the server",
        lines=[
            f"<@{event.member_id}> is no longer a GM here.",
            f"GMs: {members(event.gms)}" if event.gms else NO_GM,
        ],
        tone=Tone.WARNING,
    )


def player_gone(event: membership.PlayerGone) -> Card:
    return Card(
        title="A player has left the server",
        lines=[f"I no longer ping <@{event.member_id}>.", *_off_stage(event.characters)],
        tone=Tone.WARNING,
    )


def _off_stage(names: list[str]) -> list[str]:
    way_on = "A GM can hand them on with `/character lend for_good:True`."
    return [f"Off stage: {escape(', '.join(names))}. {way_on}"] if names else []


def settings(current: Settings) -> Card:
    pinged = {
        Ping.PLAYERS: "the players and GMs",
        Ping.ROLE: f"<@&{current.ping_role_id}>",
        Ping.HERE: "@here",
        Ping.NOBODY: "nobody",
    }
    hours = current.reminder_hours
    reminder = f"a reminder after {counted(hours, 'hour')}" if hours else "no reminders"
    kept = f"deleted after {counted(current.dm_minutes, 'minute')}"
    return Card(
        title="Campaign settings",
        lines=[
            f"**Name:** {escape(current.name)}",
            f"**Timers ping:** {pinged[current.ping]}",
            f"**Secret DMs:** {kept if current.dm_minutes else 'kept until dismissed'}",
            f"**Pace:** {f'by post, with {reminder}' if current.by_post else 'live'}",
            *["**Rounds** resolve by themselves"] * (current.by_post and current.auto_resolve),
        ],
    )


def settings_changed(event: preferences.SettingsChanged) -> Card:
    return settings(event.settings).but(title="Settings changed", tone=Tone.GOOD)


def house_rules(rules: list[preferences.HouseRule]) -> Card:
    lines = []
    for rule in rules:
        others = ", ".join(f"`{value}`" for value in rule.values if value != rule.value)
        lines += [f"**{escape(rule.name)}**: `{rule.value}` (or {others})", rule.meaning]
    return Card(title="House rules", lines=lines)


def house_rule_changed(event: preferences.HouseRuleChanged) -> Card:
    return Card(title=escape(f"House rule: {event.name} is {event.value}"), lines=[event.meaning])
