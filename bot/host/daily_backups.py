"""The running bot's own backups: one a day, of which the newest few are kept."""

import asyncio
import logging
from datetime import timedelta
from pathlib import Path

from discord.utils import utcnow

from db.admin import backups
from db.core.integrity import UnusableDatabase

log = logging.getLogger(__name__)

# It looks often, because a machine that sleeps stops the loop's clock.
_LOOK_EVERY = timedelta(hours=1)


async def back_up_daily(database: Path, kept: int) -> None:
    while kept:
        try:
            if made := await asyncio.to_thread(backups.back_up_daily, database, kept, utcnow()):
                log.info("Backed up: %s", made)
        except UnusableDatabase as error:
            log.error("No daily backup was made. %s", str(error))
        await asyncio.sleep(_LOOK_EVERY.total_seconds())
