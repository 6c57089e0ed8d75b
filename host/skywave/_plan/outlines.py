"""Asking a model for a story, about once a day."""

from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Timeline
from skywave._records.lore import Passage
from skywave._records.outline import OutlineRequest
from skywave._support.seeded import deal, salt_of
from skywave._world.setting import Setting

# Shortly before the day's story starts, and clear of the hours at which clocks change.
_REQUEST_HOUR = 5
_ACTS: dict[Timeline, int] = {"daily": 3, "weekly": 4, "monthly": 5}


def outline_request(setting: Setting, hour: int) -> OutlineRequest | None:
    local = setting.station.local_time(hour)
    has_stories = setting.order.share("morning", "story") or setting.order.share("evening", "story")
    # An hour of music only costs nothing, so the request waits for a presenter.
    since = (hour - HOUR_SECONDS * back for back in range(local.hour - _REQUEST_HOUR, -1, -1))
    if not has_stories or next(filter(setting.presenter, since), None) != hour:
        return None
    day = local.toordinal()
    cast: list[Passage] = []
    for role in ("person", "place", "faction"):
        pages = [member.page for member in setting.cast.from_lore[role] if member.page]
        pages = [page for page in pages if setting.censor.allows(page.text, local.year)]
        if pages and (len(cast) < 2 or day % 2):
            cast.append(pages[deal(len(pages), day, setting.salt + salt_of(role))])
    if not cast:
        return None
    timeline: Timeline = "monthly" if day % 28 == 3 else "weekly" if day % 7 == 0 else "daily"
    return OutlineRequest(id=f"outline-{day}", timeline=timeline, acts=_ACTS[timeline], cast=tuple(cast))
