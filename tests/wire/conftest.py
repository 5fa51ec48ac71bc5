import pytest
import pytest_asyncio

from tests.support.loopback import TOKEN, open_loopback
from tests.wire.tables import errors_in, open_table

PATIENT = 60  # seconds to acknowledge, so that a busy machine fails no test


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    """One process serves all of a file's tests."""
    async with open_loopback(tmp_path_factory.mktemp("wire"), seconds=None) as discord:
        await discord.start()
        yield discord


@pytest.fixture
def discord(running):
    running.deadline = PATIENT
    running.limits.lift()
    before = len(running.processes.log)
    yield running
    running.faults.mend()
    running.gateway_delay = 0
    log = running.processes.log[before:]
    assert not errors_in(log), log
    assert not any(token in log for token in [TOKEN, *running.interactions, *running.webhooks])


@pytest_asyncio.fixture(loop_scope="module")
async def table(discord):
    """A Super Dead campaign with a GM, and the hero Volt."""
    return await open_table(discord)


@pytest.fixture
async def own_discord(tmp_path):
    """For a test that starts and stops the process itself."""
    async with open_loopback(tmp_path, seconds=300) as discord:
        discord.deadline = PATIENT
        discord.limits.lift()
        yield discord
