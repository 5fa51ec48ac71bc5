"""Opening, pausing, retelling and closing a game night."""

from collections.abc import Callable, Iterable, Sequence

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.actions import story
from bot.app.cog import SharedCog
from bot.app.handlers import Unsplit, acts, on_press, shows, suggests
from bot.interactions.request import (
    ANONYMOUS,
    GM_ONLY,
    GM_OR_TABLE,
    GMS_WHOLE_RECORD,
    ActionRequest,
    Policy,
)
from bot.interactions.responder import answering
from bot.ui.cards import Card
from bot.ui.controls import Form, Press
from cogs.kit import logs
from cogs.kit.options import Name
from cogs.shared import kickoffs
from cogs.shared.cards import actions
from cogs.shared.cards import safety as safety_cards
from cogs.shared.cards import sessions as cards
from cogs.shared.safety import x_card
from db.core.schema import EntryKind
from db.core.session import Session
from rules.campaigns import characters, safety, sessions, timers
from rules.campaigns.sessions import Kickoff
from rules.core.campaign import BOUNDARY_LENGTH
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.record.story import MAX_SESSIONS

_DRAFTING = Policy(gm_only=True, kind=EntryKind.NOTE)


class Sessions(SharedCog):
    session = app_commands.Group(name="session", description="Game nights, and breaks in them")

    @session.command(description="Draft the session's kickoff, to edit and post (GM)")
    @app_commands.describe(
        stakes="Roll a need that puts them under time pressure",
        character="Whose need it is; everyone's unless you choose",
        beats="The beats that they have to meet it, in place of an hour",
    )
    async def start(
        self,
        interaction: discord.Interaction,
        stakes: bool = False,
        character: Name | None = None,
        beats: Range[int, 1, sessions.MAX_BEATS] | None = None,
    ) -> None:
        async def draft(session: Session, play: AnyPlay) -> Kickoff:
            recap = await kickoffs.last_time(session, play)
            sitting = await story.sitting(session, play)
            return sessions.draft(play, sitting, recap, character, beats)

        async def keep(session: Session, play: AnyPlay) -> list[Event]:
            if stakes:
                sessions.roll_stakes(play, kickoff)
            return await kickoffs.keep(session, play, kickoff)

        async with answering(interaction):
            # Read first, since a long journal would keep every other table from the writer.
            kickoff = await self.bot.pipeline.read(
                ActionRequest.of(interaction), None, GMS_WHOLE_RECORD, draft
            )
            await self.act_on_record(interaction, keep, _DRAFTING)

    @suggests(start, "character")
    def names(self, play: AnyPlay) -> Iterable[str]:
        return [each.name for each in characters.on_stage(play)]

    @shows(GM_ONLY, on=actions.SESSION_EDIT)
    async def edit(self, session: Session, play: AnyPlay, key: str) -> Form:
        return cards.kickoff_form(await kickoffs.kept(session, play, key), key)

    @on_press(actions.SESSION_REWRITE)
    async def rewrite(self, interaction: discord.Interaction, press: Press) -> None:
        await self._redraft(
            interaction, press, lambda play, kickoff: sessions.rewrite(play, kickoff, press.values)
        )

    @on_press(actions.SESSION_STAKES)
    async def roll_stakes(self, interaction: discord.Interaction, press: Press) -> None:
        await self._redraft(interaction, press, sessions.roll_stakes)

    @on_press(actions.SESSION_NO_STAKES)
    async def drop_stakes(self, interaction: discord.Interaction, press: Press) -> None:
        def drop(_play: AnyPlay, kickoff: Kickoff) -> None:
            kickoff.stakes, kickoff.rolled = "", []

        await self._redraft(interaction, press, drop)

    @acts(GM_ONLY, on=actions.SESSION_POST)
    async def post(self, session: Session, play: AnyPlay, key: str) -> list[Event]:
        kickoff = await kickoffs.kept(session, play, key)
        return sessions.start(play, await story.sitting(session, play), kickoff)

    @session.command(description="Call a break and freeze every timer. No reason needed")
    @acts()
    def pause(self, play: AnyPlay) -> list[Event]:
        return timers.pause(play)

    @session.command(description="Stop the scene and pause the game. Nobody learns who asked")
    @acts(ANONYMOUS)
    async def xcard(self, session: Session, play: AnyPlay) -> list[Event]:
        return await x_card(session, play)

    @session.command(description="Read the table's lines and veils, or add one anonymously")
    @app_commands.describe(
        line="Something that must never be in this game",
        veil="Something that can happen, but only off screen",
    )
    async def lines(
        self,
        interaction: discord.Interaction,
        line: Range[str, 1, BOUNDARY_LENGTH] | None = None,
        veil: Range[str, 1, BOUNDARY_LENGTH] | None = None,
    ) -> None:
        def add(play: AnyPlay) -> list[Event]:
            added = safety.add(play, "line", line) if line else []
            return [*added, *(safety.add(play, "veil", veil) if veil else [])]

        if line or veil:
            await self.act(interaction, add, ANONYMOUS)
        else:
            await self.show(interaction, safety_cards.listed, ANONYMOUS)

    @session.command(description="End the break and restart the timers (GM)")
    @acts(GM_OR_TABLE, on=actions.SESSION_RESUME)
    def resume(self, play: AnyPlay) -> list[Event]:
        return timers.resume(play)

    @acts(GM_OR_TABLE, on=actions.SESSION_PAUSE)
    def press_pause(self, play: AnyPlay) -> list[Event]:
        return timers.pause(play)

    @session.command(description="Read what happened in a session, privately")
    @app_commands.describe(number="The latest unless you choose", secrets=logs.SECRETS)
    async def recap(
        self,
        interaction: discord.Interaction,
        number: Range[int, 0, MAX_SESSIONS] | None = None,
        secrets: bool = False,
    ) -> None:
        async def recap(session: Session, play: AnyPlay) -> Card:
            return await logs.recap(session, play, number, secrets=secrets)

        await self.show_record(interaction, recap, Policy(gm_only=secrets, whole_record=True))

    @session.command(description="Close the session: freeze every timer, and award XP (GM)")
    @acts(GM_ONLY)
    async def end(self, session: Session, play: AnyPlay) -> list[Event]:
        return sessions.end(play, await story.sitting(session, play))

    @shows(GM_ONLY, on=actions.SESSION_DEEDS)
    def pick_deeds(self, play: AnyPlay, values: Sequence[str]) -> Form:
        return cards.awards_form(play.game.experience.awards, values)

    @acts(GM_ONLY, on=actions.SESSION_AWARD)
    def award(self, play: AnyPlay, args: Unsplit, values: Sequence[str]) -> list[Event]:
        known = list(play.game.experience.awards)
        deeds = [known[int(place)] for place in args.split(",")]
        return sessions.award(play, deeds, values)

    async def _redraft(
        self,
        interaction: discord.Interaction,
        press: Press,
        change: Callable[[AnyPlay, Kickoff], None],
    ) -> None:
        async def redraft(session: Session, play: AnyPlay) -> list[Event]:
            kickoff = await kickoffs.kept(session, play, press.args)
            change(play, kickoff)
            return await kickoffs.keep(session, play, kickoff)

        await self.act_on_record(interaction, redraft, _DRAFTING)
