"""Abilities, advancements, minions and the Hivemind."""

from collections.abc import Iterable
from typing import Literal

from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, suggests
from cogs.games.undead.cog import Note, PackName, UndeadCog, continued, undead
from cogs.kit.options import Name, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose, read_list
from rules.core.refusal import Refusal
from rules.games.undead.heroes import advancement, creation, hivemind, minions
from rules.games.undead.model.book import ACTIONS, USES, Upgrade
from rules.games.undead.model.state import UndeadPlay
from rules.games.undead.rolls import abilities, occasions

_ACTIONS = "Its best action, then two more, with commas"


class Powers(UndeadCog):
    @undead.command(description="Use an ability, a supply or a defense, and pay for it")
    @app_commands.describe(ability="Which", choice="What it is used on, or for")
    @acts()
    def use(
        self,
        play: UndeadPlay,
        ability: Name,
        choice: Note | None = None,
        character: Yours | None = None,
    ) -> list[Event]:
        return abilities.use(play, characters.acting(play, character), ability, choice)

    @undead.command(description="Spend an advancement on a dot or an ability")
    @app_commands.describe(choice="An action or an ability")
    @acts()
    def advance(
        self, play: UndeadPlay, choice: Name, character: Yours | None = None
    ) -> list[Event]:
        return advancement.advance(play, characters.acting(play, character), choice)

    @undead.command(name="minions", description="Raise a pack, improve it or dismiss it")
    @app_commands.describe(
        name="A new name raises a pack",
        actions=_ACTIONS,
        upgrade="One to add",
        morale="Give it morale",
        temporary="For this phase. It takes a spell or a pick",
        dismiss="Let it go",
    )
    @acts()
    def muster(
        self,
        play: UndeadPlay,
        name: PackName,
        actions: Note = "",
        upgrade: Upgrade | None = None,
        morale: bool = False,
        temporary: bool = False,
        dismiss: bool = False,
        character: Yours | None = None,
    ) -> list[Event]:
        who = characters.acting(play, character)
        if dismiss:
            return minions.dismiss(play, who, name)
        ranked = creation.read_actions(actions)
        return minions.muster(play, who, name, ranked, upgrade, morale=morale, temporary=temporary)

    @undead.command(description="Hivemind: make a host or change form")
    @app_commands.describe(
        do="Spawn for a stress, take a victim, wear an adventurer, or rampage",
        name="The host's",
        actions=_ACTIONS,
        upgrade="When taking a victim",
        replacing="A host to give up",
        tier="The adventurer's",
        features="A mastermind's, one for each tier, with commas",
    )
    @acts()
    def hive(
        self,
        play: UndeadPlay,
        do: Literal["spawn", "take", "mastermind", "rampage"],
        name: Name | None = None,
        actions: Note = "",
        upgrade: Upgrade | None = None,
        replacing: PackName | None = None,
        tier: Range[int, 1, 4] = 1,
        features: Note = "",
        character: Yours | None = None,
    ) -> list[Event]:
        who = characters.acting(play, character)
        ranked = creation.read_actions(actions)
        if do == "rampage":
            return hivemind.rampage(play, who)
        if name is None:
            raise Refusal("Say what the host is called, with the name option.")
        if do == "take":
            return hivemind.take(play, who, name, ranked, upgrade, replacing)
        if upgrade:
            raise Refusal("Only taking a victim brings an upgrade. Leave that option out.")
        if do == "spawn":
            return hivemind.spawn(play, who, name, ranked, replacing)
        return hivemind.mastermind(play, who, name, ranked, tier, read_list(features), replacing)

    @suggests(use, "ability")
    def use_names(self, play: UndeadPlay, filled: Namespace) -> Iterable[str]:
        who = characters.acting(play, filled.character)
        return [each.name for each in occasions.ready(play, who)]

    @suggests(use, "choice")
    def use_choices(self, play: UndeadPlay, filled: Namespace) -> list[str]:
        who = characters.acting(play, filled.character)
        name = choose(filled.ability or "", list(USES), "ability")
        return list(occasions.choices(play, who, USES[name]))

    @suggests(advance, "choice")
    def advancements(self, play: UndeadPlay, filled: Namespace) -> Iterable[str]:
        return advancement.options(characters.acting(play, filled.character).sheet)

    @suggests(muster, "actions")
    @suggests(hive, "actions")
    def ranked_actions(self, typed: str) -> Iterable[str]:
        return continued(typed, ACTIONS)

    @suggests(hive, "features")
    def feature_names(self, typed: str) -> Iterable[str]:
        return continued(typed, hivemind.FEATURES)
