"""Abilities, advancements, minions and the Hivemind."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app.cog import Name
from bot.interactions.autocomplete import Choices, autocomplete
from cogs.games.undead.cog import YOURS, Note, UndeadCog, continued, undead
from rules.core.events import Event
from rules.core.parsing import choose, read_list
from rules.core.refusal import Refusal
from rules.games.undead.heroes import advancement, creation, hivemind, minions
from rules.games.undead.model.book import ACTIONS, USES, Upgrade
from rules.games.undead.model.state import Awakened, UndeadPlay
from rules.games.undead.rolls import abilities, effects

_ACTIONS = "Its best action, then two more, with commas"


class Powers(UndeadCog):
    @undead.command(description="Use an ability, a supply or a defense, and pay for it")
    @app_commands.describe(ability="Which", choice="What it is used on, or for", character=YOURS)
    async def use(
        self,
        interaction: discord.Interaction,
        ability: Name,
        choice: Note | None = None,
        character: Name | None = None,
    ) -> None:
        await self.act_as(
            interaction, character, lambda play, who: abilities.use(play, who, ability, choice)
        )

    @undead.command(description="Spend an advancement on a dot or an ability")
    @app_commands.describe(choice="An action or an ability", character=YOURS)
    async def advance(
        self, interaction: discord.Interaction, choice: Name, character: Name | None = None
    ) -> None:
        await self.act_as(
            interaction, character, lambda p, who: advancement.advance(p, who, choice)
        )

    @undead.command(name="minions", description="Raise a pack, improve it or dismiss it")
    @app_commands.describe(
        name="A new name raises a pack",
        actions=_ACTIONS,
        upgrade="One to add",
        morale="Give it morale",
        temporary="Raised by a spell, for this phase",
        dismiss="Let it go",
        character=YOURS,
    )
    async def muster(
        self,
        interaction: discord.Interaction,
        name: Name,
        actions: Note = "",
        upgrade: Upgrade | None = None,
        morale: bool = False,
        temporary: bool = False,
        dismiss: bool = False,
        character: Name | None = None,
    ) -> None:
        def change(play: UndeadPlay, who: Awakened) -> list[Event]:
            if dismiss:
                return minions.dismiss(who, name)
            ranked = creation.read_actions(actions)
            return minions.muster(
                play, who, name, ranked, upgrade, morale=morale, temporary=temporary
            )

        await self.act_as(interaction, character, change)

    @undead.command(description="Hivemind: make a host or change form")
    @app_commands.describe(
        do="Spawn for a stress, take a victim, wear an adventurer, or rampage",
        name="The host's",
        actions=_ACTIONS,
        upgrade="When taking a victim",
        replacing="A host to give up",
        tier="The adventurer's",
        features="A mastermind's, one for each tier, with commas",
        character=YOURS,
    )
    async def hive(
        self,
        interaction: discord.Interaction,
        do: Literal["spawn", "take", "mastermind", "rampage"],
        name: Name | None = None,
        actions: Note = "",
        upgrade: Upgrade | None = None,
        replacing: Name | None = None,
        tier: Range[int, 1, 4] = 1,
        features: Note = "",
        character: Name | None = None,
    ) -> None:
        def shift(play: UndeadPlay, who: Awakened) -> list[Event]:
            ranked = creation.read_actions(actions)
            if do == "rampage":
                return hivemind.rampage(who)
            if name is None:
                raise Refusal("Say what the host is called, with the name option.")
            if do == "take":
                return hivemind.take(play, who, name, ranked, upgrade, replacing)
            if upgrade:
                raise Refusal("Only taking a victim brings an upgrade. Leave that option out.")
            if do == "spawn":
                return hivemind.spawn(play, who, name, ranked, replacing)
            return hivemind.mastermind(
                play, who, name, ranked, tier, read_list(features), replacing
            )

        await self.act_as(interaction, character, shift)

    @autocomplete(use, "ability")
    async def use_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_for(
            interaction,
            typed,
            lambda play, who: [each.name for each in abilities.usable(play, who)],
        )

    @autocomplete(use, "choice")
    async def use_choices(self, interaction: discord.Interaction, typed: str) -> Choices:
        def options(play: UndeadPlay, who: Awakened) -> list[str]:
            name = choose(interaction.namespace.ability or "", list(USES), "ability")
            return list(effects.choices(play, who, USES[name]))

        return await self.suggest_for(interaction, typed, options)

    @autocomplete(advance, "choice")
    async def advancements(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_for(
            interaction, typed, lambda _, who: advancement.options(who.sheet)
        )

    @autocomplete(muster, "actions")
    @autocomplete(hive, "actions")
    async def ranked_actions(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, "", lambda _: continued(typed, ACTIONS))

    @autocomplete(hive, "features")
    async def feature_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, "", lambda _: continued(typed, hivemind.FEATURES))

    @autocomplete(muster, "name")
    @autocomplete(hive, "replacing")
    async def held_packs(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.packs(interaction, typed)

    @autocomplete(use, "character")
    @autocomplete(advance, "character")
    @autocomplete(muster, "character")
    @autocomplete(hive, "character")
    async def wielders(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.yours(interaction, typed)
