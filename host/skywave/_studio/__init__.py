"""The web app: a thin layer over the same functions as the commands."""
