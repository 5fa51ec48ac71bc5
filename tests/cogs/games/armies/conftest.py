import pytest

from tests.support.games.armies import begin


@pytest.fixture
async def table(empty_table):
    """An Unknown Armies campaign with a GM, and the survivors Ada and Bo."""
    await begin(empty_table)
    return empty_table
