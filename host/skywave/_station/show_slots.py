# MOVED to skywave._station.schedule
from skywave._station.schedule import ScheduledShow as ShowSlot

__all__ = ["ShowSlot"]
