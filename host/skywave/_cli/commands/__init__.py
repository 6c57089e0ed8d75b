"""Thin commands. Each module has `register(app)` and imports inside its commands, so --help is quick."""
