"""`/zombie`."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.handlers import acts, shows, suggests
from bot.interactions.autocomplete import choices
from bot.interactions.request import GM_ONLY, RATE_LIMITED
from bot.ui.controls import Form, Question
from cogs.games.superdead.combat.cog import Feet, distance
from cogs.games.superdead.common import actions
from cogs.games.superdead.common.cog import Actor, SuperDeadCog
from cogs.kit import listings
from cogs.kit.options import Name, Rolled, Who
from rules.campaigns import members, timers
from rules.campaigns.whereabouts import naming
from rules.core.events import Event
from rules.games.superdead.combat import hordes, roster
from rules.games.superdead.combat.battlefield import positions
from rules.games.superdead.combat.battlefield.events import Deterrent
from rules.games.superdead.combat.battlefield.noise import make_noise, regroup
from rules.games.superdead.combat.battlefield.positions import Ground
from rules.games.superdead.combat.muster import MAX_ZOMBIES
from rules.games.superdead.harm import bites, turning
from rules.games.superdead.model.book import BOOK
from rules.games.superdead.model.fight import HORDE, Kind
from rules.games.superdead.model.items import Band
from rules.games.superdead.model.ranges import USUAL_FEET
from rules.games.superdead.model.state import SuperPlay


class Zombies(SuperDeadCog):
    zombie = app_commands.Group(name="zombie", description="Bites, noise, hordes and flight")

    @zombie.command(description="Make a noise. What it draws, and when, is rolled in secret")
    @app_commands.describe(
        level="The nearest match for the sound",
        night="By the game clock unless you choose",
        waves="They come in waves instead of all together",
    )
    @app_commands.choices(level=choices({key: key.title() for key in BOOK.noises}))
    @acts(RATE_LIMITED)
    def noise(
        self,
        play: SuperPlay,
        level: str,
        night: bool | None = None,
        waves: bool = False,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        members.join(play)
        return make_noise(play, level, night=night, in_waves=waves)

    @zombie.command(description="Someone is bitten. The outcome goes to the GM in secret")
    @app_commands.describe(target="Your hero unless you choose; a GM may type any name")
    @acts(RATE_LIMITED)
    def bite(
        self, play: SuperPlay, target: Actor | None = None, rolled: Rolled | None = None
    ) -> list[Event]:
        return bites.bite(play, target)

    @zombie.command(description="See every bite and its outcome, privately (GM)")
    async def infections(self, interaction: discord.Interaction) -> None:
        await listings.show(self, interaction, "infections")

    @zombie.command(description="Tell the table a bite's outcome (GM)")
    @app_commands.describe(target="Who was bitten")
    @acts(GM_ONLY)
    def reveal(self, play: SuperPlay, target: Name) -> list[Event]:
        return bites.reveal(play, bites.find(play, target))

    @suggests(reveal, "target", GM_ONLY)
    def victim_names(self, play: SuperPlay) -> list[str]:
        return [bites.victim_name(play, each) for each in bites.infections(play)]

    @zombie.command(description="Put zombies in this channel's fight, or start one with them (GM)")
    @app_commands.rename(band="range")
    @app_commands.describe(
        count="How many",
        kind="Shamblers unless you choose",
        band="Close unless you choose",
        powers="Makes each a mutant, such as Fire +2",
        hidden="The table can't see them yet",
    )
    @acts(GM_ONLY)
    def spawn(
        self,
        play: SuperPlay,
        count: Range[int, 1, MAX_ZOMBIES] = 1,
        kind: Kind = "shambler",
        band: Band = "close",
        powers: Range[str, 1, 300] | None = None,
        hidden: bool = False,
        feet: Feet | None = None,
    ) -> list[Event]:
        return hordes.spawn(play, count, kind, distance(band, feet), powers, hide=hidden)

    @zombie.command(description="A horde appears, and the chase is on (GM)")
    @app_commands.rename(band="range")
    @app_commands.describe(size="The table isn't told", band="Near unless you choose")
    @acts(GM_ONLY)
    def horde(
        self,
        play: SuperPlay,
        size: Range[int, HORDE, MAX_ZOMBIES],
        band: Band = "near",
        who: Who | None = None,
    ) -> list[Event]:
        return hordes.spawn(naming(play, who), size, "shambler", USUAL_FEET[band], None, hide=False)

    @zombie.command(description="The party runs for it. The table sees only how that goes (GM)")
    @app_commands.describe(obvious="They take the obvious way out")
    @acts(GM_ONLY)
    def flee(
        self, play: SuperPlay, obvious: bool = False, rolled: Rolled | None = None
    ) -> list[Event]:
        return hordes.flee(play, obvious=obvious)

    @zombie.command(description="Drop something heavy on them (GM)")
    @app_commands.rename(thing="with")
    @app_commands.describe(thing="What lands on them", target="The largest group unless you choose")
    @app_commands.choices(
        thing=choices(
            {
                name: f"{name} (lifted by a total of {row.total})"
                for name, row in BOOK.crushes.items()
            }
        )
    )
    @acts(GM_ONLY)
    def crush(
        self, play: SuperPlay, thing: str, target: Name | None = None, rolled: Rolled | None = None
    ) -> list[Event]:
        return hordes.crush(play, thing, target)

    @zombie.command(description="Block them, trap them, or lure them off with a noise (GM)")
    @app_commands.describe(
        how="What the heroes managed",
        rounds="How long a block holds",
        target="All of them unless you choose",
    )
    @acts(GM_ONLY)
    def deter(
        self,
        play: SuperPlay,
        how: Deterrent,
        rounds: Range[int, 1, 100] = 1,
        target: Name | None = None,
    ) -> list[Event]:
        return hordes.deter(play, how, target, rounds)

    @suggests(crush, "target", GM_ONLY)
    @suggests(deter, "target", GM_ONLY)
    def group_names(self, play: SuperPlay) -> dict[str, str]:
        groups = Ground(play, positions.fight_here(play)).zombies
        return {each.id: f"{each.name} ×{each.count}" for each in groups}

    @acts(GM_ONLY, on=actions.NOISE_WAVES)
    def split_into_waves(self, play: SuperPlay, timer_id: str) -> list[Event]:
        return regroup(play, timers.by_id(play, timer_id), count=None, in_waves=True)

    @shows(GM_ONLY, on=actions.NOISE_ASK)
    def ask_count(self, play: SuperPlay, key: str) -> Form:
        return Form(
            "Edit count", actions.NOISE_COUNT, [Question("Zombies still to come", "12", 4)], key
        )

    @acts(GM_ONLY, on=actions.NOISE_COUNT)
    def recount(self, play: SuperPlay, timer_id: str, values: Sequence[str]) -> list[Event]:
        return regroup(play, timers.by_id(play, timer_id), count=values[0], in_waves=False)

    @shows(GM_ONLY, on=actions.BITE_ASK)
    def ask_outcome(self, play: SuperPlay, bite_id: str) -> Form:
        name = bites.victim_name(play, bites.by_id(play, bite_id))
        question = Question("Time to turn, from now", "safe, now, 40m, 8h or 2d", length=50)
        return Form(f"Change: {name}", actions.BITE_CHANGE, [question], bite_id)

    @acts(GM_ONLY, on=actions.BITE_CHANGE)
    def change(self, play: SuperPlay, bite_id: str, values: Sequence[str]) -> list[Event]:
        return bites.change(play, bites.by_id(play, bite_id), values[0])

    @acts(GM_ONLY, on=actions.BITE_TELL)
    def tell(self, play: SuperPlay, bite_id: str) -> list[Event]:
        return bites.tell_victim(play, bites.by_id(play, bite_id))

    @acts(GM_ONLY, on=actions.BITE_REVEAL)
    def press_reveal(self, play: SuperPlay, bite_id: str) -> list[Event]:
        return bites.reveal(play, bites.by_id(play, bite_id))

    @acts(GM_ONLY, on=actions.BITE_CLEAR)
    def clear(self, play: SuperPlay, bite_id: str) -> list[Event]:
        return bites.clear(play, bites.by_id(play, bite_id))

    @acts(GM_ONLY, on=actions.BITE_SYMPTOM)
    def send_symptom(self, play: SuperPlay, bite_id: str) -> list[Event]:
        return turning.send_symptom(play, bites.by_id(play, bite_id))

    @acts(GM_ONLY, on=actions.BITE_TURN)
    def turn(self, play: SuperPlay, bite_id: str) -> list[Event]:
        return turning.turn(play, bites.by_id(play, bite_id))

    @acts(GM_ONLY, on=actions.BITE_RISE)
    def rise(self, play: SuperPlay, bite_id: str, mutant: int) -> list[Event]:
        return roster.rise(play, bite_id, mutant=bool(mutant))

    @acts(GM_ONLY, on=actions.BITE_LIE)
    def let_lie(self, play: SuperPlay, bite_id: str) -> list[Event]:
        play.state.corpses.pop(bite_id, None)
        return []
