"""`/conquest`: all that the board's buttons do, with the options that they leave out."""

from collections.abc import Iterable
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import acts, shows, suggests
from bot.interactions.autocomplete import choices
from bot.interactions.request import ASIDE, GM_ONLY
from bot.ui.controls import Form
from cogs.games.undead.cards import desk
from cogs.games.undead.cog import GameCog, Note, Tier
from cogs.kit.options import Name, Rolled, Yours
from rules.campaigns import characters
from rules.core.events import Event
from rules.core.parsing import choose
from rules.core.refusal import Refusal
from rules.games.undead.conquest import cycle, moves, raids
from rules.games.undead.model.book import BOOK, DOMAINS, Action, Domain, Plan
from rules.games.undead.model.state import Theme, UndeadPlay
from rules.games.undead.world import board, domains, factions, founding

_LABEL_LENGTH = 100  # as a suggestion holds


def _breaches(play: UndeadPlay) -> dict[str, str]:
    """Their keys, by name."""
    return {
        f"{each.faction}: {each.name or 'a secret defense'}"[:_LABEL_LENGTH]: each.key
        for each in board.breaches(play)
    }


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

    @conquest.command(description="Say what each domain is like in this world")
    @shows()
    def atmosphere(self, play: UndeadPlay) -> Form:
        domains.during(play, *factions.UNDER_WAY)
        return desk.atmosphere_form(play)

    @conquest.command(name="board", description="Bring the board to the bottom of this channel")
    @acts(ASIDE)
    def repost(self, play: UndeadPlay) -> list[Event]:
        return [board.post(play)]

    @conquest.command(description="Launch a raid, and roll its engagement (GM)")
    @app_commands.describe(
        domain="Where they want power",
        plan="How",
        faction="Whose faction they hit, if not that domain's",
        zombies="Everyone starts as a zombie",
    )
    @acts(GM_ONLY)
    def raid(
        self,
        play: UndeadPlay,
        domain: Domain,
        plan: Plan,
        faction: Domain | None = None,
        zombies: bool = False,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return raids.launch(play, domain, plan, faction, as_zombies=zombies)

    @conquest.command(description="Launch a discovery raid, for advancement (GM)")
    @app_commands.describe(seeking="What they go looking for")
    @acts(GM_ONLY)
    def discovery(self, play: UndeadPlay, seeking: Note) -> list[Event]:
        return raids.discover(play, seeking)

    @conquest.command(description="Take the raid's power: a rating or an ability")
    @app_commands.describe(choice="Which")
    @acts()
    def power(self, play: UndeadPlay, choice: Name) -> list[Event]:
        return raids.gain_power(play, choice)

    @conquest.command(description="End the raid or the final conquest (GM)")
    @app_commands.describe(won="Whether the dead won")
    @acts(GM_ONLY)
    def end(self, play: UndeadPlay, won: bool) -> list[Event]:
        return raids.finish(play, won=won)

    @conquest.command(description="Roll the aftermath, and burn the Candle (GM)")
    @app_commands.describe(
        dice="More for keeping to the plan", faction="Who gains any secret defense"
    )
    @acts(GM_ONLY)
    def aftermath(
        self,
        play: UndeadPlay,
        dice: Range[int, 1, 3],
        faction: Domain | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return cycle.aftermath(play, dice, faction)

    @conquest.command(description="Make a conquest move")
    @app_commands.describe(
        move="Which",
        choice="A faction to spy on, a ritual, a way back…",
        action="For Creep or Summon",
        tier="For Incant, to begin the ritual that the choice names",
    )
    @app_commands.choices(move=choices({k: f"{k.title()}: {v}" for k, v in BOOK.moves.items()}))
    @acts()
    def move(
        self,
        play: UndeadPlay,
        move: str,
        choice: Name | None = None,
        action: Action | None = None,
        tier: Tier | None = None,
        character: Yours | None = None,
        rolled: Rolled | None = None,
    ) -> list[Event]:
        return moves.make(play, characters.acting(play, character), move, choice, action, tier)

    @conquest.command(description="Make a domain's roll for this conquest phase")
    @app_commands.describe(domain="Which")
    @acts()
    def roll(self, play: UndeadPlay, domain: Domain, rolled: Rolled | None = None) -> list[Event]:
        return cycle.roll_domain(play, domain)

    @conquest.command(description="Pick the defense that a domain's success removes")
    @app_commands.describe(defense="Which falls")
    @acts()
    def breach(self, play: UndeadPlay, defense: Note) -> list[Event]:
        if not (offered := _breaches(play)):
            raise Refusal("No defense waits to be picked. It takes a domain roll that succeeds.")
        return factions.pick_breach(play, offered[choose(defense, list(offered), "defense")])

    @conquest.command(name="next", description="End the conquest phase, with its recovery (GM)")
    @acts(GM_ONLY)
    def next_cycle(self, play: UndeadPlay) -> list[Event]:
        return cycle.end_conquest(play)

    @conquest.command(description="Threaten, free, empower or dominate a domain (GM)")
    @app_commands.describe(
        domain="Which", do="What happens to it", threat="Rolled unless you write it"
    )
    @acts(GM_ONLY)
    def tide(
        self,
        play: UndeadPlay,
        domain: Domain,
        do: Literal["threaten", "free", "empower", "dominate"],
        threat: Name | None = None,
    ) -> list[Event]:
        if do == "threaten":
            return cycle.place_threat(play, domain, threat)
        rule = {"free": raids.beat_threat, "empower": cycle.empower, "dominate": raids.dominate}
        return rule[do](play, domain)

    @conquest.command(description="Add, reveal, confront or remove a faction's defense (GM)")
    @app_commands.describe(domain="Whose faction", do="What", name="A new one is rolled without it")
    @acts(GM_ONLY)
    def defense(
        self,
        play: UndeadPlay,
        domain: Domain,
        do: Literal["add", "add in secret", "reveal", "confront", "remove"],
        name: Name | None = None,
    ) -> list[Event]:
        if do.startswith("add"):
            return factions.add(play, domain, name, secret=do != "add")
        if name is None:
            raise Refusal("Say which defense, with the name option.")
        defense = factions.find(play, domain, name, secret_first=do == "reveal")
        return factions.change(play, defense.id, do)

    @conquest.command(description="Write down the dark plan")
    @app_commands.describe(text="What it has all been for")
    @acts()
    def plan(self, play: UndeadPlay, text: Note) -> list[Event]:
        return raids.agree(play, text)

    @conquest.command(description="Begin the final conquest (GM)")
    @acts(GM_ONLY)
    def final(self, play: UndeadPlay, rolled: Rolled | None = None) -> list[Event]:
        return raids.begin_final(play)

    @suggests(power, "choice")
    def powers(self, play: UndeadPlay) -> Iterable[str]:
        return board.powers(play)

    @suggests(move, "choice")
    def move_choices(self, play: UndeadPlay, filled: Namespace) -> Iterable[str]:
        move = filled.move or ""
        return moves.choices(play, characters.acting(play, filled.character), move)

    @suggests(breach, "defense")
    def breachable(self, play: UndeadPlay) -> Iterable[str]:
        return list(_breaches(play))

    @suggests(defense, "name", GM_ONLY)
    def defense_names(self, play: UndeadPlay, filled: Namespace) -> list[str]:
        domain = choose(filled.domain or "", DOMAINS, "domain")
        return [each.name for each in play.state.conquest.front(domain).defenses]
