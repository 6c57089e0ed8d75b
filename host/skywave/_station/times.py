"""Times as owners type them."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from skywave.errors import InputError

# The radio counts seconds from 2000 in 32 bits.
FIRST_YEAR, LAST_YEAR = 2001, 2099


def parse_time(when: str | datetime, zone: tzinfo) -> int:
    """An ISO time as seconds since 1970. Without an offset it is a time in `zone`."""
    try:
        moment = when if isinstance(when, datetime) else datetime.fromisoformat(when.strip().upper())
    except ValueError:
        raise InputError(f'"{when}" is not a date and time.', "Write it like 2027-01-04T08:00.") from None
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        raise InputError(
            f"{when} is outside the years {FIRST_YEAR} to {LAST_YEAR}.",
            "Give the real date on which it airs; the year in the story comes from the DJ's file.",
        )
    if moment.tzinfo is None:
        naive, moment = moment, moment.replace(tzinfo=zone)
        if moment.astimezone(UTC).astimezone(zone).replace(tzinfo=None) != naive:
            raise InputError(f"{when} does not exist in {zone}: the clocks skip it.", "Choose an hour later.")
    return int(moment.timestamp())


def top_of_hour(moment: float, zone: tzinfo) -> int:
    """The start of the local hour, which in some zones is not on the hour in UTC."""
    local = datetime.fromtimestamp(int(moment), zone)
    return int(moment) - local.minute * 60 - local.second


def day_span(day: str, zone: tzinfo) -> tuple[int, int]:
    """When a local day starts and ends; with a clock change it is not 24 hours long."""
    try:
        midnight = datetime.combine(date.fromisoformat(day.strip()), time(), zone)
        return int(midnight.timestamp()), int((midnight + timedelta(days=1)).timestamp())
    except (ValueError, OverflowError):
        raise InputError(f'"{day}" is not a date.', "Write it like 2027-01-04.") from None
