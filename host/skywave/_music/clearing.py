"""Deleting the audio of removed songs. Each stays in the catalogue, so adding its folder leaves it out."""

from collections.abc import Collection, Mapping

from skywave._music.collection import Track, editing_collection, has_audio, music_folder, read_collection
from skywave._records.base import DAY_SECONDS
from skywave._records.programme import clip_path
from skywave._station.station import Station

GRACE_SECONDS = 30 * DAY_SECONDS


def has_removed_audio(station: Station) -> bool:
    return any(track.removed and has_audio(station, track) for track in read_collection(station).values())


def clear_removed(station: Station, last_needed: Mapping[str, int], in_use: Collection[str], now: int) -> int:
    """Both are by song id, and `in_use` are kept whenever they last played. Returns the bytes freed."""
    freed = 0
    with editing_collection(station) as tracks:
        for song_id, track in tracks.items():
            if track.removed and has_audio(station, track):
                needed = min(now, max(track.needed_until or now, last_needed.get(song_id, 0)))
                tracks[song_id] = track.model_copy(update={"needed_until": needed})
                if now - needed >= GRACE_SECONDS and song_id not in in_use:
                    freed += _delete_audio(station, track)
    return freed


def _delete_audio(station: Station, track: Track) -> int:
    freed = 0
    for path in (clip_path(folder, track.clip) for folder in (station.clip_folder, music_folder(station))):
        # Never through a link that leads out of the station.
        if path.is_file() and path.parent.resolve().is_relative_to(station.root):
            status = path.stat()
            path.unlink()
            freed += status.st_size if status.st_nlink == 1 else 0
    return freed
