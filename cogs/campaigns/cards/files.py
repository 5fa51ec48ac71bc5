"""The cards of an import."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import counted, escape
from cogs.campaigns.cards.moving import HOW_TO_RESUME
from cogs.shared.cards import actions as shared_actions
from rules.transfer import campaign_files


def imported(event: campaign_files.Imported) -> Card:
    return Card(
        title=f"{escape(event.name)} continues here",
        lines=[
            f"<@{event.gm_id}> runs **{event.game}** in this channel and its threads.",
            "The game is paused while the GM gives everyone their characters.",
        ],
    )


def unpacked(event: campaign_files.Unpacked) -> Card:
    lines = [
        f"You hold its {counted(event.characters, 'character')}.",
        "Give each to its player with `/character lend for_good:True`.",
        f"It is paused, with {counted(event.timers, 'timer')} frozen, until you resume.",
        "Other GMs, and a role or @here to ping, need choosing again.",
    ]
    if event.scenes:
        lines.append(f"**Waiting: {counted(event.scenes, 'scene')}** from threads. {HOW_TO_RESUME}")
    resume = Button(label="Resume", action=shared_actions.SESSION_RESUME, keeps_card=True)
    return Card(title="Imported", lines=lines, tone=Tone.SECRET, rows=[[resume]])
