"""Runs the installed `superdead-bot` script, able to reach the stand-in and nothing else.

python -P redirect.py PORT [ARGUMENT ...]
"""

import runpy
import socket
import sys
import sysconfig
from pathlib import Path

import discord
import yarl
from discord.gateway import DiscordWebSocket

HOST = "127.0.0.1"


def confine(port):
    connect = socket.socket.connect

    def connect_to_the_stand_in(self, address):
        if address != (HOST, port):
            raise PermissionError(f"{address} is not the stand-in")
        return connect(self, address)

    def look_nothing_up(host, *_arguments, **_options):
        raise PermissionError(f"{host} is not the stand-in")

    socket.socket.connect = connect_to_the_stand_in
    socket.getaddrinfo = look_nothing_up
    discord.http.Route.BASE = f"http://{HOST}:{port}"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/ws")


if __name__ == "__main__":
    confine(int(sys.argv.pop(1)))
    runpy.run_path(str(Path(sysconfig.get_path("scripts"), "superdead-bot")), run_name="__main__")
