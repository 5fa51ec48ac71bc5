"""`backup`, `restore` and `forget`, as a host types them."""

import asyncio
import io
import json
import os
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.cli import main
from tests.support.databases import contents, files, released, sql
from tests.support.loopback import open_loopback


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("SUPERDEAD_DATABASE", "superdead.db")
    return tmp_path / "superdead.db"


@pytest.fixture
def command(database, monkeypatch, capsys):
    """Returns what it printed, with its complaint if it had one."""
    monkeypatch.setattr(main, "start_logging", lambda: None)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.argv", ["superdead-bot", *map(str, arguments)])
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        try:
            main.main()
        except SystemExit as ending:
            return "".join([*capsys.readouterr(), f"FAILED {ending.code}"])
        return capsys.readouterr().out

    return run


@pytest.fixture
def ids(tmp_path):
    [(guild_id, gms, players)] = sql(
        released(tmp_path), "SELECT guild_id, gms, players FROM campaign LIMIT 1"
    )
    return {"guild": guild_id, "gm": json.loads(gms)[0], "volt": json.loads(players)[0]}


async def test_backups_made_under_play_are_whole_and_one_is_played_on(tmp_path, command):
    async with open_loopback(tmp_path) as discord:
        discord.limits.lift()
        channel, gm = discord.channel(), discord.member("gm")
        players = [discord.member(f"player{number}") for number in range(40)]
        process = await discord.start()
        await discord.run(gm, channel, "campaign start")
        await discord.run(gm, channel, "timer start", label="Fuse", time="1h")
        answered, made = [], []

        async def play():
            while True:
                player = players[len(answered) % len(players)]
                interaction = discord.send(player, channel, "roll", dice="1d6")
                assert "1d6" in (await interaction.answer()).text
                answered.append(interaction.id)

        playing = asyncio.create_task(play())
        while len(made) < 5:
            await discord.until(lambda: len(answered) > 5 * len(made) or playing.done())
            before = list(answered)
            made.append(Path((await asyncio.to_thread(command, "backup")).strip()))
            kept = contents(made[-1])
            assert set(before) <= {value for row in kept["journal"] for value in row if value}
            assert sql(made[-1], "PRAGMA foreign_key_check") == []
        assert not playing.done()
        playing.cancel()

        for refused in [("restore", made[0]), ("forget", "--user", gm.id, "--yes")]:
            assert "Another superdead-bot is using" in command(*refused)
        await discord.run(gm, channel, "timer cancel", timer="Fuse")
        process.kill()
        await process.wait()
        said = command("restore", made[0])
        assert all(words in said for words in ["Restored", "superdead-replaced-"])
        await discord.start()
        assert "Fuse" in (await discord.run(gm, channel, "timer list")).text
    assert "ERROR" not in discord.processes.log


@pytest.mark.parametrize(
    "arguments", [["backup"], ["forget", "--guild", 10**17], ["restore", "typo.db"]]
)
def test_none_of_them_makes_a_database(command, tmp_path, arguments):
    assert "FAILED superdead-bot: There is no database at" in command(*arguments)
    assert not list(tmp_path.glob("*.db"))


@pytest.mark.parametrize("typed", ["", "\n", "no\n", "y es\n"])
def test_forget_says_what_it_would_erase_and_needs_a_yes(command, database, ids, typed):
    before = database.read_bytes()
    said = command("forget", "--user", ids["volt"], typed=typed)
    assert all(words in said for words in ["5 characters", "1 saved roll", "Nothing was erased"])
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    ("option", "whose", "erased"),
    [
        ("--user", "volt", "5 characters"),
        ("--user", "gm", "only GM in channel"),
        ("--guild", "guild", "5 campaigns"),
    ],
)
def test_forget_says_what_it_erased_and_where_that_still_is(command, ids, option, whose, erased):
    said = command("forget", option, ids[whose], typed="Yes\n").partition("Erased for")[2]
    assert erased in said
    assert "the automatic ones in" in said
    forms = [str(ids[whose]).encode(), ids[whose].to_bytes(8, "big")]
    holders = [name for name, data in files(Path()).items() if any(f in data for f in forms)]
    assert holders == ["superdead-before-0002.db"]
    assert "Nothing is stored" in command("forget", option, ids[whose], "--yes")


def test_forget_clears_what_lingers_of_a_deleted_campaign(command, database, ids):
    emptied = [f"DELETE FROM {table}" for table in contents(database) if "alembic" not in table]
    sql(database, "PRAGMA secure_delete=OFF", *emptied)
    assert str(ids["gm"]).encode() in database.read_bytes()
    assert "Nothing is stored" in command("forget", "--user", ids["gm"])
    assert str(ids["gm"]).encode() not in database.read_bytes()


@pytest.mark.parametrize("typed", ["1", "volt", "-" + "1" * 18, "9" * 19, "1" * 18 + ".0"])
def test_forget_takes_only_a_discord_id(command, database, ids, typed):
    before = database.read_bytes()
    assert "17 to 19 digits" in command("forget", f"--user={typed}", "--yes")
    assert database.read_bytes() == before


def test_forget_clears_the_copy_that_a_killed_restore_left(command, database, ids):
    (draft := database.with_name("superdead.db.x1.partial")).write_bytes(database.read_bytes())
    assert "Erased" in command("forget", "--user", ids["volt"], "--yes")
    assert not draft.exists()


def test_a_forget_that_ctrl_c_cuts_short_says_so_and_ends_next_time(command, database, ids):
    arguments = ["forget", "--user", ids["volt"], "--yes"]
    with patch("db.admin.erase.rewrite", side_effect=KeyboardInterrupt):
        assert "FAILED superdead-bot: Stopped before it had finished" in command(*arguments)
    assert "FAILED" not in command(*arguments)
    assert str(ids["volt"]).encode() not in database.read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="other users' homes")
def test_a_path_that_leads_nowhere_is_one_line(command, monkeypatch):
    monkeypatch.setenv("SUPERDEAD_DATABASE", "~no-such-user/superdead.db")
    assert "FAILED superdead-bot: SUPERDEAD_DATABASE leads to no file" in command("backup")
