"""Every way to throw dice for a character."""

import discord
from discord import app_commands

from bot.app.cog import ROLLED, Faces, Name
from bot.interactions.autocomplete import Choices, autocomplete
from cogs.games.undead.cards.tray import Tray, tray_card
from cogs.games.undead.cog import YOURS, Bonus, Note, Tier, UndeadCog, continued, undead
from rules.campaigns import characters
from rules.core.parsing import read_list
from rules.core.refusal import Refusal
from rules.games.undead.model.book import ACTIONS, Action, Effect, Kind, Position
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import rolls, teamwork
from rules.games.undead.rolls.twists import Attempt

_SHARED = {
    "using": "Toggles, with commas: Essence, Go hard, Dark bargain, your abilities",
    "bonus": "Dice to add or take off",
    "character": YOURS,
    "rolled": ROLLED,
}
_RISKS = {"position": "How bad it can go", "effect": "How much it can do", "clock": "One to tick"}
_PACK = "Minions or a host, to roll in your place"
_KINDS: dict[str, Kind] = {
    "resist": "resist",
    "cast": "spell",
    "brew": "concoction",
    "knell": "knell",
}


class Rolls(UndeadCog):
    async def attempt(
        self,
        interaction: discord.Interaction,
        name: str | None,
        attempt: Attempt,
        rolled: str | None,
    ) -> None:
        await self.act_as(
            interaction, name, lambda play, who: rolls.roll(play, who, attempt), rolled
        )

    @undead.command(description="Roll an action. With no options, pick it all from menus")
    @app_commands.describe(
        action="What to roll", assist="Who helps", pack=_PACK, **_RISKS, **_SHARED
    )
    async def roll(
        self,
        interaction: discord.Interaction,
        action: Action | None = None,
        position: Position | None = None,
        effect: Effect = "default",
        using: Note = "",
        assist: Name | None = None,
        clock: Name | None = None,
        pack: Name | None = None,
        bonus: Bonus = 0,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        def tray(play: UndeadPlay) -> Tray:
            if using or assist or clock or pack or bonus or rolled:
                raise Refusal("Those options go with an action. Name one, or leave them out.")
            return Tray(characters.acting(play, character).id, position=position, effect=effect)

        if action is None:
            await self.show(interaction, lambda play: tray_card(play, tray(play)))
            return
        toggles = read_list(using)
        attempt = Attempt(
            action, "action", position, effect, toggles, pack, bonus, 1, assist, clock
        )
        await self.attempt(interaction, character, attempt, rolled)

    @undead.command(description="Resist a consequence, for stress")
    @app_commands.describe(action="How", death="It would destroy you", pack="A host", **_SHARED)
    async def resist(
        self,
        interaction: discord.Interaction,
        action: Action,
        using: Note = "",
        death: bool = False,
        pack: Name | None = None,
        bonus: Bonus = 0,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        attempt = Attempt(
            action, "resist", using=read_list(using), pack=pack, bonus=bonus, against_death=death
        )
        await self.attempt(interaction, character, attempt, rolled)

    @undead.command(description="Invoke a spell")
    @app_commands.describe(tier="1 unless you choose", pack=_PACK, **_RISKS, **_SHARED)
    async def cast(
        self,
        interaction: discord.Interaction,
        tier: Tier = 1,
        position: Position | None = None,
        effect: Effect = "default",
        using: Note = "",
        clock: Name | None = None,
        pack: Name | None = None,
        bonus: Bonus = 0,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        attempt = Attempt(
            "invoke", "spell", position, effect, read_list(using), pack, bonus, tier, clock=clock
        )
        await self.attempt(interaction, character, attempt, rolled)

    @undead.command(description="Tinker up a concoction from your supply")
    @app_commands.describe(tier="1 unless you choose", **_SHARED)
    async def brew(
        self,
        interaction: discord.Interaction,
        tier: Tier = 1,
        using: Note = "",
        bonus: Bonus = 0,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        attempt = Attempt("tinker", "concoction", using=read_list(using), bonus=bonus, tier=tier)
        await self.attempt(interaction, character, attempt, rolled)

    @undead.command(description="Take one last action as you are destroyed")
    @app_commands.describe(action="What to roll", **_SHARED)
    async def knell(
        self,
        interaction: discord.Interaction,
        action: Action,
        using: Note = "",
        bonus: Bonus = 0,
        character: Name | None = None,
        rolled: Faces | None = None,
    ) -> None:
        attempt = Attempt(action, "knell", using=read_list(using), bonus=bonus)
        await self.attempt(interaction, character, attempt, rolled)

    @undead.command(description="Lead a roll that others can join. The best result stands")
    @app_commands.describe(
        action="What everyone rolls",
        using=_SHARED["using"],
        join="Join the open roll instead",
        character=YOURS,
    )
    async def team(
        self,
        interaction: discord.Interaction,
        action: Action,
        using: Note = "",
        join: bool = False,
        character: Name | None = None,
    ) -> None:
        rule = teamwork.join_newest if join else teamwork.team_up
        await self.act_as(
            interaction, character, lambda p, who: rule(p, who, action, read_list(using))
        )

    @autocomplete(roll, "using")
    @autocomplete(resist, "using")
    @autocomplete(cast, "using")
    @autocomplete(brew, "using")
    @autocomplete(knell, "using")
    @autocomplete(team, "using")
    async def toggle_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        filled, command = interaction.namespace, interaction.command
        kind = _KINDS.get(command.name if command else "", "action")

        def toggles(play: UndeadPlay, who: Awakened) -> list[str]:
            attempts = [
                Attempt(a, kind, pack=filled.pack) for a in ACTIONS if filled.action in (a, None)
            ]
            names = (name for each in attempts for name in rolls.toggles(play, who, each))
            return continued(typed, dict.fromkeys(names))

        return await self.suggest_for(interaction, "", toggles)

    @autocomplete(roll, "clock")
    @autocomplete(cast, "clock")
    async def clocks_to_tick(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.running_clocks(interaction, typed)

    @autocomplete(roll, "pack")
    @autocomplete(resist, "pack")
    @autocomplete(cast, "pack")
    async def rolling_packs(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.packs(interaction, typed)

    @autocomplete(roll, "assist")
    async def helpers(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(
            interaction, typed, lambda play: [each.name for each in characters.on_stage(play)]
        )

    @autocomplete(roll, "character")
    @autocomplete(resist, "character")
    @autocomplete(cast, "character")
    @autocomplete(brew, "character")
    @autocomplete(knell, "character")
    @autocomplete(team, "character")
    async def rollers(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)
