import pytest

from tests.support.games.undead import begin


@pytest.fixture
async def table(empty_table):
    """The Doom sandbox with a GM, the Lich Vesper and the Reaver Grist."""
    await begin(empty_table)
    return empty_table
