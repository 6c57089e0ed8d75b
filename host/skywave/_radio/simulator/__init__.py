"""The stand-in board that runs the real firmware."""
