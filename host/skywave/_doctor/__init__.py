"""Finds set-up faults by trying each part for real."""
