"""Everything that a curious player can do, for the twin tests."""

from discord import app_commands

# Each command, with the dice that it throws for Volt and its options. GM commands are refused.
PLAYER_TOUR = [
    ("campaign start", [], {}),
    ("campaign gms", [], {}),
    ("campaign settings", [], {}),
    ("campaign settings", [], {"dm_minutes": 5}),
    ("campaign rules", [], {}),
    ("campaign rules", [], {"name": "bite_seen_by", "value": "everyone"}),
    ("campaign restrict", [], {}),
    ("campaign leave", [], {}),
    ("character random", [1, 2, 3, 4, 1, 1, 2, 1, 1, 2, 1], {"name": "Spare"}),
    ("character switch", [], {"character": "Volt"}),
    ("character show", [], {}),
    ("character show", [], {"character": "Brick"}),
    ("character list", [], {}),
    ("character set", [], {"name": "background", "value": "Law"}),
    ("save", [4], {"attribute": "athletics"}),
    ("power use", [7, 4, 2], {}),
    ("power surge", [7, 4, 2, 9, 1], {}),
    ("zombie infections", [], {}),
    ("zombie reveal", [], {"target": "Volt"}),
    ("zombie reveal", [], {"target": "Nobody"}),
    ("zombie bite", [], {"target": "Brick"}),
    ("zombie noise", [], {"level": "whisper"}),
    ("timer start", [], {"label": "Mine", "time": "1m"}),
    ("timer list", [], {}),
    ("timer change", [], {"timer": "Gunfire", "time": "1m"}),
    ("timer cancel", [], {"timer": "Gunfire"}),
    ("gm screen", [], {}),
    ("gm undo", [], {}),
    ("session pause", [], {}),
    ("session resume", [], {}),
]


def leaf_commands(bot):
    return [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


async def tour(table):
    """Run every command and every autocomplete as Volt's player."""
    commands = leaf_commands(table.env.bot)
    assert {name for name, _, _ in PLAYER_TOUR} == {each.qualified_name for each in commands}
    for name, dice, options in PLAYER_TOUR:
        await table.volt.run(name, *dice, **options)
    for command in commands:
        for option in command.parameters:
            if option.autocomplete:
                await table.volt.suggestions(command.qualified_name, option.display_name)
    await table.gm.run("session resume")
