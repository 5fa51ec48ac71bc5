"""`/map`: the point crawl. Travel is previewed before anything is public."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.client import Bot
from bot.app.cog import Name, on_press
from bot.interactions.autocomplete import Choices, autocomplete
from bot.interactions.request import ANYONE, GM_ONLY, ActionRequest
from bot.interactions.responder import answering
from bot.ui.controls import Press
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.world.cards import maps as cards
from cogs.games.superdead.world.cards.drawing import picture
from db.core.session import Session
from rules.core.events import Event
from rules.core.parsing import existing_or_new
from rules.core.refusal import Refusal
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import LONGEST_WALK, MILE, TEXT_LENGTH, Map
from rules.games.superdead.world import places, time_passing, travel
from rules.games.superdead.world.tables import TABLES
from rules.tables import collection

MAX_WAITING = 10


class Maps(SuperDeadCog):
    group = app_commands.Group(name="map", description="Places, routes and travel")

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._waiting: set[int] = set()

    @group.command(name="show", description="See the map, or one place and its routes")
    @app_commands.describe(
        place="Leave it out for the picture",
        as_players="GM: see only what they have discovered",
        public="Post the players' map in the channel",
    )
    async def show_map(
        self,
        interaction: discord.Interaction,
        place: Name | None = None,
        as_players: bool = False,
        public: bool = False,
    ) -> None:
        async def look(_session: Session, play: SuperPlay) -> tuple[Map, bool]:
            whole, city = play.by_gm and not (as_players or public), play.state.world.map
            return city if whole else city.as_known(), whole

        async with answering(interaction) as answer:
            city, whole = await self.bot.pipeline.read(
                ActionRequest.of(interaction), self.game, ANYONE, look
            )
            if place:
                card = cards.place(places.describe(city, places.find(city, place)), whole=whole)
            elif city.places:
                card = cards.chart(city, await self._draw(interaction.user.id, city), whole=whole)
            else:
                raise Refusal(cards.NO_MAP if whole else cards.NOTHING_FOUND)
            await (answer.public if public else answer.private)(card)

    @group.command(description="Add a place in secret, or change one (GM)")
    @app_commands.describe(
        name="What it is called",
        neighborhood="A new one or an old one, or none",
        note="For the GMs only",
        known="Whether it is on the players' map. A new place is not",
    )
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        neighborhood: Name | None = None,
        note: Range[str, 1, TEXT_LENGTH] | None = None,
        known: bool | None = None,
    ) -> None:
        def add(play: SuperPlay) -> list[Event]:
            meant = existing_or_new(name, places.names(play.state.world.map), "place")
            return places.add(play, meant, neighborhood, note, known=known)

        await self.act(
            interaction,
            add,
            GM_ONLY,
        )

    @group.command(description="Join two places by a route, or change one (GM)")
    @app_commands.describe(
        start="One end",
        end="The other",
        miles="20 minutes each. One for a new route unless you choose",
        hidden="Keep it off the players' map even when they know both ends",
    )
    async def link(
        self,
        interaction: discord.Interaction,
        start: Name,
        end: Name,
        miles: Range[float, 0.05, LONGEST_WALK / MILE] | None = None,
        hidden: bool | None = None,
    ) -> None:
        await self.act(
            interaction, lambda play: places.link(play, start, end, miles, hidden=hidden), GM_ONLY
        )

    @group.command(description="Take away the route between two places (GM)")
    @app_commands.describe(start="One end", end="The other")
    async def unlink(self, interaction: discord.Interaction, start: Name, end: Name) -> None:
        await self.act(interaction, lambda play: places.unlink(play, start, end), GM_ONLY)

    @group.command(description="Take a place and its routes off the map (GM)")
    @app_commands.describe(place="Which one")
    async def remove(self, interaction: discord.Interaction, place: Name) -> None:
        await self.act(interaction, lambda play: places.remove(play, place), GM_ONLY)

    @group.command(description="Add or change a neighborhood and its encounter table (GM)")
    @app_commands.describe(
        name="A new one or an old one",
        encounters="Its table. Make one with /table add",
        visited="Whether its first-visit encounter is spent",
        remove="Forget it, and keep its places",
    )
    async def neighborhood(
        self,
        interaction: discord.Interaction,
        name: Name,
        encounters: Name | None = None,
        visited: bool | None = None,
        remove: bool = False,
    ) -> None:
        def change(play: SuperPlay) -> list[Event]:
            if remove:
                return places.remove_neighborhood(play, name)
            return places.set_neighborhood(play, name, encounters, visited=visited)

        await self.act(interaction, change, GM_ONLY)

    @group.command(description="Put a place on the players' map, and tell them (GM)")
    @app_commands.describe(place="What they have learned of")
    async def reveal(self, interaction: discord.Interaction, place: Name) -> None:
        await self.act(interaction, lambda play: places.reveal(play, place), GM_ONLY)

    @group.command(description="Say where the party is, with no time gone (GM)")
    @app_commands.describe(place="Where they are")
    async def here(self, interaction: discord.Interaction, place: Name) -> None:
        await self.act(interaction, lambda play: places.put_party(play, place), GM_ONLY)

    @group.command(name="travel", description="See the way to a place. A GM can then set out")
    @app_commands.describe(to="Where to")
    async def plan(self, interaction: discord.Interaction, to: Name) -> None:
        await self.show(interaction, lambda play: cards.plan(play, travel.route(play, to)))

    @on_press("map.travel")
    async def set_out(self, interaction: discord.Interaction, press: Press) -> None:
        def set_out(play: SuperPlay) -> list[Event]:
            seen, goal, mark, legs = press.args.split(",")
            time_passing.check_clock(play, int(seen))
            return travel.travel(play, travel.previewed(play, goal, mark)[: int(legs) + 1])

        await self.act(interaction, set_out, GM_ONLY)

    @autocomplete(show_map, "place")
    @autocomplete(add, "name")
    @autocomplete(link, "start")
    @autocomplete(link, "end")
    @autocomplete(unlink, "start")
    @autocomplete(unlink, "end")
    @autocomplete(remove, "place")
    @autocomplete(here, "place")
    @autocomplete(plan, "to")
    async def place_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: places.names(places.seen_by_caller(play))
        )

    @autocomplete(reveal, "place")
    async def hidden_places(self, interaction: discord.Interaction, typed: str) -> Choices:
        def hidden(play: SuperPlay) -> list[str]:
            return [each.name for each in play.state.world.map.places.values() if not each.known]

        return await self.suggest(interaction, typed, hidden, GM_ONLY)

    @autocomplete(add, "neighborhood")
    @autocomplete(neighborhood, "name")
    async def neighborhoods(self, interaction: discord.Interaction, typed: str) -> Choices:
        def names(play: SuperPlay) -> list[str]:
            return [each.name for each in play.state.world.map.neighborhoods.values()]

        return await self.suggest(interaction, typed, names, GM_ONLY)

    @autocomplete(neighborhood, "encounters")
    async def tables(self, interaction: discord.Interaction, typed: str) -> Choices:
        def names(play: SuperPlay) -> list[str]:
            return [table.name for table in collection.every_table(play, TABLES).values()]

        return await self.suggest(interaction, typed, names, GM_ONLY)

    async def _draw(self, member_id: int, city: Map) -> bytes:
        if member_id in self._waiting or len(self._waiting) >= MAX_WAITING:
            raise Refusal("I am busy drawing another map. Ask again in a few seconds.")
        self._waiting.add(member_id)
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self.bot.slow_thread, picture, city)
        finally:
            self._waiting.remove(member_id)
