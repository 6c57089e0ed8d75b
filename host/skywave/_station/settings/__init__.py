"""The tables of station.toml."""
