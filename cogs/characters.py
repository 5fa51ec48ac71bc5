"""`/character`, for every game."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cards import Button, Card, Tone
from bot.client import Bot
from bot.cog import Choices, SharedCog, on_press
from bot.controls import Press
from bot.text import escape
from cogs.paging import paged
from rules import characters
from rules.campaign import Character
from rules.play import AnyPlay
from rules.typed import NAME_LENGTH, choose

Name = Range[str, 1, NAME_LENGTH]

_A_PAGE = 10


class Characters(SharedCog):
    character = app_commands.Group(name="character", description="Characters and their sheets")

    @character.command(description="Roll up a character, ready to play")
    @app_commands.describe(name="What to call them")
    async def random(self, interaction: discord.Interaction, name: Name) -> None:
        await self.act(interaction, lambda play: characters.add_random(play, name))

    @character.command(name="show", description="See a sheet")
    @app_commands.describe(character="Your current one unless you choose")
    async def sheet(self, interaction: discord.Interaction, character: Name | None = None) -> None:
        def view(play: AnyPlay) -> Card:
            found = characters.find(play, character)
            return self.sheet_card(play.game.key, found.name, found.owner_id, found.sheet)

        await self.show(interaction, view)

    @character.command(name="list", description="See the whole party")
    async def party(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, lambda play: self.party_card(play, 0))

    @on_press("character.page")
    async def turn_page(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(interaction, lambda play: self.party_card(play, int(press.args)))

    @character.command(description="Choose the character that your commands use")
    @app_commands.describe(character="One of yours; a GM may choose anyone")
    async def switch(self, interaction: discord.Interaction, character: Name) -> None:
        await self.act(interaction, lambda play: characters.switch(play, character))

    @character.command(name="set", description="Change something on a sheet")
    @app_commands.describe(
        name="What to change",
        value="Its new value",
        character="Your current one unless you choose",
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

    @sheet.autocomplete("character")
    async def all_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lambda play: names(characters.everyone(play)))

    @switch.autocomplete("character")
    @edit.autocomplete("character")
    async def playable_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lambda play: names(characters.playable(play)))

    @edit.autocomplete("name")
    async def field_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        def fields(play: AnyPlay) -> Iterable[str]:
            # The character option comes last, so a GM may not have filled it in yet.
            anyone = characters.playable(play)[:1]
            return [name for character in anyone for name in characters.fields(play, character)]

        return await self.suggest(interaction, typed, fields)

    @edit.autocomplete("value")
    async def field_values(self, interaction: discord.Interaction, typed: str) -> Choices:
        def values(play: AnyPlay) -> Iterable[str]:
            filled = interaction.namespace
            fields = characters.fields(play, characters.acting(play, filled.character))
            return fields[choose(filled.name or "", list(fields), "field")].suggestions

        return await self.suggest(interaction, typed, values)

    def sheet_card(self, game: str, name: str, owner_id: int, sheet: Any) -> Card:
        lines = self.bot.deck.games[game].sheet(sheet)
        return Card(title=escape(name), lines=lines, status=f"Played by <@{owner_id}>")

    def party_card(self, play: AnyPlay, page: int) -> Card:
        summary = self.bot.deck.games[play.game.key].sheet_summary
        shown, status, arrows = paged(
            characters.everyone(play),
            page,
            _A_PAGE,
            lambda label, to: Button(label=label, action="character.page", args=str(to)),
        )
        lines = [
            f"**{escape(each.name)}** · <@{each.owner_id}>\n{summary(each.sheet)}" for each in shown
        ]
        empty = ["Nobody yet. Make someone with `/character random`."]
        return Card(title="The party", lines=lines or empty, status=status, rows=arrows)

    def introduced(self, event: characters.Introduced) -> Card:
        card = self.sheet_card(event.game, event.name, event.owner_id, event.sheet)
        return card.but(title=f"{escape(event.name)} joins the story")


def names(found: Iterable[Character[Any]]) -> list[str]:
    return [character.name for character in found]


def switched(event: characters.Switched) -> Card:
    return Card(title=f"Now playing {escape(event.name)}", tone=Tone.GOOD)


def edited(event: characters.Edited) -> Card:
    return Card(
        title=f"{escape(event.name)}: {event.field} changed",
        lines=[f"{escape(event.before) or 'none'} → **{escape(event.after)}**"],
        status="GM ruling" if event.gm_ruling else "",
    )


async def setup(bot: Bot) -> None:
    cog = Characters(bot)
    bot.deck.add(cog.introduced, switched, edited)
    await bot.add_cog(cog)
