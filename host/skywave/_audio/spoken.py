# MOVED to skywave._language.spoken
from skywave._language.spoken import as_spoken

__all__ = ["as_spoken"]
