"""Adding the owner's audio files to the collection."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from skywave._audio.codec import Pcm, store_clip
from skywave._audio.collection import Track, editing_collection, has_audio, music_folder, save_collection
from skywave._audio.decoding import UnreadableAudioError
from skywave._audio.labels import describe_song, printable_path
from skywave._audio.library import folded
from skywave._audio.mixing import master_file
from skywave._audio.station_files import audio_files, is_hidden, stamp
from skywave._audio.workers import Workers
from skywave._records.programme import SAMPLE_RATE, clip_path
from skywave._records.song import UNKNOWN_ARTIST, Song
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter
from skywave.errors import InputError

_SAVE_EVERY_SECONDS = 10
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
        # A removed song comes back when its own file is named, and not each time its folder is.
        unchanged = {
            source
            for track in tracks.values()
            for source in track.sources.items()
            if has_audio(station, track) and not (track.removed and Path(source[0]) in by_name)
        }
        fresh = [path for path in files if (printable_path(path), _stamp(path)) not in unchanged]
        outcome.known = len(files) - len(fresh)
        jobs = [workers.submit(_read_track, path, music_folder(station)) for path in fresh]
        spare = []
        with reporter.step("Adding music", len(fresh), "files") as advance:
            for path, job in zip(fresh, jobs, strict=True):
                try:
                    spare.append(track := job.result())
                    _enter(station, tracks, track, outcome)
                except UnreadableAudioError as error:
                    outcome.unreadable.append(path)
                    reporter.warn(f"Left out {printable_path(path)}, which {error}.")
                advance(1)
                if time.monotonic() - saved > _SAVE_EVERY_SECONDS:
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


def _enter(station: Station, tracks: dict[str, Track], new: Track, outcome: Imported) -> None:
    twin = tracks.get(new.song.id) or next((old for old in tracks.values() if _is_twin(old, new)), None)
    (source,) = new.sources
    for old in [old for old in tracks.values() if source in old.sources and old is not twin]:
        # The file now holds another recording.
        others = {path: then for path, then in old.sources.items() if path != source}
        tracks[old.song.id] = old.model_copy(update={"sources": others, "removed": old.removed or not others})
    if twin is None:
        tracks[new.song.id] = new
        outcome.added.append(new.song)
        return
    was_playable = has_audio(station, twin) and not twin.removed
    song = twin.song
    was_retagged = twin.sources.get(source, new.sources[source]) != new.sources[source]
    if was_retagged or (song.artist == UNKNOWN_ARTIST != new.song.artist):
        song = new.song.model_copy(update={"id": song.id, "notes": song.notes})
    song = song.model_copy(update={"year": song.year or new.song.year, "genre": song.genre or new.song.genre})
    # The id stays whichever audio is kept, since scripts name songs by it.
    audio = twin if has_audio(station, twin) else new
    tracks[song.id] = audio.model_copy(
        update={"song": song, "sources": twin.sources | new.sources, "removed": False}
    )
    if was_playable:
        outcome.known += 1
    else:
        outcome.added.append(song)


def _is_twin(old: Track, new: Track) -> bool:
    """The same recording in another format: the same name, length and rise and fall."""
    return old.digest == new.digest or (
        abs(old.song.seconds - new.song.seconds) <= 1
        and all(abs(one - other) <= 1 for one, other in zip(old.contour, new.contour, strict=False))
        and (folded(old.song.title), folded(old.song.artist))
        == (folded(new.song.title), folded(new.song.artist))
    )
