import os
import re

import pytest

from bot.api.permissions import FOR_VOICES, NEEDED
from bot.host.settings import CannotStart, Settings
from db.admin.migrate import migrate
from tests.support.databases import RUINS, released
from tests.support.loopback import TOKEN, open_loopback


async def ending(process):
    _, errors = await process.communicate()
    return process.returncode, errors.decode()


@pytest.mark.skipif(os.name != "posix", reason="SIGTERM")
async def test_it_starts_from_dotenv_keeps_a_second_copy_out_and_stops_on_sigterm(tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nSUPERDEAD_LOG_LEVEL=debug\n")
    async with open_loopback(tmp_path) as discord:
        first = await discord.launch()
        identity = await discord.identified.get()
        assert (identity["intents"], identity["shard"]) == (1, [0, 1])
        await discord.until(lambda: "power" in discord.synced)

        code, said = await ending(await discord.launch())
        assert (code, said.count("\n")) == (1, 1)
        assert "Another superdead-bot is using" in said

        first.terminate()
        code, log = await ending(first)
    [database] = tmp_path.rglob("superdead.db")
    assert code == 0
    assert f"Database: {database}" in log
    asked = NEEDED | FOR_VOICES
    assert f"client_id=42&scope=bot+applications.commands&permissions={asked.value}" in log
    assert log.rstrip().endswith("Stopped")
    assert not any(word in log for word in [TOKEN, "Traceback", "ERROR", "WARNING"])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "stale"}, "Discord rejected DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": TOKEN, "SUPERDEAD_DATABASE": "file/x.db"}, "Can't write"),
        ({"DISCORD_TOKEN": TOKEN, "SUPERDEAD_DATABASE": "folder"}, "Can't write the database"),
        ({"DISCORD_TOKEN": TOKEN, "SUPERDEAD_LOG_LEVEL": "loud"}, "Use one of DEBUG"),
        ({"DISCORD_TOKEN": TOKEN, "SUPERDEAD_BACKUPS": "-1"}, "how many daily backups"),
    ],
)
async def test_a_failed_start_is_one_clear_line(tmp_path, settings, cause):
    (tmp_path / "file").touch()
    (tmp_path / "folder").mkdir()
    async with open_loopback(tmp_path) as discord:
        code, said = await ending(await discord.launch(**settings))
    [line] = [line for line in said.splitlines() if not re.search(r"\d\d:\d\d.*INFO", line)]
    assert code == 1
    assert cause in line


async def test_a_damaged_database_is_one_line_and_costs_no_login(tmp_path):
    migrate(database := released(tmp_path))
    RUINS["garbled"][0](database)
    async with open_loopback(tmp_path) as discord:
        settings = {"DISCORD_TOKEN": TOKEN, "SUPERDEAD_DATABASE": str(database)}
        code, said = await ending(await discord.launch(**settings))
    assert (code, said.count("\n")) == (1, 1)
    assert all(words in said for words in [f"{database} is damaged", "superdead-bot restore"])
    assert not discord.rest.responses


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["DISCORD_TOKEN", "SUPERDEAD_DATABASE", "SUPERDEAD_LOG_LEVEL"]:
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=abc",
        b"\xef\xbb\xbfDISCORD_TOKEN=abc\r\n",
        b'\n# mine\nexport discord_token = "abc" \n',
    ],
)
def test_dotenv_reads_as_people_save_it(folder, saved):
    (folder / ".env").write_bytes(saved)
    assert Settings.read().token == "abc"


def test_a_dotenv_in_another_encoding_is_named_as_the_cause(folder):
    (folder / ".env").write_text("DISCORD_TOKEN=abc", encoding="utf-16")
    with pytest.raises(CannotStart, match="UTF-8"):
        Settings.read()


def test_the_environment_wins_over_dotenv(folder, monkeypatch):
    (folder / ".env").write_text("DISCORD_TOKEN=file")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert Settings.read().token == "environment"
