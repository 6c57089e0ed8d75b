"""What all records share."""

from pydantic import BaseModel, ConfigDict

HOUR_SECONDS = 3600
DAY_SECONDS = 24 * HOUR_SECONDS


class Record(BaseModel):
    """An immutable value that round-trips through JSON. Times are whole seconds since 1970, UTC."""

    model_config = ConfigDict(frozen=True)
