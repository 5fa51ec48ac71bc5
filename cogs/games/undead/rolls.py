"""Every way to throw dice for a character."""

from collections.abc import Iterable

import discord
from discord import app_commands
from discord.app_commands import Namespace

from bot.app.handlers import acts, suggests
from bot.interactions.autocomplete import Choices, autocomplete
from cogs.games.undead.cards.tray import tray_card
from cogs.games.undead.cards.tray_picks import Tray
from cogs.games.undead.cog import (
    Bonus,
    ClockName,
    Note,
    PackName,
    Tier,
    UndeadCog,
    continued,
    undead,
)
from cogs.kit.options import Name, Rolled, Yours
from rules.campaigns import characters
from rules.campaigns.whereabouts import EVERYONE
from rules.core.events import Event
from rules.core.parsing import read_list
from rules.core.refusal import Refusal
from rules.games.undead.model.book import ACTIONS, Action, Effect, Kind, Position
from rules.games.undead.model.state import UndeadPlay
from rules.games.undead.rolls import assists, resisting, rolls, teamwork, throws
from rules.games.undead.rolls.twists import Attempt

_SHARED = {
    "using": "Toggles, with commas: Essence, Go hard, Dark bargain, your abilities",
    "bonus": "Dice to add or take off",
}
_RISKS = {"position": "How bad it can go", "effect": "How much it can do", "clock": "One to tick"}
_PACK = "Minions or a host, to roll in your place"
_ASSIST = "An ally to ask for help"
_KINDS: dict[str, Kind] = {
    "resist": "resist",
    "cast": "spell",
    "brew": "concoction",
    "knell": "knell",
}


class Rolls(UndeadCog):
    @undead.command(description="Roll an action. With no options, pick it all from menus")
    @app_commands.describe(action="What to roll", assist=_ASSIST, pack=_PACK, **_RISKS, **_SHARED)
    async def roll(
        self,
        interaction: discord.Interaction,
        action: Action | None = None,
        position: Position | None = None,
        effect: Effect = "default",
        using: Note = "",
        assist: Name | None = None,
        clock: ClockName | None = None,
        pack: PackName | None = None,
        bonus: Bonus = 0,
        character: Yours | None = None,
        rolled: Rolled | None = None,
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
        await self.act(
            interaction,
            lambda play: assists.roll_or_ask(play, characters.acting(play, character), attempt),
            rolled=rolled,
        )

    @undead.command(description="Resist a consequence, for stress")
    @app_commands.describe(
        action="How",
        ally="Whom it is for, or everyone",
        death="It would destroy you",
        pack="A host",
        **_SHARED,
    )
    @acts()
    def resist(
        self,
        play: UndeadPlay,
        action: Action,
        using: Note = "",
        ally: Name | None = None,
        death: bool = False,
        pack: PackName | None = None,
        bonus: Bonus = 0,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        attempt = Attempt(
            action,
            "resist",
            using=read_list(using),
            pack=pack,
            bonus=bonus,
            against_death=death,
            ally=ally,
        )
        return rolls.roll(play, characters.acting(play, character), attempt)

    @undead.command(description="Invoke a spell")
    @app_commands.describe(
        tier="1 unless you choose", assist=_ASSIST, pack=_PACK, **_RISKS, **_SHARED
    )
    @acts()
    def cast(
        self,
        play: UndeadPlay,
        tier: Tier = 1,
        position: Position | None = None,
        effect: Effect = "default",
        using: Note = "",
        assist: Name | None = None,
        clock: ClockName | None = None,
        pack: PackName | None = None,
        bonus: Bonus = 0,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        attempt = Attempt(
            "invoke", "spell", position, effect, read_list(using), pack, bonus, tier, assist, clock
        )
        return assists.roll_or_ask(play, characters.acting(play, character), attempt)

    @undead.command(description="Tinker up a concoction from your supply")
    @app_commands.describe(
        tier="1 unless you choose", assist=_ASSIST, pack="A host", **_RISKS, **_SHARED
    )
    @acts()
    def brew(
        self,
        play: UndeadPlay,
        tier: Tier = 1,
        position: Position | None = None,
        effect: Effect = "default",
        using: Note = "",
        assist: Name | None = None,
        clock: ClockName | None = None,
        pack: PackName | None = None,
        bonus: Bonus = 0,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        attempt = Attempt(
            "tinker",
            "concoction",
            position,
            effect,
            read_list(using),
            pack,
            bonus,
            tier,
            assist,
            clock,
        )
        return assists.roll_or_ask(play, characters.acting(play, character), attempt)

    @undead.command(description="Take one last action as you are destroyed")
    @app_commands.describe(action="What to roll", **_SHARED)
    @acts()
    def knell(
        self,
        play: UndeadPlay,
        action: Action,
        using: Note = "",
        bonus: Bonus = 0,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        attempt = Attempt(action, "knell", using=read_list(using), bonus=bonus)
        return rolls.roll(play, characters.acting(play, character), attempt)

    @undead.command(description="Lead a roll that others can join. The best result stands")
    @app_commands.describe(
        action="What everyone rolls",
        join="Join the open roll instead",
        pack="A host",
        **_RISKS,
        **_SHARED,
    )
    @acts()
    def team(
        self,
        play: UndeadPlay,
        action: Action,
        position: Position | None = None,
        effect: Effect = "default",
        using: Note = "",
        join: bool = False,
        clock: ClockName | None = None,
        pack: PackName | None = None,
        bonus: Bonus = 0,
        character: Yours | None = None,
    ) -> list[Event]:
        who = characters.acting(play, character)
        attempt = Attempt(
            action, "action", position, effect, read_list(using), pack, bonus, clock=clock
        )
        if join:
            return teamwork.join(play, teamwork.newest(play, action), who, attempt)
        return teamwork.team_up(play, who, attempt)

    @autocomplete(roll, "using")
    @autocomplete(resist, "using")
    @autocomplete(cast, "using")
    @autocomplete(brew, "using")
    @autocomplete(knell, "using")
    @autocomplete(team, "using")
    async def toggle_names(self, interaction: discord.Interaction, typed: str) -> Choices:
        filled, command = interaction.namespace, interaction.command
        kind = _KINDS.get(command.name if command else "", "action")

        def toggles(play: UndeadPlay) -> list[str]:
            who = characters.acting(play, filled.character)
            attempts = [
                Attempt(a, kind, pack=filled.pack) for a in ACTIONS if filled.action in (a, None)
            ]
            names = (name for each in attempts for name in throws.toggles(play, who, each))
            return continued(typed, dict.fromkeys(names))

        return await self.suggest(interaction, "", toggles)

    @suggests(roll, "assist")
    @suggests(cast, "assist")
    @suggests(brew, "assist")
    def helpers(self, play: UndeadPlay, filled: Namespace) -> Iterable[str]:
        return [
            each.name for each in rolls.helpers(play, characters.acting(play, filled.character))
        ]

    @suggests(resist, "ally")
    def wards(self, play: UndeadPlay, filled: Namespace) -> Iterable[str]:
        wards = resisting.wards(play, characters.acting(play, filled.character))
        return [*(each.name for each in wards), *([EVERYONE] if wards else [])]
