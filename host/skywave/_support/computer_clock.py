"""The computer's clock, for work that a wrong one would spoil."""

import time
from datetime import UTC, datetime

from skywave.errors import SkywaveError

# The years that the radio can count in.
EARLIEST, LATEST = (datetime(year, 1, 1, tzinfo=UTC).timestamp() for year in (2001, 2100))


def checked_now() -> float:
    if not EARLIEST <= (now := time.time()) < LATEST:
        today = time.strftime("%Y-%m-%d", time.gmtime(now))
        raise SkywaveError(
            f"This computer's clock says {today}, which cannot be right.",
            "Set the clock, then run it again.",
        )
    return now
