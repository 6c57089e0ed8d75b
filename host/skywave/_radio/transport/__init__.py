"""Talking to a radio, over the cable or Wi-Fi."""
