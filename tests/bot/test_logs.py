"""Faults provoked around a planted secret, in a process that logs as the bot does."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.loopback import TOKEN, open_loopback

SECRET = "TheMayorIsBitten"
PREAMBLE = """
import asyncio, logging, os, sqlite3, threading, warnings
from types import SimpleNamespace
import aiohttp, discord, pydantic, sqlalchemy, yarl
from bot.host.logs import set_level, start_logging
from bot.ui.cards import Card
start_logging()
set_level(logging.DEBUG)
log, secret = logging.getLogger("bot.test"), os.environ["PLANTED"]
url = yarl.URL(f"http://localhost/webhooks/1/{secret}")
def fail(*_): raise KeyError(secret)
def throw(error): raise error
def caught(work):
    try: work()
    except Exception as error: return error
def logged(work): log.error("It failed", exc_info=caught(work))
async def fail_later(): fail()
async def forget_a_task(): asyncio.create_task(fail_later()); await asyncio.sleep(0)
async def call_back(): asyncio.get_running_loop().call_soon(fail, secret); await asyncio.sleep(0)
def chain():
    try: fail()
    except KeyError as error: error.add_note(secret); raise RuntimeError(secret) from error
class Dying:
    __del__ = fail
    def __repr__(self): return secret
"""
# Each fault, and what the log must still say about it.
FAULTS = {
    "logged(fail)": "in fail\nKeyError",
    "logged(chain)": "KeyError\n\nWhich led to",
    "logged(lambda: throw(ExceptionGroup(secret, [caught(lambda: int(secret))])))": "ValueError",
    "logged(lambda: Card(tone=secret, **{secret: 1}))": "Card, enum, extra_forbidden",
    "logged(lambda: open(secret))": "FileNotFoundError: No such file",
    "logged(lambda: sqlite3.connect(':memory:').execute(secret))": "SQLITE_ERROR",
    "logged(lambda: sqlalchemy.create_engine('sqlite://').connect()"
    ".exec_driver_sql('SELECT x, ?', (secret,)))": "sqlalchemy.exc.OperationalError",
    "logged(lambda: throw(aiohttp.InvalidURL(url)))": "InvalidURL",
    "logged(lambda: throw(discord.HTTPException(SimpleNamespace(status=400, reason=secret), "
    "{'code': 50035, 'message': secret})))": "HTTP 400, code 50035",
    "log.debug('It said %s of %r', caught(fail), Card(title=secret))": "KeyError of '[hidden]'",
    "log.warning(caught(fail))": "bot.test: [hidden] from",
    "log.warning('%d wounds', secret)": "%d wounds",
    "logging.getLogger('discord.http').warning('429 on %s for %.2f', str(url), 1.5)": "for 1.50",
    "logging.getLogger('discord.ui.view').error('Ignoring %r', discord.ui.Button(label=secret), "
    "exc_info=caught(fail))": "Ignoring '[hidden]'",
    "logging.getLogger('aiohttp.client').warning(f'Cannot load {secret}')": "aiohttp.client",
    "asyncio.run(forget_a_task())": "nothing was waiting for it",
    "asyncio.run(call_back())": "asyncio: [hidden] from",
    "warnings.warn(secret)": "py.warnings",
    "thread = threading.Thread(target=fail); thread.start(); thread.join()": "Nothing caught this",
    "Dying()": "Nothing caught this",
    "fail()": "Nothing caught this",
}


@pytest.fixture(scope="module")
def logs():
    script = PREAMBLE + "".join(f"os.write(2, b'\\0')\n{fault}\n" for fault in FAULTS)
    environment = {**os.environ, "PLANTED": SECRET}
    ended = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert ended.returncode == 1
    said = ended.stderr.decode().split("\0")[1:]
    return dict(zip(FAULTS, said, strict=True))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_logged_without_its_secret(logs, fault):
    assert SECRET not in logs[fault]
    assert all(words in logs[fault] for words in FAULTS[fault].split("\n"))


async def test_the_real_bots_log_holds_no_token_and_no_secret(tmp_path):
    async with open_loopback(tmp_path) as discord:
        channel, gm = discord.channel(), discord.member("gm")
        process = await discord.start(SUPERDEAD_LOG_LEVEL="DEBUG")
        await discord.run(gm, channel, "campaign start")
        await discord.until(lambda: gm.dm.messages)
        faults = [
            discord.faults.rate_limit("callback", 0.1),
            discord.faults.rate_limit("post", 0.1, at=gm.dm),
            discord.faults.drop("post", at=gm.dm),
        ]
        card = await discord.run(gm, channel, "timer start", label=SECRET, time="1h")
        await discord.until(lambda: any(SECRET in each.text for each in gm.dm.messages))
        faults.append(discord.faults.refuse("callback", 400, code=50035))
        await discord.run(gm, channel, "gm screen")
        discord.gateway.drop(resumable=True)
        await discord.until(lambda: discord.gateway.resumes)

        with closing(sqlite3.connect(discord.database)) as connection, connection:
            connection.execute("UPDATE campaign SET state = json_object('time', ?)", [SECRET])
        assert "went wrong" in (await discord.run(gm, channel, "timer list")).text
        assert "went wrong" in (await discord.press(gm, card, "Cancel")).text
        discord.type(gm, channel, "timer cancel", "timer", SECRET)
        await discord.until(lambda: discord.processes.log.count("ValidationError: ") == 3)
        process.terminate()
        await process.wait()
    log = discord.processes.log
    assert all(fault.strikes for fault in faults)
    assert all(words in log for words in ["rate limited", "in read_campaign", "int_parsing"])
    assert [each for each in [SECRET, TOKEN, *discord.interactions] if each in log] == []
