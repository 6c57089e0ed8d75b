"""The web API, one module a page."""
