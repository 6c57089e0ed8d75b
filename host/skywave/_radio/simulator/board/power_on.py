"""Does what main.py does on the board."""

__import__("_skyradio.boot", None, None, ["start"]).start()
