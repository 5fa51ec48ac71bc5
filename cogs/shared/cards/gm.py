"""The cards for the GM's tools, failed deliveries and recent secrets."""

from bot.actions import undo
from bot.actions.addressing import recorded
from bot.outbox.failures import Resent, Undelivered
from bot.ui.cards import PLAY_BUTTON, Button, Card, Tone
from bot.ui.markdown import clip, dotted, escape, prose, relative, span
from cogs.shared.cards import actions
from db.core.session import Session
from db.queries import journal
from rules.campaigns import gm
from rules.campaigns.overrides import Overridden
from rules.campaigns.whereabouts import BroughtHere
from rules.core.events import Audience, TakenBack
from rules.core.play import AnyPlay

SECRETS_KEPT_ON_SCREEN = 100


def undo_preview(undoable: undo.Undoable) -> Card:
    action = undoable.action
    buttons = [Button(label="Undo", action=actions.GM_UNDO, args=str(action.id), style="danger")]
    how = action.action if action.action.startswith("/") else None
    if undoable.with_secrets and not action.changes:
        buttons.append(
            Button(label="Skip past rolls…", action=actions.GM_LOOK_BACK, args=str(action.id))
        )
    return Card(
        title="Undo this?",
        lines=[
            *_bullets(undoable.happened),
            dotted(f"By <@{action.actor_id}>", how, relative(action.at)),
        ],
        tone=Tone.WARNING,
        rows=[buttons],
    )


def undone(event: undo.Undone) -> Card:
    title = "The GM took back an action" if event.by_gm else "An action was taken back"
    lead = ["This card is back as it was:"] if event.only_edited else []
    return Card(title=title, lines=[*lead, *_bullets(event.titles)], tone=Tone.SPENT)


def taken_back(_event: TakenBack) -> Card:
    return Card(title="The GM took this back", tone=Tone.SPENT)


def undone_in_full(event: undo.UndoneInFull) -> Card:
    return Card(
        title="Undone",
        lines=_bullets(event.titles),
        tone=Tone.GOOD,
        rows=[[Button(label="Undo another…", action=actions.GM_PREVIEW_UNDO)]],
    )


def undelivered(event: Undelivered) -> Card:
    attempt = (
        f"post in <#{event.recipient_id}>" if event.to_channel else f"DM <@{event.recipient_id}>"
    )
    attempt = f"edit its card in <#{event.recipient_id}>" if event.stale else attempt
    says = "It should now say:" if event.stale else "It said:"
    return Card(
        title=f"{'Out of date' if event.stale else 'Not delivered'}: {event.card.title}",
        lines=[f"I couldn't {attempt}: {event.cause}.", "", says, *event.card.lines],
        tone=Tone.WARNING,
        rows=[[Button(label="Send again", action=actions.GM_RESEND, args=str(event.delivery_id))]],
    )


def resent(_event: Resent) -> Card:
    return Card(lines=["Sending it again. I'll tell you if it fails."], tone=Tone.GOOD)


def overridden(event: Overridden) -> Card:
    return Card(
        status=dotted(
            "GM ruling",
            "physical dice" if event.physical_dice else None,
            "allowed anyway" if event.overruled else None,
        )
    )


def scene_set(event: gm.SceneSet) -> Card:
    light = [f"It is {event.scene.light}."] if event.scene.light else []
    return Card(title=f"Scene: {escape(event.scene.name)}", lines=light, rows=[[PLAY_BUTTON]])


def brought_here(event: BroughtHere) -> Card:
    return Card(title=f"In this scene: {escape(clip(', '.join(event.names), 200))}")


def whispered(event: gm.Whispered) -> Card:
    return Card(
        title=f"For {escape(event.name)} alone", lines=[escape(event.text)], tone=Tone.SECRET
    )


def awarded(event: gm.Awarded) -> Card:
    lines = [escape(event.reason)] if event.reason else []
    if event.usual and not event.usual[0] <= event.amount <= event.usual[1]:
        lines.append(f"The book suggests {span(*event.usual)} for that.")
    lines += [dotted(f"+{each.amount}", *awarded(each).lines) for each in event.shares]
    return Card(title=f"+{event.amount} XP", lines=lines, tone=Tone.GOOD)


def npc_list(names: list[str], new: Button | None) -> Card:
    line = escape(", ".join(names)) or "None yet. Give a name and a stat block to start from."
    return Card(title="Your NPCs", lines=[line], tone=Tone.SECRET, rows=[[new]] if new else [])


def explanation(play: AnyPlay, keys: list[str]) -> Card:
    lines = []
    for ruling in filter(None, map(play.game.rulings.get, keys)):
        ours = f"*Our ruling:* {prose(ruling.ours)}" if ruling.ours else ""
        lines += [f"**{ruling.title}**", *filter(None, [ruling.book, ours]), ""]
    return Card(title="Why?", lines=lines or ["That rule has changed since this card was made."])


async def recent_secrets(session: Session, play: AnyPlay) -> dict[str, Card]:
    """Each as it was first sent. A subject's buttons belong to its current card."""
    return {
        f"{entry.id}.{number}": each.card.but(
            status=relative(entry.at),
            alert=False,
            rows=[] if each.event.subject else each.card.rows,
        )
        for entry in await journal.latest_secrets(session, play.campaign_id, SECRETS_KEPT_ON_SCREEN)
        for number, each in enumerate(recorded(entry))
        if each.event.audience is not Audience.TABLE and not each.event.quiet
    }


def _bullets(titles: list[str]) -> list[str]:
    return [f"• {title}" for title in titles]
