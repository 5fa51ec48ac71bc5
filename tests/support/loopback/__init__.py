"""A stand-in for Discord's gateway and REST API on 127.0.0.1, for the real process to play on."""

from tests.support.loopback.rest import TOKEN
from tests.support.loopback.stand_in import Loopback, open_loopback

__all__ = ["TOKEN", "Loopback", "open_loopback"]
