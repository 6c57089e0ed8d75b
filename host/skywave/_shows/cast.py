# MOVED to skywave._shows.seating
from skywave._shows.seating import Routes, routes_beside

__all__ = ["Routes", "routes_beside"]
