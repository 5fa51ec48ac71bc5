"""The GM's screen, undo, and tools that suit any game."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.actions import undo
from bot.app import second_tries
from bot.app.cog import SharedCog
from bot.app.handlers import Unsplit, acts, on_press, shows, suggests
from bot.interactions.request import ALLOW_ANYWAY, ANYWHERE, AS_MEANT, GM_ONLY, GM_OR_TABLE, Policy
from bot.outbox import failures
from bot.ui.cards import WHY, Card
from bot.ui.controls import Press
from bot.ui.markdown import span
from cogs.kit import listings
from cogs.kit.options import Anyone, Name, Who
from cogs.shared.cards import actions
from cogs.shared.cards import gm as cards
from cogs.shared.cards.desk import desk
from db.core.schema import Entry, EntryKind
from db.core.session import Session
from rules.campaigns import gm
from rules.campaigns.whereabouts import naming
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.record import notes

_BEYOND_UNDO = Policy(gm_only=True, kind=EntryKind.NOTE)


class GameMasters(SharedCog):
    group = app_commands.Group(name="gm", description="The game master's tools")

    @group.command(
        description="Open your desk: the party, every timer and secret, and your tools (GM)"
    )
    @shows(GM_ONLY, on=actions.GM_SCREEN)
    async def screen(self, session: Session, play: AnyPlay) -> Card:
        return await desk(session, play, self.bot.registry)

    @on_press(listings.OPEN)
    async def open_card(self, interaction: discord.Interaction, press: Press) -> None:
        await listings.show(self, interaction, press.values[0] if press.values else press.args)

    @on_press(listings.PAGE)
    async def turn_page(self, interaction: discord.Interaction, press: Press) -> None:
        key, number = press.args.split(":")
        await listings.show(self, interaction, key, int(number))

    @group.command(name="undo", description="Take back the last action, after seeing it (GM)")
    @shows(GM_OR_TABLE, on=actions.GM_PREVIEW_UNDO)
    async def undo_command(self, session: Session, play: AnyPlay) -> Card:
        return cards.undo_preview(await undo.preview(session, play))

    @shows(GM_ONLY, on=actions.GM_LOOK_BACK)
    async def preview_earlier_undo(self, session: Session, play: AnyPlay, number: int) -> Card:
        def is_their_own(step: Entry) -> bool:
            return step.actor_id == play.actor_id and step.id < number

        return cards.undo_preview(await undo.preview(session, play, is_their_own))

    @acts(replace(_BEYOND_UNDO, with_no_gm="players"), on=actions.GM_UNDO)
    async def confirm_undo(self, session: Session, play: AnyPlay, number: int) -> list[Event]:
        return await undo.undo(session, play, number)

    @group.command(description="Ask everyone here for one roll, on one card (GM)")
    @app_commands.describe(attribute="What to roll", difficulty="The same for everyone")
    @acts(GM_ONLY)
    def ask(
        self, play: AnyPlay, attribute: Name, difficulty: Name | None = None, who: Who | None = None
    ) -> list[Event]:
        return gm.ask(naming(play, who), attribute, difficulty)

    @suggests(ask, "attribute")
    def tests(self, play: AnyPlay) -> Iterable[str]:
        return play.game.group_rolls.tests

    @suggests(ask, "difficulty")
    def difficulties(self, play: AnyPlay) -> Iterable[str]:
        return play.game.group_rolls.difficulties

    @group.command(description="Tell one character's player something by DM (GM)")
    @app_commands.describe(character="Who notices or hears it", text="What they learn")
    @acts(GM_ONLY)
    def whisper(self, play: AnyPlay, character: Anyone, text: Range[str, 1, 1500]) -> list[Event]:
        return gm.whisper(play, character, text)

    @group.command(description="Start a new scene in this channel, or bring characters to it (GM)")
    @app_commands.describe(
        name="Where they are now",
        light="Day or night, if not what the time of day says",
        who="Who comes here from other scenes, with commas",
    )
    @acts(GM_ONLY)
    def scene(
        self,
        play: AnyPlay,
        name: Name | None = None,
        light: Literal["day", "night"] | None = None,
        who: Who | None = None,
    ) -> list[Event]:
        return gm.set_scene(naming(play, who), name, light)

    @group.command(description="Award experience (GM)")
    @app_commands.describe(
        amount="For each character",
        reason="What earned it",
        character="Everyone on stage unless you choose",
    )
    @acts(GM_ONLY)
    def xp(
        self,
        play: AnyPlay,
        amount: Range[int, 1, 100_000] | None = None,
        reason: Name | None = None,
        character: Anyone | None = None,
    ) -> list[Event]:
        return gm.award(play, amount, reason, character)

    @suggests(xp, "reason")
    def deeds(self, play: AnyPlay) -> dict[str, str]:
        awards = play.game.experience.awards.items()
        return {deed: f"{deed} ({span(low, high)})" for deed, (low, high) in awards}

    @group.command(description="Make, see or change one of your own NPCs, in secret (GM)")
    @app_commands.describe(
        name="Leave it out to list them",
        like="The stat block to start from",
        field="What to change",
        value="Its new value",
        remove="Forget them",
    )
    async def npc(
        self,
        interaction: discord.Interaction,
        name: Name | None = None,
        like: Name | None = None,
        field: Name | None = None,
        value: Range[str, 1, notes.TEXT_LENGTH] | None = None,
        remove: bool = False,
    ) -> None:
        def view(play: AnyPlay) -> Card:
            if name:
                return self.bot.registry.draw(play.game.npcs.show(play, name))
            if like or field or value or remove:
                raise Refusal("Say which NPC, with the name option.")
            return cards.npc_list(
                play.game.npcs.names(play), self.bot.registry.games[play.game.key].new_npc
            )

        if name and remove:
            await self.act(interaction, lambda play: [play.game.npcs.remove(play, name)], GM_ONLY)
        elif name and (like or field or value):
            await self.act(
                interaction, lambda play: gm.edit_npc(play, name, like, field, value), GM_ONLY
            )
        else:
            await self.show(interaction, view, GM_ONLY)

    @suggests(npc, "name", GM_ONLY)
    def npc_names(self, play: AnyPlay) -> Iterable[str]:
        return play.game.npcs.names(play)

    @suggests(npc, "like", GM_ONLY)
    def stat_blocks(self, play: AnyPlay) -> Iterable[str]:
        return play.game.npcs.stat_blocks

    @suggests(npc, "field", GM_ONLY)
    def npc_fields(self, play: AnyPlay, filled: Namespace) -> Iterable[str]:
        name = filled.name or ""
        return list(play.game.npcs.fields(play, name))

    @on_press(ALLOW_ANYWAY, AS_MEANT)
    async def try_again(self, interaction: discord.Interaction, press: Press) -> None:
        await second_tries.run_again(self.bot, interaction, press.args)

    @shows(ANYWHERE, on=WHY)
    def why(self, play: AnyPlay, args: Unsplit) -> Card:
        return cards.explanation(play, args.split(","))

    @acts(_BEYOND_UNDO, on=actions.GM_RESEND)
    async def resend(self, session: Session, play: AnyPlay, number: int) -> list[Event]:
        return await failures.resend(session, play, number)
