"""Entering tracks in the collection, each recording once, in a time that does not grow with its size."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product

from skywave._music.collection import Track, file_of, has_audio, set_aside_if_damaged
from skywave._music.selecting import folded
from skywave._records.song import UNKNOWN_ARTIST, Song
from skywave._station.station import Station

# Twins differ by at most one in their seconds and in each level, so they share a band or lie in the next.
_BAND = 3
_BANDED_LEVELS = slice(4, None, 8)


class Catalogue:
    """Changes `tracks` in place. Its indexes are only ever added to, so what they find is checked."""

    def __init__(self, station: Station, tracks: dict[str, Track]) -> None:
        self._station = station
        self._tracks = tracks
        self._by_file: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._by_digest: dict[str, str] = {}
        self._by_shape: defaultdict[tuple[object, ...], dict[str, None]] = defaultdict(dict)
        self._silent: set[str] = set()
        for track in tracks.values():
            self._index(track)

    def has_file(self, file: str, stamp: str, is_named: bool) -> bool:
        """Whether it was added as it is now, and its songs are in good order."""
        # A removed song comes back when its own file is named, and not each time its folder is.
        states = [
            track.sources[source] == stamp and (not is_named if track.removed else self._is_sound(track))
            for source, track in self._from_file(file)
        ]
        return bool(states) and all(states)

    def songs_from(self, file: str) -> list[Song]:
        return [track.song for _, track in self._from_file(file) if not track.removed]

    def keep_only(self, file: str, sources: Collection[str]) -> None:
        """A cue sheet has come, gone or changed, so the file no longer holds its other songs."""
        for source, track in self._from_file(file):
            if source not in sources:
                self._part_from(self._tracks[track.song.id], source)

    def set_playlists(self, playlists: Mapping[str, Iterable[str]]) -> int:
        """Each takes the place of the one of its name. Returns how many songs they hold."""
        names: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for name, files in playlists.items():
            for _, track in (pair for file in files for pair in self._from_file(file)):
                names[track.song.id][name] = None
        for song_id, track in self._tracks.items() if playlists else ():
            lists = sorted({*track.playlists} - playlists.keys() | {*names.get(song_id, ())})
            self._tracks[song_id] = track.model_copy(update={"playlists": tuple(lists)})
        return len(names)

    def enter(self, new: Track, with_new_tags: bool = False) -> Song | None:
        """Returns the song, unless it could be played already."""
        twin = self._twin_of(new)
        (source,) = new.sources
        for held, old in self._from_file(file_of(source)):
            if (
                os.path.normpath(held) == os.path.normpath(source) and old is not twin
            ):  # The file now holds another recording.
                self._part_from(old, held)
        if twin is None:
            self._put(new)
            return new.song
        song = twin.song
        was_retagged = twin.sources.get(source, new.sources[source]) != new.sources[source]
        if with_new_tags or was_retagged or (song.artist == UNKNOWN_ARTIST != new.song.artist):
            song = new.song.model_copy(update={"id": song.id, "notes": song.notes})
        details = {"year": song.year or new.song.year, "genre": song.genre or new.song.genre}
        song = song.model_copy(update={**details, "intro": twin.song.intro})
        # The id stays whichever audio is kept, since scripts name songs by it.
        is_sound = self._is_sound(twin)
        merged = {"song": song, "sources": twin.sources | new.sources, "removed": False}
        merged |= {"needed_until": None, "playlists": twin.playlists}
        self._put((twin if is_sound else new).model_copy(update=merged))
        was_playable = not twin.removed and song.id not in self._silent
        self._silent.discard(song.id)
        return None if was_playable else song

    def _is_sound(self, track: Track) -> bool:
        set_aside_if_damaged(self._station, track)
        if not (found := has_audio(self._station, track)):
            self._silent.add(track.song.id)
        return found

    def _part_from(self, track: Track, source: str) -> None:
        others = {path: then for path, then in track.sources.items() if path != source}
        self._put(track.model_copy(update={"sources": others, "removed": track.removed or not others}))

    def _from_file(self, file: str) -> list[tuple[str, Track]]:
        key = os.path.normpath(file)
        tracks = (self._tracks[song_id] for song_id in self._by_file.get(key, ()))
        return [(source, track) for track in tracks for source in track.sources if _file_key(source) == key]

    def _twin_of(self, new: Track) -> Track | None:
        if new.song.id in self._tracks:
            return self._tracks[new.song.id]
        return next((old for old in self._alike(new) if _is_twin(old, new)), None)

    def _alike(self, new: Track) -> Iterator[Track]:
        if new.digest in self._by_digest:
            yield self._tracks[self._by_digest[new.digest]]
        bands = ({(measure + step) // _BAND for step in (-1, 0, 1)} for measure in _measures(new))
        name = _name(new)
        for shape in product(*bands):
            yield from (self._tracks[song_id] for song_id in self._by_shape.get((name, *shape), ()))

    def _put(self, track: Track) -> None:
        self._tracks[track.song.id] = track
        self._index(track)

    def _index(self, track: Track) -> None:
        song_id = track.song.id
        self._by_digest[track.digest] = song_id
        self._by_shape[_name(track), *(measure // _BAND for measure in _measures(track))][song_id] = None
        for source in track.sources:
            self._by_file[_file_key(source)][song_id] = None


def _file_key(source: str) -> str:
    return os.path.normpath(file_of(source))


def _name(track: Track) -> tuple[str, str]:
    return folded(track.song.title), folded(track.song.artist)


def _measures(track: Track) -> list[int]:
    """Untagged rips share a few names, such as "Track 1", so a name alone would find too many."""
    return [int(track.song.seconds), *track.contour[_BANDED_LEVELS]]


def _is_twin(old: Track, new: Track) -> bool:
    """The same recording in another format: the same name, length and rise and fall."""
    return old.digest == new.digest or (
        abs(old.song.seconds - new.song.seconds) <= 1
        and all(abs(one - other) <= 1 for one, other in zip(old.contour, new.contour, strict=False))
        and _name(old) == _name(new)
    )
