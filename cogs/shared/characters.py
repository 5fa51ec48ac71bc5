"""Making, reading, editing and moving characters."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.actions.pipeline import as_step
from bot.app.client import Bot
from bot.app.cog import SharedCog
from bot.app.handlers import acts, shows, suggests
from bot.interactions.request import ANYONE, ASIDE, GM_ONLY, ActionRequest
from bot.interactions.responder import answering
from bot.interactions.uploads import download
from bot.ui.cards import Card
from cogs.kit import pictures
from cogs.kit.options import AnyoneMet, Name, Yours
from cogs.kit.slow_work import SlowWork
from cogs.shared.cards import actions
from cogs.shared.cards.characters import exported, party
from db.core.session import Session
from db.queries import files
from rules.campaigns import absences, characters, portraits
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.core.stored_files import references_in
from rules.transfer import character_files


class Characters(SharedCog):
    character = app_commands.Group(name="character", description="Characters and their sheets")

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._slow = SlowWork(bot.slow_thread, pictures.MAX_WAITING, "with other pictures")

    @character.command(description="Build a character step by step, privately")
    @app_commands.describe(paper="Type in one that you have already made")
    async def create(self, interaction: discord.Interaction, paper: bool = False) -> None:
        if paper:
            await self.show(
                interaction, lambda play: self.bot.registry.games[play.game.key].paper_form
            )
        else:
            await self.act(interaction, lambda play: play.game.begin_character(play), ASIDE)

    @acts(ASIDE, on=actions.CHARACTER_CREATE)
    def press_create(self, play: AnyPlay) -> list[Event]:
        return play.game.begin_character(play)

    @character.command(description="Roll up a character, ready to play")
    @app_commands.describe(name="What to call them")
    @acts()
    def random(self, play: AnyPlay, name: Name) -> list[Event]:
        return characters.add_random(play, name)

    @character.command(name="show", description="See a sheet")
    @app_commands.describe(character="Your current one unless you choose")
    @shows()
    def sheet(self, play: AnyPlay, character: AnyoneMet | None = None) -> Event:
        if character is None and (own := self.bot.registry.games[play.game.key].playing(play)):
            character = own.name
        if npc := characters.npc_meant(play, character):
            return play.game.npcs.look_at(play, npc)
        return characters.show(play, characters.find(play, character))

    @character.command(name="list", description="See the whole party")
    @shows()
    def party(self, play: AnyPlay) -> Card:
        return party(play, 0, self.bot.registry)

    @shows(on=actions.CHARACTER_PAGE)
    def turn_page(self, play: AnyPlay, page: int) -> Card:
        return party(play, page, self.bot.registry)

    @character.command(description="Choose the character that your commands use")
    @app_commands.describe(character="One of yours; a GM may choose anyone")
    @acts()
    def switch(self, play: AnyPlay, character: Yours) -> list[Event]:
        return characters.switch(play, character)

    @character.command(name="set", description="Change something on a sheet")
    @app_commands.describe(name="What to change", value="Its new value")
    @acts()
    def edit(
        self, play: AnyPlay, name: Name, value: Range[str, 1, 1200], character: Yours | None = None
    ) -> list[Event]:
        return characters.edit(play, characters.acting(play, character), name, value)

    @character.command(description="Upload a picture, for a character's sheet and rolls")
    @app_commands.describe(
        picture="A PNG, JPEG, WebP or GIF",
        character="Your current one unless you choose. A GM may name an NPC",
    )
    async def portrait(
        self,
        interaction: discord.Interaction,
        picture: discord.Attachment,
        character: AnyoneMet | None = None,
    ) -> None:
        async with answering(interaction):
            check = as_step(lambda play: portraits.check_caller(play, character))
            await self.bot.pipeline.read(ActionRequest.of(interaction), None, ANYONE, check)
            data = await download(picture, pictures.MAX_UPLOAD)
            small = await self._slow.do(
                interaction.user.id, partial(pictures.shrunk, data, portraits.PIXELS)
            )
            await self.act(interaction, lambda play: portraits.upload(play, character, small))

    @character.command(description="Take a character off stage, or bring them back")
    @app_commands.describe(back="Bring them back")
    @acts()
    def away(
        self, play: AnyPlay, character: Yours | None = None, back: bool = False
    ) -> list[Event]:
        return absences.away(play, character, back=back)

    @character.command(description="Let someone else play a character, or take them back")
    @app_commands.describe(
        to="Leave it out to end the loan",
        for_good="Make them its player",
        character="Your current one unless you choose. A GM may name an ally",
    )
    @acts()
    def lend(
        self,
        play: AnyPlay,
        to: discord.Member | None = None,
        character: AnyoneMet | None = None,
        for_good: bool = False,
    ) -> list[Event]:
        if to and to.bot:
            raise Refusal("A bot can't play a character. Name a person.")
        return (absences.hand_over if for_good else absences.lend)(
            play, character, to.id if to else None
        )

    @character.command(description="Put a character's sheet away")
    @app_commands.describe(
        character="Who retires",
        back="Bring them out of retirement",
        erase="GM: erase a retired sheet, to make room",
    )
    async def retire(
        self,
        interaction: discord.Interaction,
        character: Yours,
        back: bool = False,
        erase: bool = False,
    ) -> None:
        def retire(play: AnyPlay) -> list[Event]:
            if erase and back:
                raise Refusal("Give back or erase, and not both.")
            if erase:
                return absences.erase(play, character)
            return absences.retire(play, character, back=back)

        await self.act(interaction, retire, GM_ONLY if erase else ANYONE)

    @character.command(description="Get a character as a file")
    @shows()
    async def export(self, session: Session, play: AnyPlay, character: Yours | None = None) -> Card:
        chosen = characters.acting(play, character)
        portrait = await files.read(session, play.campaign_id, references_in(chosen.portrait))
        return exported(play, chosen, portrait)

    @character.command(name="import", description="Bring in a character from a file")
    @app_commands.describe(file="Made by /character export", name="A new name for them")
    async def bring_in(
        self, interaction: discord.Interaction, file: discord.Attachment, name: Name | None = None
    ) -> None:
        async with answering(interaction):
            data = await download(file, character_files.MAX_BYTES)
            await self.act(interaction, lambda play: character_files.bring_in(play, data, name))

    @suggests(edit, "name")
    def field_names(self, play: AnyPlay, filled: Namespace) -> Iterable[str]:
        # The character option comes last, so a GM may not have filled it in yet.
        named = filled.character
        if named or characters.current(play):
            return list(characters.fields(play, characters.acting(play, named)))
        return [
            name for each in characters.playable(play) for name in characters.fields(play, each)
        ]

    @suggests(edit, "value")
    def field_values(self, play: AnyPlay, filled: Namespace) -> Iterable[str]:
        filled = filled
        fields = characters.fields(play, characters.acting(play, filled.character))
        return fields[choose(filled.name or "", list(fields), "field")].suggestions
