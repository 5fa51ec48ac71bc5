import pytest

from tests.support.games.squad import begin


@pytest.fixture
async def table(empty_table):
    """A Zombie Squad campaign with a GM, and the survivors Ada and Bo."""
    await begin(empty_table)
    return empty_table
