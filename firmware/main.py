"""Starts the radio."""

from _skyradio.boot import start

start()
