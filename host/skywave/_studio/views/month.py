"""A month at a glance."""

import calendar
from datetime import date

from skywave._station.station import Station
from skywave._station.times import day_span
from skywave._store.ledger import Ledger
from skywave._store.overlays import Overlays
from skywave._store.overview import Overview
from skywave._studio.views import Json
from skywave.errors import InputError


def days_of(month: str, station: Station) -> dict[str, tuple[int, int]]:
    """Each date of a month such as 2027-01, with when it starts and ends."""
    try:
        first = date.fromisoformat(f"{month}-01")
    except ValueError:
        raise InputError(f'"{month}" is not a month.', "Write it like 2027-01.") from None
    dates = (first.replace(day=n + 1) for n in range(calendar.monthrange(first.year, first.month)[1]))
    return {day.isoformat(): day_span(day.isoformat(), station.zone) for day in dates}


def month_view(station: Station, ledger: Ledger, month: str) -> Json:
    days, overlays = days_of(month, station), Overlays(ledger.journal, ledger.dj)
    messages = overlays.messages()
    glances = []
    for day, (start, end) in days.items():
        overview = Overview(ledger, start, end)
        kinds, counts = overview.kinds(), overview.counts()
        kinds.update(message.kind for message in messages if message.hour and start <= message.hour < end)
        glances.append(
            {
                "date": day,
                "hours": counts.finished_hours,
                "voiced": counts.voiced_hours,
                "kinds": kinds,
                "edits": len(overlays.edits(start, end)),
            }
        )
    return {"days": glances}
