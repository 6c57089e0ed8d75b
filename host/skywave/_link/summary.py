"""A sync's closing lines."""

import time
from datetime import datetime, tzinfo

from skywave._link.estimate import describe_duration
from skywave._link.sync import SyncResult


def describe_sync(result: SyncResult, zone: tzinfo) -> str:
    if result.bytes_sent or result.clips_removed:
        lines = [
            f"Sent {result.clips_sent} clip(s), {result.bytes_sent / 1e6:,.1f} MB; removed {result.clips_removed}."
        ]
    else:
        lines = ["The card is up to date: nothing to send."]
    if result.damaged:
        lines.append(f"{result.damaged} file(s) on the card were missing or damaged.")
    for channel, until in result.stocked_until.items():
        if until is not None:
            ahead = until - time.time()
            outlook = f"{describe_duration(ahead)} ahead" if ahead > 0 else "which has passed: it will rerun"
            lines.append(
                f"{channel} is stocked until {datetime.fromtimestamp(until, zone):%a %Y-%m-%d %H:%M}, {outlook}."
            )
    return "\n".join(lines)
