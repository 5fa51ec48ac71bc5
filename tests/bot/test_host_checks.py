"""The checks that need no Discord: this machine, the day's logins, and the daily backups."""

import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import PureWindowsPath
from unittest.mock import MagicMock, patch

import discord
import pytest

from bot.host import doctor
from bot.host.logins import seconds_to_wait
from db.admin import backups
from db.admin.migrate import migrate
from db.core.integrity import UnusableDatabase
from tests.support.databases import RUINS, contents, released

DAY = 24 * 60 * 60
NOW = datetime(2030, 1, 2, tzinfo=UTC)


def test_an_old_sqlite_is_named(monkeypatch):
    assert doctor.sqlite_support().verdict == "ok"
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "too old" in doctor.sqlite_support().words


def test_a_python_with_no_certificates_is_told_how_to_get_them(tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    assert "ca-certificates" in doctor.certificates().words


def test_an_older_database_is_left_as_it_is(tmp_path, monkeypatch):
    before = (database := released(tmp_path)).read_bytes()
    monkeypatch.setenv("SUPERDEAD_DATABASE", str(database))
    assert "upgrades it" in doctor.database().words
    assert database.read_bytes() == before


@pytest.mark.parametrize("seconds_a_crash", [0.1, 3, 60])
def test_a_crash_loop_never_spends_the_days_logins(seconds_a_crash):
    left, clock = 1000, 0
    while True:
        limits = {"total": 1000, "remaining": left, "max_concurrency": 1}
        wait = seconds_to_wait(
            discord.SessionStartLimits(**limits, reset_after=(DAY - clock) * 1000)
        )
        assert (wait == 0) == (left >= 500)
        if (clock := clock + wait + seconds_a_crash) >= DAY:
            break
        left -= 1
    assert left >= 20


@pytest.mark.parametrize("kept", [1, 7])
def test_a_backup_is_made_each_day_and_only_older_dailies_go(tmp_path, kept):
    migrate(database := released(tmp_path))
    by_hand = backups.back_up(database, None, NOW)
    days = [NOW + timedelta(days=number) for number in range(9)]
    made = [backups.back_up_daily(database, kept, day) for day in days]
    assert backups.back_up_daily(database, kept, days[-1] + timedelta(hours=23)) is None
    before_upgrade = by_hand.with_name("superdead-before-0002.db")
    assert set(by_hand.parent.iterdir()) == {by_hand, before_upgrade, *made[-kept:]}
    assert contents(made[-1]) == contents(database)


def test_a_damaged_database_never_pushes_out_a_good_backup(tmp_path):
    migrate(database := released(tmp_path))
    good = backups.back_up_daily(database, 1, NOW)
    RUINS["garbled"][0](database)
    with pytest.raises(UnusableDatabase, match="damaged"):
        backups.back_up_daily(database, 1, NOW + timedelta(days=1))
    assert list(good.parent.glob("*daily*")) == [good]


def test_a_backup_to_a_windows_share_is_addressed_with_no_host(tmp_path):
    draft = MagicMock(**{"absolute.return_value": PureWindowsPath("//nas/share/x.db")})
    with patch.object(backups, "reading") as reading, patch.object(backups, "connect") as connect:
        connect().execute().fetchall.return_value = [("ok",)]
        backups._copy(tmp_path, draft)
    reading().__enter__().execute.assert_called_with("VACUUM INTO ?", ["file:////nas/share/x.db"])
