"""Putting a programme on a card, in a reader or in a radio."""
