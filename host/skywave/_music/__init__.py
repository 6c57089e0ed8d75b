"""The owner's music and the built-in tunes."""
