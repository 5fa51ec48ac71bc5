"""`/map`: the point crawl. Travel is previewed before anything is public."""

from collections.abc import Iterable, Sequence
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.client import Bot
from bot.app.handlers import acts, shows, suggests
from bot.interactions.request import ANYONE, GM_ONLY, ActionRequest
from bot.interactions.responder import answering
from bot.ui.cards import Card
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import SuperDeadCog
from cogs.games.superdead.world.cards import maps as cards
from cogs.games.superdead.world.cards.drawing import picture
from cogs.kit.options import Name
from cogs.kit.slow_work import SlowWork
from db.core.session import Session
from rules.core.events import Event
from rules.core.parsing import existing_or_new
from rules.core.refusal import Refusal
from rules.games.superdead.model import people
from rules.games.superdead.model.state import SuperPlay
from rules.games.superdead.model.world import LONGEST_WALK, MILE, Map
from rules.games.superdead.world import places, safe_house, time_passing, travel
from rules.record import notes
from rules.tables import collection

MAX_WAITING = 10


class Maps(SuperDeadCog):
    group = app_commands.Group(name="map", description="Places, routes and travel")

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._slow = SlowWork(bot.slow_thread, MAX_WAITING, "drawing another map")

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
                card = cards.chart(
                    city,
                    await self._slow.do(interaction.user.id, partial(picture, city)),
                    whole=whole,
                )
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
    @acts(GM_ONLY)
    def add(
        self,
        play: SuperPlay,
        name: Name,
        neighborhood: Name | None = None,
        note: Range[str, 1, notes.TEXT_LENGTH] | None = None,
        known: bool | None = None,
    ) -> list[Event]:
        meant = existing_or_new(name, places.names(play.state.world.map), "place")
        return places.add(play, meant, neighborhood, note, known=known)

    @group.command(description="Join two places by a route, or change one (GM)")
    @app_commands.describe(
        start="One end",
        end="The other",
        miles="20 minutes each. One for a new route unless you choose",
        hidden="Keep it off the players' map even when they know both ends",
    )
    @acts(GM_ONLY)
    def link(
        self,
        play: SuperPlay,
        start: Name,
        end: Name,
        miles: Range[float, 0.05, LONGEST_WALK / MILE] | None = None,
        hidden: bool | None = None,
    ) -> list[Event]:
        return places.link(play, start, end, miles, hidden=hidden)

    @group.command(description="Take away the route between two places (GM)")
    @app_commands.describe(start="One end", end="The other")
    @acts(GM_ONLY)
    def unlink(self, play: SuperPlay, start: Name, end: Name) -> list[Event]:
        return places.unlink(play, start, end)

    @group.command(description="Take a place and its routes off the map (GM)")
    @app_commands.describe(place="Which one")
    @acts(GM_ONLY)
    def remove(self, play: SuperPlay, place: Name) -> list[Event]:
        return places.remove(play, place)

    @group.command(description="Add or change a neighborhood and its encounter table (GM)")
    @app_commands.describe(
        name="A new one or an old one",
        encounters="Its table. Make one with /table add",
        visited="Whether its first-visit encounter is spent",
        remove="Forget it, and keep its places",
    )
    @acts(GM_ONLY)
    def neighborhood(
        self,
        play: SuperPlay,
        name: Name,
        encounters: Name | None = None,
        visited: bool | None = None,
        remove: bool = False,
    ) -> list[Event]:
        if remove:
            return places.remove_neighborhood(play, name)
        return places.set_neighborhood(play, name, encounters, visited=visited)

    @group.command(description="Put a place on the players' map, and tell them (GM)")
    @app_commands.describe(place="What they have learned of")
    @acts(GM_ONLY)
    def reveal(self, play: SuperPlay, place: Name) -> list[Event]:
        return places.reveal(play, place)

    @group.command(description="Say where the party is, with no time gone (GM)")
    @app_commands.describe(place="Where they are")
    @acts(GM_ONLY)
    def here(self, play: SuperPlay, place: Name) -> list[Event]:
        return places.put_party(play, place)

    @group.command(name="travel", description="See the way to a place. A GM can then set out")
    @app_commands.describe(to="Where to")
    @shows()
    def plan(self, play: SuperPlay, to: Name) -> Card:
        return cards.plan(play, travel.route(play, to))

    @acts(GM_ONLY, on=actions.MAP_TRAVEL)
    def set_out(self, play: SuperPlay, seen: int, goal: str, mark: str, legs: int) -> list[Event]:
        time_passing.check_clock(play, seen)
        return travel.travel(play, travel.previewed(play, goal, mark)[: legs + 1])

    @group.command(
        name="safehouse", description="See the safe house and its stash, or as a GM, set it up"
    )
    @app_commands.describe(
        place="GM: make this the safe house",
        residents="GM: your NPCs who live there, with commas, or none",
        stock="GM: add to its stash, such as 10 rations, rope",
        food="GM: everyone eats one Rations a day",
    )
    async def home(
        self,
        interaction: discord.Interaction,
        place: Name | None = None,
        residents: Range[str, 1, 1000] | None = None,
        stock: Range[str, 1, 500] | None = None,
        food: bool | None = None,
    ) -> None:
        if place or residents or stock or food is not None:
            await self.act(
                interaction,
                lambda play: safe_house.arrange(play, place, residents, stock, food=food),
                GM_ONLY,
            )
        else:
            await self.show(interaction, safe_house.show)

    @acts(on=actions.STASH_PUT)
    def put(self, play: SuperPlay, hero_id: str, values: Sequence[str]) -> list[Event]:
        return [
            *safe_house.put(play, people.acting_id(play, hero_id), values),
            safe_house.show(play),
        ]

    @acts(on=actions.STASH_TAKE)
    def take(self, play: SuperPlay, hero_id: str, values: Sequence[str]) -> list[Event]:
        return [
            *safe_house.take(play, people.acting_id(play, hero_id), values),
            safe_house.show(play),
        ]

    @suggests(home, "place")
    @suggests(show_map, "place")
    @suggests(add, "name")
    @suggests(link, "start")
    @suggests(link, "end")
    @suggests(unlink, "start")
    @suggests(unlink, "end")
    @suggests(remove, "place")
    @suggests(here, "place")
    @suggests(plan, "to")
    def place_names(self, play: SuperPlay) -> Iterable[str]:
        return places.names(places.seen_by_caller(play))

    @suggests(reveal, "place", GM_ONLY)
    def hidden_places(self, play: SuperPlay) -> list[str]:
        return [each.name for each in play.state.world.map.places.values() if not each.known]

    @suggests(add, "neighborhood", GM_ONLY)
    @suggests(neighborhood, "name", GM_ONLY)
    def neighborhoods(self, play: SuperPlay) -> list[str]:
        return [each.name for each in play.state.world.map.neighborhoods.values()]

    @suggests(neighborhood, "encounters", GM_ONLY)
    def tables(self, play: SuperPlay) -> list[str]:
        return [table.name for table in collection.every_table(play).values()]
