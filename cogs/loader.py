"""The bot's one extension. It loads the shared features, and each game in `rules.registry`."""

import asyncio
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from bot.app.client import Bot
from bot.ui.features import Feature
from cogs.kit.options import complete_options
from rules.dice.parsing import parser
from rules.registry import GAMES

_SHARED = ("cogs.campaigns", "cogs.dice", "cogs.shared", "cogs.voices")


async def setup(bot: Bot) -> None:
    # Rules read dice inside a transaction, which is no place to wait for the grammar.
    await asyncio.to_thread(parser)
    for package in _SHARED:
        bot.registry.shared.append(await _load(bot, package))
    for key in GAMES:
        bot.registry.games[key] = await _load(bot, f"cogs.games.{key}")


async def _load(bot: Bot, package: str) -> Any:
    feature: Feature = import_module(f"{package}.feature").FEATURE
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        if ".cards." in module.name:
            bot.registry.add_cards(import_module(module.name))
    for make in feature.cogs:
        complete_options(cog := make(bot))
        await bot.add_cog(cog)
    return feature
