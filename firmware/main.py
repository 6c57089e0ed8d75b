"""Starts the radio."""
