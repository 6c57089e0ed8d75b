# MOVED to skywave._station.schedule
from skywave._station.schedule import WEEKDAYS
from skywave._station.schedule import WeeklyTime as WeeklySlot

__all__ = ["WEEKDAYS", "WeeklySlot"]
