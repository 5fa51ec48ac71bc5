import logging

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.meaning import recording_cards  # noqa: E402
from tests.support.table import open_table  # noqa: E402

MALFORMED = "code 50035"  # Discord refused a message's shape

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def no_errors_logged(caplog):
    """A test that expects an error in the log takes it out with `caplog.clear()`."""
    yield
    errors = [
        record
        for record in caplog.get_records("call")
        if record.levelno >= logging.ERROR or MALFORMED in record.getMessage()
    ]
    assert not errors, [logging.Formatter().format(record) for record in errors]


@pytest.fixture(autouse=True)
def no_rate_limits(monkeypatch):
    """The simulated clock stands still, so a whole evening's play falls in one second."""
    monkeypatch.setattr("bot.interactions.rate_limits.A_MEMBER", 1_000_000)
    monkeypatch.setattr("bot.interactions.rate_limits.A_SERVER", 1_000_000)


@pytest.fixture(autouse=True)
def cards_are_recorded():
    with recording_cards():
        yield


@pytest.fixture
async def empty_table(tmp_path):
    """Three people in a channel, and no campaign."""
    async with open_table(tmp_path / "test.db") as table:
        yield table


@pytest.fixture
async def table(empty_table):
    """A Super Dead campaign with a GM, and the heroes Volt and Brick."""
    await empty_table.begin()
    return empty_table
