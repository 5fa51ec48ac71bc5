"""The process: the client, the action pipeline and the courier. It knows no game."""

from bot.client import create_bot

__all__ = ["create_bot"]
