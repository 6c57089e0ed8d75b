"""The built-in tunes: composed from a seed, and played on synthesised instruments."""
