"""`/gear`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete, choices
from bot.interactions.request import ANYONE, GM_ONLY
from bot.ui.controls import Press
from cogs.games.superdead.common.cog import DIFFICULTY, YOUR_HERO, SuperDeadCog, hero_so_far
from cogs.games.superdead.heroes.cards import gear as cards
from rules.campaigns import characters
from rules.campaigns.characters import acting
from rules.core.events import Event
from rules.core.parsing import read_list
from rules.games.superdead.heroes import ammunition, gear
from rules.games.superdead.model.items import MAX_ROUNDS
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.rollers import able

Count = Range[int, 1, 20]
Found = Literal["common", "uncommon", "rare", "very rare"]

_HOW_MANY = "One unless you choose"
_STOPS = [
    "melee",
    "firearms",
    "powers",
    "melee, firearms",
    "melee, powers",
    "melee, firearms, powers",
]


class Gear(SuperDeadCog):
    group = app_commands.Group(name="gear", description="Weapons, armour and supplies")

    @group.command(name="list", description="See what a hero carries")
    @app_commands.describe(character=YOUR_HERO)
    async def inventory(
        self, interaction: discord.Interaction, character: Name | None = None
    ) -> None:
        await self.show(
            interaction, lambda play: cards.inventory(characters.find(play, character), 0)
        )

    @on_press("gear.list")
    async def inventory_page(self, interaction: discord.Interaction, press: Press) -> None:
        hero_id, _, page = press.args.partition(",")
        await self.show(
            interaction,
            lambda play: cards.inventory(characters.by_id(play, hero_id), int(page or 0)),
        )

    @group.command(description="Browse every weapon, armour and item")
    async def catalogue(self, interaction: discord.Interaction) -> None:
        await self.show(interaction, lambda play: cards.catalogue(gear.known(play), 0))

    @on_press("gear.book")
    async def catalogue_page(self, interaction: discord.Interaction, press: Press) -> None:
        await self.show(
            interaction, lambda play: cards.catalogue(gear.known(play), int(press.args))
        )

    @group.command(description="Pick something up")
    @app_commands.describe(
        item="From the list, or anything else", count=_HOW_MANY, character=YOUR_HERO
    )
    async def add(
        self,
        interaction: discord.Interaction,
        item: Name,
        count: Count = 1,
        character: Name | None = None,
    ) -> None:
        await self.act(
            interaction, lambda play: gear.take(play, acting(play, character), item, count)
        )

    @group.command(description="Drop something, or use it up")
    @app_commands.describe(item="What goes", count=_HOW_MANY, character=YOUR_HERO)
    async def drop(
        self,
        interaction: discord.Interaction,
        item: Name,
        count: Count = 1,
        character: Name | None = None,
    ) -> None:
        await self.act(interaction, lambda play: gear.drop(acting(play, character), item, count))

    @group.command(description="Hand something to another hero")
    @app_commands.describe(
        item="What to give", to="Who gets it", count=_HOW_MANY, character=YOUR_HERO
    )
    async def give(
        self,
        interaction: discord.Interaction,
        item: Name,
        to: Name,
        count: Count = 1,
        character: Name | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda play: gear.give(acting(play, character), characters.find(play, to), item, count),
        )

    @group.command(
        description="Search for something: an Intelligence save, harder for rarer things"
    )
    @app_commands.describe(
        rarity="Anything of this rarity; common unless you choose",
        item="One thing in particular",
        difficulty="Added to the die",
        character=YOUR_HERO,
        rolled=ROLLED,
    )
    @app_commands.choices(difficulty=DIFFICULTY)
    async def scavenge(
        self,
        interaction: discord.Interaction,
        rarity: Found | None = None,
        item: Name | None = None,
        difficulty: str | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def search(play: SuperPlay) -> list[Event]:
            return gear.scavenge(play, able(play, character), rarity, item, difficulty)

        await self.act(interaction, search, ANYONE, rolled)

    @group.command(description="Trade with a survivor: a Personality save, harder for a poor offer")
    @app_commands.describe(
        offer="What the hero gives",
        want="What they want for it",
        difficulty="Added to the die",
        character=YOUR_HERO,
        rolled=ROLLED,
    )
    @app_commands.choices(difficulty=DIFFICULTY)
    async def barter(
        self,
        interaction: discord.Interaction,
        offer: Name,
        want: Name,
        difficulty: str | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def haggle(play: SuperPlay) -> list[Event]:
            return gear.barter(play, able(play, character), offer, want, difficulty)

        await self.act(interaction, haggle, ANYONE, rolled)

    @group.command(description="Spend rounds without an attack")
    @app_commands.describe(gun="Needed only with several", rounds=_HOW_MANY, character=YOUR_HERO)
    async def fire(
        self,
        interaction: discord.Interaction,
        gun: Name | None = None,
        rounds: Range[int, 1, MAX_ROUNDS] = 1,
        character: Name | None = None,
    ) -> None:
        await self.act(
            interaction, lambda play: ammunition.fire(play, able(play, character), gun, rounds)
        )

    @group.command(description="Swap in the fullest spare magazine")
    @app_commands.describe(gun="Needed only with several", character=YOUR_HERO)
    async def reload(
        self,
        interaction: discord.Interaction,
        gun: Name | None = None,
        character: Name | None = None,
    ) -> None:
        await self.act(interaction, lambda play: ammunition.reload(able(play, character), gun))

    @group.command(description="Add your own item to the campaign's catalogue (GM)")
    @app_commands.describe(
        name="One from the book is replaced",
        rarity="A unique thing can't be scavenged or bartered for",
        slots="How much room it takes",
        damage="For a weapon, such as 2d10-1",
        reach="For a weapon",
        blunt="Whether it crushes",
        suppression="Ranks that a hit suppresses",
        calibre="For a gun or its magazine, such as 9mm",
        magazine="Rounds that it holds",
        armour="Wounds stopped each round",
        stops="What the armour stops",
        durability="The sides of the armour's die",
        medical="Whether it is equipment for medicine",
    )
    @app_commands.choices(stops=choices(_STOPS))
    async def invent(
        self,
        interaction: discord.Interaction,
        name: Name,
        rarity: Literal["common", "uncommon", "rare", "very rare", "unique"] = "unique",
        slots: Range[int, 0, 20] = 1,
        damage: Range[str, 1, 30] | None = None,
        reach: Literal["immediate", "close", "near", "far"] = "immediate",
        blunt: bool = False,
        suppression: Range[int, 0, 20] = 0,
        calibre: Name | None = None,
        magazine: Range[int, 0, MAX_ROUNDS] = 0,
        armour: Range[int, 0, 20] = 0,
        stops: str = "",
        durability: Range[int, 2, 100] = 6,
        medical: bool = False,
    ) -> None:
        item = {"name": name, "rarity": rarity, "slots": slots, "medical": medical}
        item |= {"damage": damage, "range": reach, "blunt": blunt, "suppression": suppression}
        item |= {"calibre": calibre, "magazine": magazine}
        item |= {"armour": armour, "stops": read_list(stops), "durability": durability}
        await self.act(interaction, lambda play: gear.invent(play, item), GM_ONLY)

    @group.command(description="Take one of your own items out of the catalogue (GM)")
    @app_commands.describe(item="Heroes who carry it keep it")
    async def forget(self, interaction: discord.Interaction, item: Name) -> None:
        await self.act(interaction, lambda play: gear.forget(play, item), GM_ONLY)

    @autocomplete(add, "item")
    @autocomplete(scavenge, "item")
    @autocomplete(barter, "want")
    async def catalogue_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction,
            typed,
            lambda play: {item.name: f"{item.name} ({item.rarity})" for item in gear.known(play)},
        )

    @autocomplete(drop, "item")
    @autocomplete(give, "item")
    @autocomplete(barter, "offer")
    async def carried_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction,
            typed,
            lambda play: [i.name for i in hero_so_far(play, interaction).sheet.gear],
        )

    @autocomplete(fire, "gun")
    @autocomplete(reload, "gun")
    async def gun_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction,
            typed,
            lambda play: [g.name for g in ammunition.guns(hero_so_far(play, interaction))],
        )

    @autocomplete(forget, "item")
    async def invented_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction,
            typed,
            lambda play: [item.name for item in play.state.own_gear.values()],
            GM_ONLY,
        )

    @autocomplete(inventory, "character")
    @autocomplete(give, "to")
    async def party_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.anyone(interaction, typed)

    @autocomplete(add, "character")
    @autocomplete(drop, "character")
    @autocomplete(give, "character")
    @autocomplete(scavenge, "character")
    @autocomplete(barter, "character")
    @autocomplete(fire, "character")
    @autocomplete(reload, "character")
    async def hero_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)
