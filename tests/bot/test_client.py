"""The command tree and the client, against Discord's limits."""

import re

import discord

from bot.api import permissions
from tests.support.table import text
from tests.support.tour import leaf_commands


def walk(node):
    yield node
    for child in node.get("options", []):
        yield from walk(child)


async def test_the_whole_tree_is_within_discords_limits(empty_table):
    tree = empty_table.env.bot.tree
    typed = tree.get_commands(type=discord.AppCommandType.chat_input)
    roots = [command.to_dict(tree) for command in typed]
    assert 0 < len(roots) <= 100
    for root in roots:
        size = 0
        for node in walk(root):
            assert re.fullmatch(r"[a-z_-]{1,32}", node["name"])
            assert 1 < len(node["description"]) <= 100, node["name"]
            assert len(node.get("options", [])) <= 25
            choices = node.get("choices", [])
            assert len(choices) <= 25
            assert not (choices and node.get("autocomplete"))
            words = [str(choice[part]) for choice in choices for part in ("name", "value")]
            assert all(len(word) <= 100 for word in words)
            size += len(node["name"]) + len(node["description"]) + sum(map(len, words))
        assert size <= 8000, root["name"]


async def test_every_typed_option_has_a_length_limit(empty_table):
    for command in leaf_commands(empty_table.env.bot):
        for option in command.parameters:
            if option.type is discord.AppCommandOptionType.string and not option.choices:
                assert option.max_value, f"/{command.qualified_name} {option.name}"


async def test_campaign_commands_are_for_guild_installs_only(empty_table):
    tree = empty_table.env.bot.tree
    roots = {command.name: command.to_dict(tree) for command in tree.get_commands()}
    for name in ["campaign", "character", "gm", "session", "timer", "zombie"]:
        assert (roots[name]["contexts"], roots[name]["integration_types"]) == ([0], [0])
    for name in ["save", "power", "roll", "macro", "odds"]:
        assert (roots[name]["contexts"], roots[name]["integration_types"]) == ([0, 1, 2], [0, 1])


async def test_it_shards_by_itself_with_no_privileged_intent(empty_table):
    bot = empty_table.env.bot
    assert isinstance(bot, discord.AutoShardedClient)
    assert bot.intents == discord.Intents(guilds=True)


def test_missing_permissions_are_named_as_discord_names_them():
    assert permissions.missing(permissions.NEEDED) == []
    assert permissions.missing(discord.Permissions(embed_links=True)) == [
        "View Channel",
        "Send Messages",
        "Attach Files",
        "Send Messages in Threads",
    ]


async def test_a_button_that_no_release_knows_explains_itself(table):
    await table.volt.run("zombie bite", 9)
    del table.env.bot.presses["bite.reveal"]
    assert "older version" in text(await table.gm.press(table.gm.dms[-1], "Reveal"))
