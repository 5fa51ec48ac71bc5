import pytest

from tests.support.voices import allow_the_bot


@pytest.fixture(params=["webhook", "card"])
def road(request, table):
    """A test that asks for it is played with Manage Webhooks, and without."""
    allow_the_bot(table, manage_webhooks=request.param == "webhook")
    return request.param
