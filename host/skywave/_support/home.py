"""Per-user folders. Secrets live here, never in a station folder."""

import os
from pathlib import Path

import platformdirs


def settings_folder() -> Path:
    return Path(os.environ.get("SKYWAVE_HOME") or platformdirs.user_config_dir("skywave", appauthor=False))


def cache_folder() -> Path:
    """Holds only what can be made or fetched again."""
    return Path(os.environ.get("SKYWAVE_CACHE") or platformdirs.user_cache_dir("skywave", appauthor=False))
