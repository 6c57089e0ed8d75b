"""Conversations between several speakers."""
