"""The house writer: a built-in grammar that words any brief with no model."""

from skywave._writing.house.writer import HouseWriter

__all__ = ["HouseWriter"]
