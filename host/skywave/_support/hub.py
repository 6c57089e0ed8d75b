"""Model files from Hugging Face: downloaded once, then used offline."""

import os
from pathlib import Path

from skywave._support.progress import SILENT, Reporter
from skywave.errors import SkywaveError


def hub_file(repository: str, name: str, reporter: Reporter = SILENT) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(repository, name)
    if isinstance(cached, str):
        return Path(cached)
    reporter.note(f"Downloading {Path(name).name} from {repository} (first use only)")
    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:  # The hub's client raises types from several HTTP libraries.
        raise SkywaveError(
            f"Could not download {name} from huggingface.co/{repository} ({type(error).__name__}).",
            "Check the name, the internet connection and the free disk space, then run the command again.",
        ) from error
