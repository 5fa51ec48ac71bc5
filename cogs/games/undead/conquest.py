"""`/conquest`: all that the board's buttons do, with the options that they leave out."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import ROLLED, Faces, Name
from bot.interactions.autocomplete import Choices, autocomplete, choices
from bot.interactions.request import ASIDE, GM_ONLY
from bot.ui.controls import Form
from cogs.games.undead.cards import desk
from cogs.games.undead.cog import YOURS, GameCog, Note
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.undead.conquest import cycle, moves, raids
from rules.games.undead.model.book import BOOK, DOMAINS, Action, Domain, Plan
from rules.games.undead.model.state import Theme, UndeadPlay
from rules.games.undead.world import board, domains, factions, founding


class ConquestCommands(GameCog):
    conquest = app_commands.Group(name="conquest", description="Undead Awakening's campaign")

    @conquest.command(description="Begin from a theme's sandbox, or write your own (GM)")
    @app_commands.describe(
        theme="Leave it out to start from scratch", focus="The domain to start at 2"
    )
    async def setup(
        self,
        interaction: discord.Interaction,
        theme: Theme | None = None,
        focus: Domain | None = None,
    ) -> None:
        def form(play: UndeadPlay) -> Form:
            domains.during(play, "unset")
            return desk.setup_form(focus)

        if theme:
            await self.act(
                interaction, lambda play: founding.from_theme(play, theme, focus), GM_ONLY
            )
        else:
            await self.show(interaction, form, GM_ONLY)

    @conquest.command(name="board", description="Bring the board to the bottom of this channel")
    async def repost(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, lambda play: [board.post(play)], ASIDE)

    @conquest.command(description="Launch a raid, and roll its engagement (GM)")
    @app_commands.describe(
        domain="Where they want power",
        plan="How",
        faction="Whose faction they hit, if not that domain's",
        zombies="Everyone starts as a zombie",
        rolled=ROLLED,
    )
    async def raid(
        self,
        interaction: discord.Interaction,
        domain: Domain,
        plan: Plan,
        faction: Domain | None = None,
        zombies: bool = False,
        rolled: Faces | None = None,
    ) -> None:
        def launch(play: UndeadPlay) -> list[Event]:
            return raids.launch(play, domain, plan, faction, as_zombies=zombies)

        await self.act(interaction, launch, GM_ONLY, rolled)

    @conquest.command(description="Take the raid's power: a rating or an ability")
    @app_commands.describe(choice="Which")
    async def power(self, interaction: discord.Interaction, choice: Name) -> None:
        await self.act(interaction, lambda play: raids.gain_power(play, choice))

    @conquest.command(description="End the raid or the final conquest (GM)")
    @app_commands.describe(won="Whether the dead won")
    async def end(self, interaction: discord.Interaction, won: bool) -> None:
        await self.act(interaction, lambda play: raids.finish(play, won=won), GM_ONLY)

    @conquest.command(description="Roll the aftermath, and burn the Candle (GM)")
    @app_commands.describe(
        dice="More for keeping to the plan", faction="Who gains any secret defense", rolled=ROLLED
    )
    async def aftermath(
        self,
        interaction: discord.Interaction,
        dice: Range[int, 1, 3],
        faction: Domain | None = None,
        rolled: Faces | None = None,
    ) -> None:
        await self.act(interaction, lambda p: cycle.aftermath(p, dice, faction), GM_ONLY, rolled)

    @conquest.command(description="Make a conquest move")
    @app_commands.describe(
        move="Which",
        choice="A faction to spy on, a ritual, a way back…",
        action="For Creep or Summon",
        character=YOURS,
        rolled=ROLLED,
    )
    @app_commands.choices(move=choices({k: f"{k.title()}: {v}" for k, v in BOOK.moves.items()}))
    async def move(
        self,
        interaction: discord.Interaction,
        move: str,
        choice: Name | None = None,
        action: Action | None = None,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        await self.act_as(
            interaction, character, lambda p, who: moves.make(p, who, move, choice, action), rolled
        )

    @conquest.command(description="Make a domain's roll for this conquest phase")
    @app_commands.describe(domain="Which", rolled=ROLLED)
    async def roll(
        self, interaction: discord.Interaction, domain: Domain, rolled: Faces | None = None
    ) -> None:
        await self.act(interaction, lambda play: cycle.roll_domain(play, domain), rolled=rolled)

    @conquest.command(name="next", description="End the conquest phase, with its recovery (GM)")
    async def next_cycle(self, interaction: discord.Interaction) -> None:
        await self.act(interaction, cycle.end_conquest, GM_ONLY)

    @conquest.command(description="Threaten, free, empower or dominate a domain (GM)")
    @app_commands.describe(
        domain="Which", do="What happens to it", threat="Rolled unless you write it"
    )
    async def tide(
        self,
        interaction: discord.Interaction,
        domain: Domain,
        do: Literal["threaten", "free", "empower", "dominate"],
        threat: Name | None = None,
    ) -> None:
        def turn(play: UndeadPlay) -> list[Event]:
            if do == "threaten":
                return cycle.place_threat(play, domain, threat)
            rule = {"free": raids.beat_threat, "empower": cycle.empower, "dominate": raids.dominate}
            return rule[do](play, domain)

        await self.act(interaction, turn, GM_ONLY)

    @conquest.command(description="Add, reveal, confront or remove a faction's defense (GM)")
    @app_commands.describe(domain="Whose faction", do="What", name="A new one is rolled without it")
    async def defense(
        self,
        interaction: discord.Interaction,
        domain: Domain,
        do: Literal["add", "add in secret", "reveal", "confront", "remove"],
        name: Name | None = None,
    ) -> None:
        def change(play: UndeadPlay) -> list[Event]:
            if do.startswith("add"):
                return factions.add(play, domain, name, secret=do != "add")
            if name is None:
                raise Refusal("Say which defense, with the name option.")
            defense = factions.find(play, domain, name, secret_first=do == "reveal")
            return factions.change(play, defense.id, do)

        await self.act(interaction, change, GM_ONLY)

    @conquest.command(description="Write down the dark plan")
    @app_commands.describe(text="What it has all been for")
    async def plan(self, interaction: discord.Interaction, text: Note) -> None:
        await self.act(interaction, lambda play: raids.agree(play, text))

    @conquest.command(description="Begin the final conquest (GM)")
    @app_commands.describe(rolled=ROLLED)
    async def final(self, interaction: discord.Interaction, rolled: Faces | None = None) -> None:
        await self.act(interaction, raids.begin_final, GM_ONLY, rolled)

    @autocomplete(power, "choice")
    async def powers(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, board.powers)

    @autocomplete(move, "choice")
    async def move_choices(self, interaction: discord.Interaction, typed: str) -> Choices:
        move = interaction.namespace.move or ""
        return await self.suggest_for(
            interaction, typed, lambda p, who: moves.choices(p, who, move)
        )

    @autocomplete(move, "character")
    async def movers(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)

    @autocomplete(defense, "name")
    async def defense_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        def names(play: UndeadPlay) -> list[str]:
            domain = choose(interaction.namespace.domain or "", DOMAINS, "domain")
            return [each.name for each in play.state.conquest.front(domain).defenses]

        return await self.suggest(interaction, typed, names, GM_ONLY)
