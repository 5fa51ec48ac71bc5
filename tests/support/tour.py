"""Everything that a curious player can do, for the twin tests."""

from importlib import import_module
from pkgutil import iter_modules

from discord import app_commands

from tests.support import tours

PLAYER_TOUR = [
    stop
    for module in iter_modules(tours.__path__)
    for stop in import_module(f"{tours.__name__}.{module.name}").TOUR
]


def leaf_commands(bot):
    return [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


async def tour(table):
    """Run every command and every autocomplete as Volt's player."""
    table.offer_every_game()
    commands = leaf_commands(table.env.bot)
    assert {name for name, _, _ in PLAYER_TOUR} == {each.qualified_name for each in commands}
    for name, dice, options in PLAYER_TOUR:
        table.dice.faces.extend(dice)
        await table.volt.run(name, **options)
        table.dice.faces.clear()  # a fight or the hour may have left some unthrown
    for command in commands:
        for option in command.parameters:
            if option.autocomplete:
                await table.volt.suggestions(command.qualified_name, option.display_name)
    await table.gm.run("session resume")
