"""Starting a campaign, and choosing its GMs, settings and house rules."""

from collections.abc import Iterable, Sequence
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range

from bot.app.handlers import shows, suggests
from bot.interactions.autocomplete import Choices, autocomplete, choices
from bot.interactions.request import GM_ONLY, GM_OR_ORGANISER, WHOLE_RECORD, Policy
from bot.interactions.responder import answering
from bot.ui.cards import Card
from cogs.campaigns.cards import campaigns as cards
from cogs.campaigns.cards.face_counts import face_counts
from cogs.campaigns.keeping import Keeping
from cogs.campaigns.moving import Moving
from cogs.kit import channel_checks
from cogs.kit.options import Name
from db.core.schema import EntryKind
from db.core.session import Session
from db.queries import guilds, journal
from rules.campaigns import members, settings
from rules.core.campaign import Ping
from rules.core.events import Event
from rules.core.parsing import NOTE_LENGTH, matching, read_name
from rules.core.play import AnyPlay
from rules.core.refusal import Refusal
from rules.dice.modifiers import MAX_SIDES
from rules.registry import DEFAULT_GAME, GAMES

_PINGS = {
    Ping.PLAYERS.value: "the players and GMs",
    Ping.ROLE.value: "a role",
    Ping.HERE.value: "@here",
    Ping.NOBODY.value: "nobody",
}


class Campaigns(Keeping, Moving):
    campaign = Keeping.campaign

    @campaign.command(description="Start a campaign in this channel, with you as its GM")
    @app_commands.describe(
        game=f"{DEFAULT_GAME.title} unless you choose",
        name="What to call the campaign",
        opening="A setting to start in, or how the outbreak began",
    )
    @app_commands.choices(game=choices({key: game.title for key, game in GAMES.items()}))
    async def start(
        self,
        interaction: discord.Interaction,
        game: str = DEFAULT_GAME.key,
        name: Name | None = None,
        opening: Range[str, 1, NOTE_LENGTH] | None = None,
    ) -> None:
        async def start(session: Session, play: AnyPlay) -> Sequence[Event]:
            await channel_checks.check_starter(session, interaction)
            if name:
                play.campaign.settings.name = read_name(name)
            return members.start(play, opening)

        policy = Policy(starts=GAMES[game], kind=EntryKind.BARRIER)
        if await self.act_on_record(interaction, start, policy):
            await channel_checks.check_new_campaign(interaction)

    @autocomplete(start, "opening")
    async def openings(self, interaction: discord.Interaction, typed: str) -> Choices:
        openings = GAMES.get(interaction.namespace.game, DEFAULT_GAME).openings
        offered = choices(openings.suggestions if openings else [])
        return matching(typed, offered, lambda choice: choice.name)

    @campaign.command(description="See the GMs, or add or remove one")
    @app_commands.describe(add="A new GM, who will see every secret", remove="A GM to remove")
    async def gms(
        self,
        interaction: discord.Interaction,
        add: discord.Member | None = None,
        remove: discord.User | None = None,
    ) -> None:
        def change(play: AnyPlay) -> list[Event]:
            if add and add.bot:
                raise Refusal("A bot can't be a GM. Name a person.")
            return members.change_gms(
                play,
                add.id if add else None,
                remove.id if remove else None,
                manages_server=interaction.permissions.manage_guild,
            )

        if add or remove:
            await self.act(interaction, change, Policy(kind=EntryKind.BARRIER))
        else:
            await self.show(interaction, cards.gm_list)

    @campaign.command(description="Stop being pinged by this campaign, or remove a player")
    @app_commands.describe(player="GM: someone to remove. Their characters stay, off stage")
    async def leave(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        if player and player.id != interaction.user.id:
            await self.act(interaction, lambda p: members.remove(p, player.id), GM_OR_ORGANISER)
        else:
            await self.act(interaction, members.leave)

    @campaign.command(description="Bring one of your campaigns in this server to this channel (GM)")
    @app_commands.describe(campaign="Needed only if you have several")
    async def move(
        self, interaction: discord.Interaction, campaign: Range[str, 1, 100] | None = None
    ) -> None:
        async with answering(interaction):
            if await self.move_here(interaction, campaign):
                await channel_checks.check_permissions(interaction)

    autocomplete(move, "campaign")(Moving.suggest_campaigns)

    @campaign.command(description="See the settings, or change them (GM)")
    @app_commands.describe(
        name="What to call the campaign",
        ping="Whom a timer pings",
        role="The role that a timer pings",
        dm_minutes="Delete secret DMs after this many minutes; 0 keeps them",
        pace="By post: beats for minutes, one declaration a round, and standing orders",
        reminder_hours="By post, remind whoever is awaited after this long; 0 never does",
        auto_resolve="By post, a round resolves by itself once everyone has declared",
    )
    @app_commands.choices(ping=choices(_PINGS))
    async def settings(
        self,
        interaction: discord.Interaction,
        name: Name | None = None,
        ping: str | None = None,
        role: discord.Role | None = None,
        dm_minutes: Range[int, 0, 10080] | None = None,
        pace: Literal["live", "by post"] | None = None,
        reminder_hours: Range[int, 0, 720] | None = None,
        auto_resolve: bool | None = None,
    ) -> None:
        def configure(play: AnyPlay) -> list[Event]:
            return settings.configure(
                play,
                name=name,
                ping=channel_checks.allowed_ping(interaction, ping, role),
                role_id=role.id if role else None,
                dm_minutes=dm_minutes,
                by_post=None if pace is None else pace == "by post",
                reminder_hours=reminder_hours,
                auto_resolve=auto_resolve,
            )

        given = (name, ping, role, dm_minutes, pace, reminder_hours, auto_resolve)
        if all(option is None for option in given):
            await self.show(interaction, lambda play: cards.settings(play.campaign.settings))
        else:
            await self.act(interaction, configure, GM_OR_ORGANISER)

    @campaign.command(description="See the house rules, or change one (GM)")
    @app_commands.describe(name="The house rule", value="Its new value")
    async def rules(
        self, interaction: discord.Interaction, name: Name | None = None, value: Name | None = None
    ) -> None:
        def view(play: AnyPlay) -> Card:
            if value:
                raise Refusal("Say which house rule that value is for, with the name option.")
            return cards.house_rules(
                [settings.find_house_rule(play, name)] if name else settings.house_rules(play)
            )

        if name and value:
            await self.act(
                interaction, lambda play: settings.set_house_rule(play, name, value), GM_ONLY
            )
        else:
            await self.show(interaction, view)

    @suggests(rules, "name")
    def house_rule_names(self, play: AnyPlay) -> Iterable[str]:
        return [rule.name for rule in settings.house_rules(play)]

    @suggests(rules, "value")
    def house_rule_values(self, play: AnyPlay, filled: Namespace) -> Iterable[str]:
        name = filled.name or ""
        return settings.find_house_rule(play, name).values

    @campaign.command(description="See the faces that this table has thrown, beside a fair die's")
    @app_commands.describe(sides="The most thrown dice unless you choose", player="Only their dice")
    @shows(WHOLE_RECORD)
    async def dice(
        self,
        session: Session,
        play: AnyPlay,
        sides: Range[int, 2, MAX_SIDES] | None = None,
        player: discord.User | None = None,
    ) -> Card:
        player_id = player.id if player else None
        thrown = await journal.public_faces(session, play.campaign_id, player_id)
        return face_counts(thrown, sides, player_id)

    @campaign.command(description="Limit starting campaigns to one role (Manage Server)")
    @app_commands.describe(role="Leave it out to let anyone start one")
    async def restrict(
        self, interaction: discord.Interaction, role: discord.Role | None = None
    ) -> None:
        async with answering(interaction) as answer:
            if not (interaction.guild_id and interaction.permissions.manage_guild):
                raise Refusal("That needs the Manage Server permission. Ask a server admin.")
            role_id = role.id if role and not role.is_default() else None
            async with self.bot.store.write() as session:
                await guilds.set_starter_role(session, interaction.guild_id, role_id)
            who = f"<@&{role_id}> and server managers" if role_id else "Anyone"
            await answer.private(Card(lines=[f"{who} can start campaigns in this server."]))
