"""Adding the owner's audio files to the collection."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from skywave._audio.codec import Pcm, store_clip
from skywave._audio.decoding import UnreadableAudioError
from skywave._audio.mixing import master_file
from skywave._audio.station_files import audio_files, is_hidden
from skywave._music.cataloguing import Catalogue
from skywave._music.collection import Track, editing_collection, music_folder, save_collection
from skywave._music.tags import describe_song, printable_path
from skywave._records.programme import SAMPLE_RATE, clip_path
from skywave._records.song import Song
from skywave._station.station import Station
from skywave._support.files import stamp
from skywave._support.progress import SILENT, Reporter
from skywave._support.workers import Workers
from skywave.errors import InputError

_SAVE_EVERY_SECONDS = 10
# A save writes the whole catalogue, so a larger one is saved less often.
_TRACKS_PER_SECOND = 500
_CONTOUR_POINTS = 32


@dataclass
class Imported:
    added: list[Song] = field(default_factory=list)
    known: int = 0
    """Files that were added before, or that hold a song which is there already."""
    unreadable: list[Path] = field(default_factory=list)


def add_music(station: Station, paths: Sequence[Path], reporter: Reporter = SILENT) -> Imported:
    """Master each new file and keep the result, so the originals are never needed again."""
    files = _find_files(paths, reporter)
    by_name = {path.absolute() for path in paths}
    outcome, saved = Imported(), time.monotonic()
    with editing_collection(station) as tracks, Workers() as workers:
        catalogue = Catalogue(station, tracks)
        fresh = [
            path
            for path in files
            if not catalogue.has_file(printable_path(path), _stamp(path), is_named=path in by_name)
        ]
        outcome.known = len(files) - len(fresh)
        jobs = [workers.submit(_read_track, path, music_folder(station)) for path in fresh]
        spare = []
        with reporter.step("Adding music", len(fresh), "files") as advance:
            for path, job in zip(fresh, jobs, strict=True):
                try:
                    spare.append(track := job.result())
                    if song := catalogue.enter(track):
                        outcome.added.append(song)
                    else:
                        outcome.known += 1
                except UnreadableAudioError as error:
                    outcome.unreadable.append(path)
                    reporter.warn(f"Left out {printable_path(path)}, which {error}.")
                advance(1)
                if time.monotonic() - saved > max(_SAVE_EVERY_SECONDS, len(tracks) / _TRACKS_PER_SECOND):
                    save_collection(station, tracks)
                    saved = time.monotonic()
        used = {track.digest for track in tracks.values()}
        for track in spare:
            if track.digest not in used:
                clip_path(music_folder(station), track.clip).unlink(missing_ok=True)
    return outcome


def _find_files(paths: Iterable[Path], reporter: Reporter) -> list[Path]:
    def warn(error: OSError) -> None:
        reporter.warn(f"Cannot look in {error.filename}: {error.strerror}.")

    files: list[Path] = []
    for given in paths:
        path = given.expanduser().absolute()
        if path.is_dir():
            files += audio_files(path, warn)
        elif not path.exists():
            raise InputError(f"There is no {given}.", "Check the path, and put quotes round one with spaces.")
        elif not is_hidden(path.name):
            files.append(path)
    if not files:
        raise InputError(
            f"There are no audio files in {', '.join(map(str, paths))}.",
            "Give MP3, FLAC, M4A, Ogg, Opus or WAV files, or folders of them.",
        )
    return list(dict.fromkeys(files))


def _stamp(path: Path) -> str:
    return printable_path(Path(stamp(path))) if path.is_file() else ""


def _read_track(path: Path, folder: Path) -> Track:
    source = {printable_path(path): _stamp(path)}
    samples, tags = master_file(path)
    clip = store_clip(folder, samples)
    song = describe_song(clip.digest[:12], len(samples) / SAMPLE_RATE, path, tags)
    return Track(song=song, digest=clip.digest, blocks=clip.blocks, contour=_contour(samples), sources=source)


def _contour(samples: Pcm) -> tuple[int, ...]:
    parts = np.array_split(samples, _CONTOUR_POINTS)
    return tuple(round(10 * np.log10(np.square(part, dtype=np.float32).mean() + 1)) for part in parts)
