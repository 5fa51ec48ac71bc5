"""Making, reading, editing and moving characters."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.client import Bot
from bot.app.cog import Name, SharedCog, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE, ASIDE, GM_ONLY
from bot.interactions.responder import answering
from bot.interactions.uploads import download
from bot.ui.controls import Press
from cogs.shared.cards.characters import CharacterCards, exported
from rules.campaigns import absences, characters
from rules.core.campaign import Character
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.transfer import character_files

_YOURS = "Your current one unless you choose"


class Characters(SharedCog):
    character = app_commands.Group(name="character", description="Characters and their sheets")

    def __init__(self, bot: Bot, cards: CharacterCards) -> None:
        super().__init__(bot)
        self.cards = cards

    @character.command(description="Build a character step by step, privately")
    @app_commands.describe(paper="Type in one that you have already made")
    async def create(self, interaction: discord.Interaction, paper: bool = False) -> None:
        if paper:
            await self.show(
                interaction, lambda play: self.bot.registry.games[play.game.key].paper_form
            )
        else:
            await self.act(interaction, lambda play: play.game.begin_character(play), ASIDE)

    @on_press("character.create")
    async def press_create(self, interaction: discord.Interaction, _press: Press) -> None:
        await self.act(interaction, lambda play: play.game.begin_character(play), ASIDE)

    @character.command(description="Roll up a character, ready to play")
    @app_commands.describe(name="What to call them")
    async def random(self, interaction: discord.Interaction, name: Name) -> None:
        await self.act(interaction, lambda play: characters.add_random(play, name))

    @character.command(name="show", description="See a sheet")
    @app_commands.describe(character=_YOURS)
    async def sheet(self, interaction: discord.Interaction, character: Name | None = None) -> None:
        await self.show(
            interaction,
            lambda play: self.cards.shown(characters.show(play, characters.find(play, character))),
        )

    @character.command(name="list", description="See the whole party")
    async def party(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, lambda play: self.cards.party(play, 0))

    @on_press("character.page")
    async def turn_page(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(interaction, lambda play: self.cards.party(play, int(press.args)))

    @character.command(description="Choose the character that your commands use")
    @app_commands.describe(character="One of yours; a GM may choose anyone")
    async def switch(self, interaction: discord.Interaction, character: Name) -> None:
        await self.act(interaction, lambda play: characters.switch(play, character))

    @character.command(name="set", description="Change something on a sheet")
    @app_commands.describe(
        name="What to change",
        value="Its new value",
        character=_YOURS,
    )
    async def edit(
        self,
        interaction: discord.Interaction,
        name: Name,
        value: Range[str, 1, 1200],
        character: Name | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda play: characters.edit(play, characters.acting(play, character), name, value),
        )

    @character.command(description="Take a character off stage, or bring them back")
    @app_commands.describe(character=_YOURS, back="Bring them back")
    async def away(
        self, interaction: discord.Interaction, character: Name | None = None, back: bool = False
    ) -> None:
        await self.act(interaction, lambda play: absences.away(play, character, back=back))

    @character.command(description="Let someone else play a character, or take them back")
    @app_commands.describe(
        to="Leave it out to end the loan", character=_YOURS, for_good="Make them its player"
    )
    async def lend(
        self,
        interaction: discord.Interaction,
        to: discord.Member | None = None,
        character: Name | None = None,
        for_good: bool = False,
    ) -> None:
        def lend(play: AnyPlay) -> list[Event]:
            if to and to.bot:
                raise Refusal("A bot can't play a character. Name a person.")
            return (absences.hand_over if for_good else absences.lend)(
                play, character, to.id if to else None
            )

        await self.act(interaction, lend)

    @character.command(description="Put a character's sheet away")
    @app_commands.describe(
        character="Who retires",
        back="Bring them out of retirement",
        erase="GM: erase a retired sheet, to make room",
    )
    async def retire(
        self,
        interaction: discord.Interaction,
        character: Name,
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
    @app_commands.describe(character=_YOURS)
    async def export(self, interaction: discord.Interaction, character: Name | None = None) -> None:
        await self.show(
            interaction, lambda play: exported(play, characters.acting(play, character))
        )

    @character.command(name="import", description="Bring in a character from a file")
    @app_commands.describe(file="Made by /character export", name="A new name for them")
    async def bring_in(
        self, interaction: discord.Interaction, file: discord.Attachment, name: Name | None = None
    ) -> None:
        async with answering(interaction):
            data = await download(file, character_files.MAX_BYTES)
            await self.act(interaction, lambda play: character_files.bring_in(play, data, name))

    @autocomplete(sheet, "character")
    async def all_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lambda play: names(characters.everyone(play)))

    @autocomplete(switch, "character")
    @autocomplete(edit, "character")
    @autocomplete(away, "character")
    @autocomplete(lend, "character")
    @autocomplete(retire, "character")
    @autocomplete(export, "character")
    async def playable_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lambda play: names(characters.playable(play)))

    @autocomplete(edit, "name")
    async def field_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        def fields(play: AnyPlay) -> Iterable[str]:
            # The character option comes last, so a GM may not have filled it in yet.
            named = interaction.namespace.character
            if named or characters.current(play):
                return list(characters.fields(play, characters.acting(play, named)))
            return [
                name for each in characters.playable(play) for name in characters.fields(play, each)
            ]

        return await self.suggest(interaction, typed, fields)

    @autocomplete(edit, "value")
    async def field_values(self, interaction: discord.Interaction, typed: str) -> Choices:
        def values(play: AnyPlay) -> Iterable[str]:
            filled = interaction.namespace
            fields = characters.fields(play, characters.acting(play, filled.character))
            return fields[choose(filled.name or "", list(fields), "field")].suggestions

        return await self.suggest(interaction, typed, values)


def names(found: Iterable[Character[Any]]) -> list[str]:
    return [character.name for character in found]


async def setup(bot: Bot) -> None:
    cards = CharacterCards(bot.registry)
    cards.register()
    await bot.add_cog(Characters(bot, cards))
