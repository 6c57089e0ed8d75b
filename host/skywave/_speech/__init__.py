"""The speech engines, each with its own voices."""
