"""Adding the owner's audio files to the collection."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from skywave._audio.decoding import UnreadableAudioError
from skywave._language.numbers import counted
from skywave._music.cataloguing import Catalogue
from skywave._music.collection import Track, editing_collection, music_folder, save_collection
from skywave._music.file_names import printable_path
from skywave._music.finding import find_music
from skywave._music.misread import COMMON_ENCODINGS, check_encoding, is_garbled
from skywave._music.reading import read_file
from skywave._records.programme import clip_path
from skywave._records.song import Song
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter
from skywave._support.workers import Workers
from skywave.errors import InputError

_SAVE_EVERY_SECONDS = 10
# A save writes the whole catalogue, so a larger one is saved less often.
_TRACKS_PER_SECOND = 500


@dataclass
class Imported:
    added: list[Song] = field(default_factory=list)
    known: int = 0
    """Files that were added before, or that hold a song which is there already."""
    unreadable: list[Path] = field(default_factory=list)
    in_playlists: int = 0

    def __str__(self) -> str:
        return f"Added {len(self.added)}, had {self.known} already, left out {len(self.unreadable)}."

    def raise_if_nothing(self) -> None:
        if not self.added and not self.known and not self.in_playlists:
            raise InputError("None of those files could be added.", "Check that they play in a music player.")


def add_music(
    station: Station,
    paths: Sequence[Path],
    reporter: Reporter = SILENT,
    again: bool = False,
    encoding: str | None = None,
) -> Imported:
    """Master each new file and keep the result, so the originals are never needed again.

    With `again`, files that were added before are read too, as though their tags had changed.
    With an `encoding`, so are those whose songs have garbled names.
    """
    if encoding:
        check_encoding(encoding)
    found, outcome, saved = find_music(paths, reporter, encoding), Imported(), time.monotonic()
    with editing_collection(station) as tracks, Workers() as workers:
        catalogue = Catalogue(station, tracks)
        names = [printable_path(file.path) for file in found.files]
        reread = {
            name
            for name in names
            for song in catalogue.songs_from(name)
            if again or (encoding and _has_garbled_name(song))
        }
        fresh = [
            file
            for file, name in zip(found.files, names, strict=True)
            if not catalogue.has_file(name, file.stamp, file.is_named) or name in reread
        ]
        outcome.known = len(found.files) - len(fresh)
        jobs = [workers.submit(read_file, file, music_folder(station), encoding) for file in fresh]
        spare: list[Track] = []
        with reporter.step("Adding music", len(fresh), "files") as advance:
            for file, job in zip(fresh, jobs, strict=True):
                name = printable_path(file.path)
                try:
                    reading = job.result()
                except UnreadableAudioError as error:
                    outcome.unreadable.append(file.path)
                    reporter.warn(f"Left out {name}, which {error}.")
                else:
                    spare += reading.tracks
                    for warning in reading.warnings:
                        reporter.warn(warning)
                    with_new_tags = again or name in reread
                    songs = [catalogue.enter(track, with_new_tags) for track in reading.tracks]
                    catalogue.keep_only(
                        name, [source for track in reading.tracks for source in track.sources]
                    )
                    outcome.added += filter(None, songs)
                    outcome.known += songs.count(None)
                advance(1)
                if time.monotonic() - saved > max(_SAVE_EVERY_SECONDS, len(tracks) / _TRACKS_PER_SECOND):
                    save_collection(station, tracks)
                    saved = time.monotonic()
        outcome.in_playlists = catalogue.set_playlists(
            {name: map(printable_path, files) for name, files in found.playlists.items()}
        )
        used = {track.digest for track in tracks.values()}
        for track in spare:
            if track.digest not in used:
                clip_path(music_folder(station), track.clip).unlink(missing_ok=True)
        _warn_of_garbled_names(catalogue, names, reporter)
    return outcome


def _has_garbled_name(song: Song) -> bool:
    return is_garbled(song.title) or is_garbled(song.artist)


def _warn_of_garbled_names(catalogue: Catalogue, files: Sequence[str], reporter: Reporter) -> None:
    """A title is too short to tell its encoding by, and a wrong guess would be read out."""
    garbled = [
        (song, file) for file in files for song in catalogue.songs_from(file) if _has_garbled_name(song)
    ]
    if garbled:
        song, file = garbled[0]
        reporter.warn(
            f'Garbled names in {counted(len(garbled), "song")}, such as "{song.label}" in {file}. '
            "Their encoding is not marked. To give it: skywave music add PATH --encoding NAME, "
            f"where NAME may be {COMMON_ENCODINGS}."
        )
