"""Allow anyway: keeping a refused request, and running it again with the GM's leave."""

from dataclasses import asdict
from typing import Any

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.answer import Offer, refusal_card
from bot.calls import ALLOW_ANYWAY
from bot.cards import Button
from bot.client import Bot
from bot.controls import Press, press_of
from db import stash
from rules.refusal import Barred, Refusal


async def offer(
    bot: Bot, interaction: discord.Interaction, barred: Barred, campaign_id: int | None
) -> Offer:
    request: dict[str, Any]
    if press := press_of(interaction):
        request = {"press": asdict(press)}
    else:
        assert interaction.command is not None
        request = {
            "command": interaction.command.qualified_name,
            "options": dict(iter(interaction.namespace)),
        }
    async with bot.store.write() as session:
        key = stash.put(session, campaign_id, interaction.user.id, request, utcnow())
    allow = Button(label="Allow anyway", action=ALLOW_ANYWAY, args=key, style="danger")
    return Offer(refusal_card(barred).but(campaign_id=campaign_id, rows=[[allow]]))


async def run_again(bot: Bot, interaction: discord.Interaction, key: str) -> None:
    """The request goes down the same road as before, where the press marks it as overruling."""
    async with bot.store.read() as session:
        kept = await stash.get(session, key, interaction.user.id, utcnow())
    if kept is None:
        raise Refusal("That offer has lapsed. Try the action again.")
    if "press" in kept.content:
        press = Press(**kept.content["press"])
        await bot.presses[press.action](interaction, press)
        return
    for command in bot.tree.walk_commands():
        named = command.qualified_name == kept.content["command"]
        if named and isinstance(command, app_commands.Command):
            callback: Any = command.callback
            names = {each.display_name: each.name for each in command.parameters}
            options = {names[shown]: value for shown, value in kept.content["options"].items()}
            await callback(command.binding, interaction, **options)
