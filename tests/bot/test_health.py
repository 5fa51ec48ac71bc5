from unittest.mock import PropertyMock, patch

import pytest

from bot.host import health


@pytest.mark.parametrize(
    ("latency", "stopped", "cause"),
    [(0.1, False, None), (float("inf"), False, "gateway"), (0.1, True, "stuck")],
)
async def test_what_makes_the_bot_unwell(table, latency, stopped, cause):
    bot = table.env.bot
    if stopped:
        await bot.scheduler.stop()
    with (
        patch.object(type(bot), "latency", PropertyMock(return_value=latency)),
        patch.object(type(bot), "shards", PropertyMock(return_value={})),
        patch.object(health, "EVERY_SECONDS", 0.2 if stopped else 30),
    ):
        found = await health.trouble(bot)
    assert found is None if cause is None else cause in found
