"""Each tune is synthesised once for a user, and copied to their stations."""

import hashlib
from pathlib import Path

from filelock import FileLock

from skywave._audio.cache import ClipCache, key_of
from skywave._audio.codec import encode, is_stored, store_clip_file
from skywave._audio.mastering import master, to_pcm
from skywave._music.tunes.catalogue import TUNES_EDITION, Tune
from skywave._music.tunes.performance import perform
from skywave._records.programme import Clip, clip_path
from skywave._support.files import write_atomically
from skywave._support.home import cache_folder


def placed_tune(tune: Tune, clip_folder: Path) -> Clip | None:
    """The tune's clip, if it is in that folder already."""
    clip = _cache().find(_key(tune))
    return clip if clip and is_stored(clip_folder, clip) else None


def place_tune(tune: Tune, clip_folder: Path) -> Clip:
    cache, key = _cache(), _key(tune)
    cache.key_folder.mkdir(parents=True, exist_ok=True)
    with FileLock(cache.key_folder / f"{key}.lock"):
        if clip := cache.find(key):
            clip_file = clip_path(cache.clip_folder, clip).read_bytes()
            if hashlib.sha256(clip_file).hexdigest() == clip.digest:
                return store_clip_file(clip_folder, clip_file)
        clip_file = encode(to_pcm(master(perform(tune))))
        clip = store_clip_file(clip_folder, clip_file)
        write_atomically(clip_path(cache.clip_folder, clip), clip_file)
        return cache.remember(key, clip)


def _cache() -> ClipCache:
    folder = cache_folder() / "tunes"
    return ClipCache(folder / "clips", folder / "keys")


def _key(tune: Tune) -> str:
    return key_of(TUNES_EDITION, tune.id)
