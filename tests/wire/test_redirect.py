import asyncio
import sys

from tests.support.loopback import open_loopback

_CONNECT = """
import socket, sys
from tests.support.loopback.redirect import HOST, confine
ours, other = map(int, sys.argv[1:])
confine(ours)
socket.socket().connect((HOST, ours))
print("connected")
socket.socket().connect((HOST, other))
"""


async def test_the_process_can_reach_only_its_own_stand_in(tmp_path, pytestconfig):
    async with open_loopback(tmp_path) as ours, open_loopback(tmp_path) as other:
        ports = [str(each.processes.port) for each in (ours, other)]
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _CONNECT, *ports),
            cwd=pytestconfig.rootpath,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        said, errors = await process.communicate()
    assert said.strip() == b"connected"
    assert errors.strip().endswith(b"is not the stand-in")
