"""The process: the client, the action pipeline and the outbox. It knows no game."""

from bot.app.client import create_bot

__all__ = ["create_bot"]
