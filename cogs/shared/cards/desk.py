"""The GM's desk: how things stand, what is secret, and what a GM does most."""

from bot.actions import story
from bot.ui import shortcuts
from bot.ui.cards import PLAY, ROW_LENGTH, Button, Card, Tone
from bot.ui.markdown import dotted, escape
from bot.ui.registry import CardRegistry
from bot.ui.shortcuts import Shortcut
from cogs.kit import listings
from cogs.kit.channel_checks import OPEN_YOUR_DMS
from cogs.shared.cards import actions
from cogs.shared.cards import play as cards
from db.core.session import Session
from db.queries import deliveries
from rules.campaigns import characters
from rules.core.play import AnyPlay
from rules.voices.speakers import NARRATOR

_PARTY_SHOWN = 6
_WAITS_SHOWN = 2

ASK_A_ROLL = Shortcut("Ask a roll…", "gm ask", asks=["attribute", "difficulty"])
_START = Shortcut("Start the session", "session start", note="Drafts a kickoff for you to post")
_END = Shortcut("End the session", "session end", note="Freezes every timer, and offers XP")
_FOR_ANY_GM = [
    Shortcut("Say…", "say", {"as": NARRATOR}, note="As the narrator, or any NPC"),
    cards.X_CARD,
    cards.LINES,
    Shortcut("New scene…", "gm scene", asks=["name", "light"], needs=["name"]),
    Shortcut("Your NPCs", "gm npc"),
    Shortcut("Start a timer…", "timer start", asks=["label", "time", "secret"]),
    Shortcut("Whisper…", "gm whisper", asks=["character", "text"]),
    Shortcut("Roll on a table…", "table roll", asks=["name"]),
]


async def desk(session: Session, play: AnyPlay, registry: CardRegistry) -> Card:
    feature, paused = registry.games[play.game.key], play.campaign.paused
    moves, waits = feature.gm_moves(play), cards.waits_in_view(play)[:_WAITS_SHOWN]
    failed = await deliveries.last_failure(session, play.campaign_id, play.member_id)
    secrets = await listings.glance(session, play, registry)
    tools = [*moves.own, *(each.button() for each in moves.buttons or [ASK_A_ROLL])]
    urgent = [*cards.wait_buttons(waits), *secrets.buttons][:ROW_LENGTH]
    controls = [
        *tools[ROW_LENGTH : ROW_LENGTH + 1],
        Button(
            label="Resume" if paused else "Pause",
            action=actions.SESSION_RESUME if paused else actions.SESSION_PAUSE,
        ),
        Button(label="Undo…", action=actions.GM_PREVIEW_UNDO),
        cards.everything(),
        cards.refresh(),
    ]
    if (own := feature.playing(play)) and len(urgent) < ROW_LENGTH:
        urgent.append(
            Button(label=f"Play {own.name}", action=PLAY, args=cards.AS_PLAYER, prompt="")
        )
    more = [
        *moves.buttons[ROW_LENGTH + 1 - len(moves.own) :],
        *_FOR_ANY_GM,
        _END if (await story.sitting(session, play)).open else _START,
        *moves.more,
        *cards.FOR_ANYONE,
    ]
    return Card(
        title=f"GM screen: {escape(play.campaign.settings.name)}",
        lines=[
            *cards.where_and_when(play, registry),
            *([f"⚠️ **My last DM to you failed.** {OPEN_YOUR_DMS}"] if failed else []),
            *_party(play, registry),
            *(cards.wait_line(play, each) for each in waits),
            *moves.lines,
            *secrets.lines,
        ],
        tone=Tone.SECRET,
        rows=[
            *([urgent] if urgent else []),
            tools[:ROW_LENGTH],
            *shortcuts.menu("More…", more),
            *secrets.menu,
            controls,
        ],
    )


def _party(play: AnyPlay, registry: CardRegistry) -> list[str]:
    party, summary = characters.on_stage(play), registry.games[play.game.key].sheet_summary
    lines = [
        dotted(f"**{escape(each.name)}**", summary(each.sheet).partition("\n")[0])
        for each in party[:_PARTY_SHOWN]
    ]
    more = [f"… and {len(party) - _PARTY_SHOWN} more"] if len(party) > _PARTY_SHOWN else []
    return [*lines, *more] or ["Nobody has a character yet. They make one with `/play`."]
