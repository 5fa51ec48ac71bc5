"""The cards of a move, and of scenes that wait for a channel."""

from bot.ui.cards import Button, Card, Tone
from bot.ui.markdown import counted, dotted, escape
from cogs.campaigns.cards import actions
from rules.campaigns import scenes
from rules.core.play import AnyPlay

HOW_TO_RESUME = "Open `/gm screen` in the thread where one should go on, and press **Resume here**."


def waiting(play: AnyPlay) -> dict[str, Card]:
    summaries = (scenes.summary(play, key) for key in scenes.waiting(play.campaign))
    return {str(scene.key): _waiting_scene(scene) for scene in summaries}


def _waiting_scene(scene: scenes.Summary) -> Card:
    resume = Button(label="Resume here", action=actions.SCENE_RESUME, args=str(scene.key))
    holds = [name.replace("whereabouts", "characters").replace("_", " ") for name in scene.holds]
    return Card(
        title=escape(scene.name or "A thread's scene"),
        status=dotted(
            "🔒 private" if scene.private else None,
            *holds,
            counted(scene.timers, "frozen timer") if scene.timers else None,
        ),
        tone=Tone.SECRET,
        rows=[[resume]],
    )


def stranded(_event: scenes.Stranded) -> Card:
    return Card(
        title="Your campaign's channel is gone",
        lines=[
            "Nothing is lost, and its timers are frozen.",
            "Type `/campaign move` in the channel where it should go on.",
        ],
        tone=Tone.WARNING,
    )


def scene_kept(event: scenes.SceneKept) -> Card:
    card = _waiting_scene(event.scene)
    lines = ["The campaign no longer has its thread, so the scene waits.", HOW_TO_RESUME]
    return card.but(title=f"Waiting: {card.title}", lines=lines, rows=[])


def scenes_waiting(event: scenes.ScenesWaiting) -> Card:
    return Card(
        title=f"Waiting: {counted(event.count, 'other scene')}",
        lines=[HOW_TO_RESUME],
        tone=Tone.SECRET,
    )


def scene_resumed(event: scenes.SceneResumed) -> Card:
    return Card(title=f"{escape(event.scene or 'A scene')} goes on here")


def moved(event: scenes.Moved) -> Card:
    return Card(
        title=f"{escape(event.name)} continues here",
        lines=[f"<@{event.gm_id}> moved it to this channel and its threads."],
    )
