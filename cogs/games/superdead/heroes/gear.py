"""`/gear`."""

from collections.abc import Iterable
from typing import Literal

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import Unsplit, acts, shows, suggests
from bot.interactions.autocomplete import choices
from bot.interactions.request import GM_ONLY
from bot.ui.cards import Card
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import Actor, Difficulty, Person, SuperDeadCog, hero_so_far
from cogs.games.superdead.heroes.cards import gear as cards
from cogs.kit.options import Name, Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import read_list
from rules.games.superdead.combat.battlefield import noise
from rules.games.superdead.heroes import ammunition, gear
from rules.games.superdead.model import people
from rules.games.superdead.model.items import MAX_ROUNDS
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.rolls.rollers import able
from rules.games.superdead.world import safe_house

Count = Range[int, 1, 20]
Found = Literal["common", "uncommon", "rare", "very rare"]

_HOW_MANY = "One unless you choose"
_SEARCH = "Where there is something to find, the card offers a search, with its cost."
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
    @app_commands.describe(character="Your current hero unless you choose")
    @shows()
    def inventory(self, play: SuperPlay, character: Person | None = None) -> Card:
        return cards.inventory(people.in_view(play, people.find(play, character)), 0)

    @shows(on=actions.GEAR_LIST)
    def inventory_page(self, play: SuperPlay, args: Unsplit) -> Card:
        hero_id, _, page = args.partition(",")
        return cards.inventory(people.in_view(play, people.by_id(play, hero_id)), int(page or 0))

    @group.command(description="Browse every weapon, armour and item")
    @shows()
    def catalogue(self, play: SuperPlay) -> Card:
        return cards.catalogue(gear.known(play), 0)

    @shows(on=actions.GEAR_BOOK)
    def catalogue_page(self, play: SuperPlay, page: int) -> Card:
        return cards.catalogue(gear.known(play), page)

    @group.command(description="Pick something up")
    @app_commands.describe(item="From the list, or anything else", count=_HOW_MANY)
    @acts()
    def add(
        self, play: SuperPlay, item: Name, count: Count = 1, character: Actor | None = None
    ) -> list[Event]:
        play.take_on_trust(_SEARCH)
        hero = people.acting(play, character)
        return people.act(play, hero, lambda play: gear.take(play, hero, item, count))

    @group.command(description="Drop something, or use it up")
    @app_commands.describe(item="What goes", count=_HOW_MANY)
    @acts()
    def drop(
        self, play: SuperPlay, item: Name, count: Count = 1, character: Actor | None = None
    ) -> list[Event]:
        hero = people.acting(play, character)
        return people.act(play, hero, lambda play: gear.drop(hero, item, count))

    @group.command(description="Hand something to someone else")
    @app_commands.describe(item="What to give", to="Who gets it", count=_HOW_MANY)
    @acts()
    def give(
        self,
        play: SuperPlay,
        item: Name,
        to: Person,
        count: Count = 1,
        character: Actor | None = None,
    ) -> list[Event]:
        return gear.give(play, people.acting(play, character), people.find(play, to), item, count)

    @group.command(
        description="Search for something: an Intelligence save, harder for rarer things"
    )
    @app_commands.describe(
        rarity="Anything of this rarity; common unless you choose", item="One thing in particular"
    )
    @acts()
    def scavenge(
        self,
        play: SuperPlay,
        rarity: Found | None = None,
        item: Name | None = None,
        difficulty: Difficulty | None = None,
        character: Actor | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        play.take_on_trust(_SEARCH)
        hero = able(play, character, "task")
        return people.act(
            play, hero, lambda play: gear.scavenge(play, hero, rarity, item, difficulty)
        )

    @group.command(description="Trade with a survivor: a Personality save, harder for a poor offer")
    @app_commands.describe(offer="What the hero gives", want="What they want for it")
    @acts()
    def barter(
        self,
        play: SuperPlay,
        offer: Name,
        want: Name,
        difficulty: Difficulty | None = None,
        character: Actor | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        play.take_on_trust("When you meet a trader, the card has their offers.")
        hero = able(play, character, "task")
        return people.act(play, hero, lambda play: gear.barter(play, hero, offer, want, difficulty))

    @group.command(description="Fire without an attack. It is as loud as any shot")
    @app_commands.describe(gun="Needed only with several", rounds=_HOW_MANY)
    @acts()
    def fire(
        self,
        play: SuperPlay,
        gun: Name | None = None,
        rounds: Range[int, 1, MAX_ROUNDS] = 1,
        character: Actor | None = None,
    ) -> list[Event]:
        hero = able(play, character, "free shot")
        return people.act(play, hero, lambda play: noise.fire(play, hero, gun, rounds))

    @group.command(description="Swap in the fullest spare magazine")
    @app_commands.describe(gun="Needed only with several")
    @acts()
    def reload(
        self, play: SuperPlay, gun: Name | None = None, character: Actor | None = None
    ) -> list[Event]:
        hero = able(play, character, "task")
        return people.act(play, hero, lambda play: ammunition.reload(hero, gun))

    @group.command(description="Put something in the safe house's stash, or take it out")
    @app_commands.describe(item="What to move", count=_HOW_MANY, take="Take it out")
    @acts()
    def stash(
        self,
        play: SuperPlay,
        item: Name,
        count: Count = 1,
        take: bool = False,
        character: Yours | None = None,
    ) -> list[Event]:
        move = safe_house.take if take else safe_house.put
        return move(play, characters.acting(play, character), [item], count)

    @suggests(stash, "item")
    def stash_names(self, play: SuperPlay, filled: Namespace) -> Iterable[str]:
        stashed = play.state.world.safe_house.stash
        return [
            item.name
            for item in (
                stashed if filled.take else [*hero_so_far(play, filled).sheet.gear, *stashed]
            )
        ]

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
    @acts(GM_ONLY)
    def invent(
        self,
        play: SuperPlay,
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
    ) -> list[Event]:
        item = {"name": name, "rarity": rarity, "slots": slots, "medical": medical}
        item |= {"damage": damage, "range": reach, "blunt": blunt, "suppression": suppression}
        item |= {"calibre": calibre, "magazine": magazine}
        item |= {"armour": armour, "stops": read_list(stops), "durability": durability}
        return gear.invent(play, item)

    @group.command(description="Take one of your own items out of the catalogue (GM)")
    @app_commands.describe(item="Heroes who carry it keep it")
    @acts(GM_ONLY)
    def forget(self, play: SuperPlay, item: Name) -> list[Event]:
        return gear.forget(play, item)

    @suggests(add, "item")
    @suggests(scavenge, "item")
    @suggests(barter, "want")
    def catalogue_names(self, play: SuperPlay) -> dict[str, str]:
        return {item.name: f"{item.name} ({item.rarity})" for item in gear.known(play)}

    @suggests(drop, "item")
    @suggests(give, "item")
    @suggests(barter, "offer")
    def carried_names(self, play: SuperPlay, filled: Namespace) -> Iterable[str]:
        return [i.name for i in hero_so_far(play, filled).sheet.gear]

    @suggests(fire, "gun")
    @suggests(reload, "gun")
    def gun_names(self, play: SuperPlay, filled: Namespace) -> Iterable[str]:
        return [g.name for g in ammunition.guns(hero_so_far(play, filled))]

    @suggests(forget, "item", GM_ONLY)
    def invented_names(self, play: SuperPlay) -> Iterable[str]:
        return [item.name for item in play.state.own_gear.values()]
