"""The real command, in a folder of its own."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.support.loopback.rest import TOKEN

_REDIRECT = Path(__file__).with_name("redirect.py")


class Processes:
    def __init__(self, folder):
        self.folder = folder
        self.database = folder / "superdead.db"
        self.port = None
        self.script = _REDIRECT
        self.all = []
        self._log = folder / "superdead.log"

    @property
    def log(self):
        """What every process that `host` started has written."""
        return self._log.read_text()

    async def launch(self, arguments, settings, stderr=asyncio.subprocess.PIPE, stdout=None):
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DISCORD_", "SUPERDEAD_"))
        }
        home = {"HOME": str(self.folder), "XDG_DATA_HOME": str(self.folder / "data")}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-W", "ignore", self.script, str(self.port), *arguments),
            cwd=self.folder,
            env={**inherited, **home, **settings},
            stderr=stderr,
            stdout=stdout,
        )
        self.all.append(process)
        return process

    async def host(self, settings):
        usual = {"DISCORD_TOKEN": TOKEN, "SUPERDEAD_DATABASE": str(self.database)}
        with self._log.open("a") as log:  # a pipe that nobody reads would fill
            return await self.launch((), {**usual, **settings}, log)

    def sql(self, query, *parameters):
        """Read-only, so that it never tidies up after a crash before the bot has to."""
        address = f"{self.database.as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True, timeout=30)) as connection:
            return connection.execute(query, parameters).fetchall()

    async def kill_all(self):
        for process in self.all:
            if process.returncode is None:
                process.kill()
                await process.wait()
