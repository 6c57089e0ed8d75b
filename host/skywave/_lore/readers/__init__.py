"""Readers: each turns one type of file into pages."""
