import pytest

from tests.support.releases import RELEASES, copy_of, reopen


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def old(release, tmp_path):
    async with reopen(release, copy_of(release, tmp_path)) as table:
        yield table
