"""The GM's screen, undo, and tools that suit any game."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.actions import undo
from bot.app import second_tries
from bot.app.client import Bot
from bot.app.cog import Name, SharedCog, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ALLOW_ANYWAY, ANYWHERE, AS_MEANT, GM_ONLY, Policy
from bot.interactions.responder import answering
from bot.outbox import failures
from bot.ui.cards import WHY, Button, Card
from bot.ui.controls import Press
from bot.ui.markdown import span
from cogs.kit import listings
from cogs.kit.channel_checks import OPEN_YOUR_DMS
from cogs.shared.cards import gm as cards
from db.core.schema import Entry, EntryKind
from db.core.session import Session
from db.queries import deliveries
from rules.campaigns import gm
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal

_BEYOND_UNDO = Policy(gm_only=True, kind=EntryKind.NOTE)


class GameMasters(SharedCog):
    group = app_commands.Group(name="gm", description="The game master's tools")

    @group.command(description="See every timer and secret, privately (GM)")
    async def screen(self, interaction: discord.Interaction) -> None:
        await self.show_record(interaction, self.screen_card, GM_ONLY)

    @on_press("gm.screen")
    async def refresh(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.show_record(interaction, self.screen_card, GM_ONLY)

    @on_press(listings.OPEN)
    async def open_card(self, interaction: discord.Interaction, press: Press) -> None:
        value = press.values[0] if press.values else press.args
        await self.show_record(
            interaction,
            lambda session, play: listings.opened(session, play, self.bot.registry, value),
            GM_ONLY,
        )

    @on_press(listings.PAGE)
    async def turn_page(self, interaction: discord.Interaction, press: Press) -> None:
        async def page(session: Session, play: AnyPlay) -> Card:
            key, number = press.args.split(":")
            listing = listings.find(self.bot.registry, play, key)
            return await listings.page_card(session, play, listing, int(number))

        await self.show_record(interaction, page, GM_ONLY)

    @group.command(name="undo", description="Take back the last action, after seeing it (GM)")
    async def undo_command(self, interaction: discord.Interaction) -> None:
        await self.show_record(interaction, _undo_preview, GM_ONLY)

    @on_press("gm.preview_undo")
    async def preview_undo(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.show_record(interaction, _undo_preview, GM_ONLY)

    @on_press("gm.look_back")
    async def preview_earlier_undo(self, interaction: discord.Interaction, press: Press) -> None:
        async def preview(session: Session, play: AnyPlay) -> Card:
            def is_their_own(step: Entry) -> bool:
                return step.actor_id == play.actor_id and step.id < int(press.args)

            return cards.undo_preview(await undo.last_undoable(session, play, is_their_own))

        await self.show_record(interaction, preview, GM_ONLY)

    @on_press("gm.undo")
    async def confirm_undo(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act_on_record(
            interaction,
            lambda session, play: undo.undo(session, play, int(press.args)),
            _BEYOND_UNDO,
        )

    @group.command(description="Ask the whole party for one roll, on one card (GM)")
    @app_commands.describe(attribute="What to roll", difficulty="The same for everyone")
    async def ask(
        self, interaction: discord.Interaction, attribute: Name, difficulty: Name | None = None
    ) -> None:
        await self.act(interaction, lambda play: gm.ask(play, attribute, difficulty), GM_ONLY)

    @autocomplete(ask, "attribute")
    async def tests(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lambda play: play.game.group_rolls.tests)

    @autocomplete(ask, "difficulty")
    async def difficulties(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: play.game.group_rolls.difficulties
        )

    @group.command(description="Tell one character's player something by DM (GM)")
    @app_commands.describe(character="Who notices or hears it", text="What they learn")
    async def whisper(
        self, interaction: discord.Interaction, character: Name, text: Range[str, 1, 1500]
    ) -> None:
        await self.act(interaction, lambda play: gm.whisper(play, character, text), GM_ONLY)

    @group.command(description="End this channel's scene and start another (GM)")
    @app_commands.describe(
        name="Where they are now", light="Day or night, if not what the time of day says"
    )
    async def scene(
        self,
        interaction: discord.Interaction,
        name: Name,
        light: Literal["day", "night"] | None = None,
    ) -> None:
        await self.act(interaction, lambda play: gm.set_scene(play, name, light), GM_ONLY)

    @group.command(description="Award experience (GM)")
    @app_commands.describe(
        amount="For each character",
        reason="What earned it",
        character="Everyone on stage unless you choose",
    )
    async def xp(
        self,
        interaction: discord.Interaction,
        amount: Range[int, 1, 100_000] | None = None,
        reason: Name | None = None,
        character: Name | None = None,
    ) -> None:
        await self.act(interaction, lambda play: gm.award(play, amount, reason, character), GM_ONLY)

    @autocomplete(xp, "reason")
    async def deeds(self, interaction: discord.Interaction, typed: str) -> Choices:
        def deeds(play: AnyPlay) -> dict[str, str]:
            awards = play.game.experience.awards.items()
            return {deed: f"{deed} ({span(low, high)})" for deed, (low, high) in awards}

        return await self.suggest(interaction, typed, deeds)

    @autocomplete(xp, "character")
    @autocomplete(whisper, "character")
    async def names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.anyone(interaction, typed)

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
        value: Range[str, 1, 1200] | None = None,
        remove: bool = False,
    ) -> None:
        def view(play: AnyPlay) -> Card:
            if name:
                return self.bot.registry.draw(play.game.npcs.show(play, name))
            if like or field or value or remove:
                raise Refusal("Say which NPC, with the name option.")
            return cards.npc_list(play.game.npcs.names(play))

        if name and remove:
            await self.act(interaction, lambda play: [play.game.npcs.remove(play, name)], GM_ONLY)
        elif name and (like or field or value):
            await self.act(
                interaction, lambda play: gm.edit_npc(play, name, like, field, value), GM_ONLY
            )
        else:
            await self.show(interaction, view, GM_ONLY)

    @autocomplete(npc, "name")
    async def npc_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: play.game.npcs.names(play), GM_ONLY
        )

    @autocomplete(npc, "like")
    async def stat_blocks(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: play.game.npcs.stat_blocks, GM_ONLY
        )

    @autocomplete(npc, "field")
    async def npc_fields(self, interaction: discord.Interaction, typed: str) -> Choices:
        name = interaction.namespace.name or ""
        return await self.suggest(
            interaction, typed, lambda play: list(play.game.npcs.fields(play, name)), GM_ONLY
        )

    @on_press(ALLOW_ANYWAY)
    async def allow_anyway(self, interaction: discord.Interaction, press: Press) -> None:
        async with answering(interaction):
            await second_tries.run_again(self.bot, interaction, press.args)

    @on_press(AS_MEANT)
    async def as_meant(self, interaction: discord.Interaction, press: Press) -> None:
        await self.allow_anyway(interaction, press)

    @on_press(WHY)
    async def why(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(
            interaction, lambda play: cards.explanation(play, press.args.split(",")), ANYWHERE
        )

    @on_press("gm.resend")
    async def resend(self, interaction: discord.Interaction, press: Press) -> None:
        await self.act_on_record(
            interaction,
            lambda session, play: failures.resend(session, play, int(press.args)),
            _BEYOND_UNDO,
        )

    async def screen_card(self, session: Session, play: AnyPlay) -> Card:
        notes = ["**Paused.** Timers are frozen."] if play.campaign.paused else []
        if await deliveries.last_failure(session, play.campaign_id, play.member_id):
            notes.append(f"⚠️ **My last DM to you failed.** {OPEN_YOUR_DMS}")
        clock = "resume" if play.campaign.paused else "pause"
        controls = [
            Button(label=clock.title(), action=f"session.{clock}", keeps_card=True),
            Button(label="Undo…", action="gm.preview_undo", keeps_card=True),
            Button(label="Refresh", action="gm.screen"),
        ]
        return await listings.screen(session, play, self.bot.registry, notes, controls)


async def _undo_preview(session: Session, play: AnyPlay) -> Card:
    return cards.undo_preview(await undo.last_undoable(session, play))


async def setup(bot: Bot) -> None:
    cards.register(bot.registry)
    await bot.add_cog(GameMasters(bot))
