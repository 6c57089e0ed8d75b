"""Voices, music, mastering and the clip codec."""
